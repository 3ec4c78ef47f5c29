/// Exceptions of fetch, decode and control. Words that tile-as refuses are numbers.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- no-instruction
MAIN
  .long 0x0
// CHECK: error: supervisor: INVALID_INSTR: 0x0 is no ipu2 instruction{{$}}

//--- off-the-end
MAIN
  nop
// CHECK: error: supervisor: INVALID_INSTR: 0x0 is no ipu2 instruction; this is outside the image's code

//--- aux-in-supervisor
MAIN
  .worker
  f32add $a0, $a0, $a0
// CHECK: error: supervisor: INVALID_INSTR: a supervisor cannot issue this 'f32add'

//--- a-register-in-supervisor
MAIN
  .worker
  ld32 $a0, $sp, 0
// CHECK: error: supervisor: INVALID_INSTR: a supervisor cannot issue this 'ld32'

//--- sync-in-worker
WORKER
  .supervisor
  sync TEXCH_SYNCZONE_LOCAL
// CHECK: error: worker 0: INVALID_INSTR: a worker cannot issue this 'sync'

//--- bundle-in-supervisor
MAIN
  .worker
  { nop ; fnop }
// CHECK: error: supervisor: INVALID_INSTR: a supervisor cannot issue bundles

//--- into-a-bundle
WORKER
  setzi $m0, 1f + 4
  br $m0
1:
  { nop ; fnop }
// CHECK: error: worker 0: INVALID_INSTR: this is the aux half of a bundle

//--- half-a-bundle
WORKER
  .long 0x99e00000 // { nop
  fnop
// CHECK: error: worker 0: INVALID_INSTR: this bundle has no aux half

//--- both-halves
WORKER
  .long 0x9ed00101, 0x9a000008 // { ld32step $a0, ... ; setzi $a0, 8 }
// CHECK: error: worker 0: INVALID_INSTR: both halves write $a0

//--- two-results
WORKER
  .long 0x1cd00101 // ld32step $m0, $m13, $m0+=, 1
// CHECK: error: worker 0: INVALID_OP: two results go to $m0

//--- lone-in-rpt
WORKER
  nop
  .long 0x40000700 // rpt 7, 0
  nop
  nop
// CHECK: error: worker 0: INVALID_INSTR: a rpt body holds only bundles
// CHECK: note: with $REPEAT_COUNT = 7

//--- branch-in-rpt
WORKER
  nop
  .long 0x40000700
  { bri worker ; fnop }
// CHECK: error: worker 0: INVALID_INSTR: 'bri' in a rpt body

//--- system-in-rpt
WORKER
  nop
  .long 0x40000700
  { nop ; uput $TAS, $a0 }
// CHECK: error: worker 0: INVALID_INSTR: 'uput' in a rpt body

//--- misaligned-rpt
WORKER
  .long 0x40000000 // rpt 0, 0
// CHECK: error: worker 0: INVALID_OP: the body is not 8-byte aligned

//--- rpt-past-the-region ld: --section-start=.text.late=0x7fff0
WORKER
  bri 1f
  .section .text.late
  .balign 8
1:
  { rpt 1, 0 ; fnop }
  { nop ; fnop }
// CHECK: error: worker 0: INVALID_OP: the body runs past the executable region

//--- past-the-region ld: --section-start=.text.late=0x7fffc
MAIN
  bri 1f
  .section .text.late
1:
  nop
// CHECK: error: supervisor: INVALID_PC: ran past the executable region

//--- target
MAIN
  setzi $m0, 0x80000
  br $m0
// CHECK: error: supervisor: INVALID_PC: the target 0x80000 is not executable

//--- misaligned-target
MAIN
  add $lr, $lr, 2
  br $lr
// CHECK: error: supervisor: INVALID_PC: the target {{.*}} is not aligned

//--- target-not-taken
MAIN
  brnz $mzero, 0x100 / 4
// CHECK: error: supervisor: INVALID_PC: the target 0x100 is not executable

//--- launch-entry
MAIN
  runall $mzero, $sp, 0
// CHECK: error: supervisor: INVALID_OP: a worker cannot start at 0x0

//--- launch-state
MAIN
  setzi $m1, 2
  run $m0, $m1, 0
// CHECK: error: supervisor: INVALID_OP: the vertex state is not 4-byte aligned

//--- runall-too-soon
MAIN
  setzi $m0, 1f
  run $m0, $mzero, 0
  runall $m0, $sp, 0
  .worker
1:
  nop
  bri 1b
// CHECK: error: supervisor: INVALID_INSTR: 'runall' while a worker is running

//--- base-of-a-running-worker
MAIN
  setzi $m0, 1f
  run $m0, $mzero, 0
  put $WORKER1_BASE, $sp
  put $WORKER0_BASE, $sp
  .worker
1:
  nop
  bri 1b
// CHECK: error: supervisor: INVALID_INSTR: worker 0 is running

//--- no-csr
WORKER
  get $m0, 80
// CHECK: error: worker 0: INVALID_OP: a worker has no such CSR

//--- no-weight
MAIN
  ld64putcs 64
// CHECK: error: supervisor: INVALID_OP: there is no weight 64

//--- odd-weight
MAIN
  ld128putcs 3
// CHECK: error: supervisor: INVALID_OP: a pair of weights needs an even index

//--- exchange-register
MAIN
  put $INCOMING_MUX, $m0
// CHECK: error: supervisor: the debug or exchange register $INCOMING_MUX is not simulated

//--- unexplained-flags
WORKER
  f16v4sisoamp $a0:1, $a0:1, $a0:1, 5
// CHECK: error: worker 0: no TAMP_F16V4_* symbol of the image explains the flags 5

//--- ambiguous-flags ld: --defsym=TAMP_F16V4_E4_P0=1 --defsym=TAMP_F16V4_E4_P1=1
WORKER
  f16v4sisoamp $a0:1, $a0:1, $a0:1, TAMP_F16V4_E4_P0
  f16v4sisoamp $a0:1, $a0:1, $a0:1, TAMP_F16V4_E4_P1
// CHECK: error: worker 0: the flags 1 are both TAMP_F16V4_E4_P{{.}} and TAMP_F16V4_E4_P
