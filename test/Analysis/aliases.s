/// The stack counts however its address gets to where it is used.
// RUN: tile-as -I %S/Inputs %s -o %t.o
// RUN: tile-ld %t.o -o %t.elf --supervisor-stack 512 --worker-stack 512
// RUN: tile-objdump --stack %t.elf | FileCheck %s
.include "codelets.inc"
TASK task 0
LEAF leaf16 16
LEAF leaf40 40

// CHECK: __runCodelet_memory worker 72 proven
WORKER memory
  add $m0, $mworker_base, -8
  st32 $m0, $mvertex_base, 0
  call $lr, 1f
  exitz $mzero
1:
  ld32 $m1, $mvertex_base, 0
  add $m1, $m1, -64
  st32 $m2, $m1, 0
  br $lr

// CHECK: __runCodelet_pushes worker 32 proven
WORKER pushes
  st32 $mworker_base, $mvertex_base, 0
  .rept 2
  ld32 $m1, $mvertex_base, 0
  add $m1, $m1, -16
  st32 $m2, $m1, 0
  st32 $m1, $mvertex_base, 0
  .endr
  exitz $mzero

// CHECK: __runCodelet_aux worker 32 proven
WORKER aux
  st32 $mworker_base, $mworker_base, 1
  ld64 $a0:1, $mworker_base, 0
  atom $m1, $a1
  ld32step $m2, $mzero, $m1+=, -8
  st32 $m2, $m1, 0
  exitz $mzero

// CHECK: __runCodelet_csr supervisor 24 proven
SUPERVISOR csr
  put $DBG_DATA, $sp
  get $m1, $DBG_DATA
  add $m1, $m1, -24
  st32 $m0, $m1, 0
  br $lr

/// Other pointers are not suspected of going up through the frame.
// CHECK: __runCodelet_innocent supervisor 8 proven
SUPERVISOR innocent
  PUSH 8
  st32 $sp, $m0, 0
  ld32 $m1, $m0, 1
1:
  st32step $m2, $mzero, $m1+=, 1
  brnzdec $m3, 1b
  RETURN 8

// CHECK: __runCodelet_memory_loop worker - unknown
WORKER memory_loop
  st32 $mworker_base, $mvertex_base, 0
  ld32 $m1, $mvertex_base, 0
1:
  st32step $m2, $mzero, $m1+=, -1
  brnzdec $m3, 1b
  exitz $mzero

// CHECK: __runCodelet_halves worker - unknown
WORKER halves
  st32 $mworker_base, $mworker_base, 0
  ldz16 $m0, $mworker_base, 0
  ldz16 $m1, $mworker_base, 1
  sort4x16lo $m0, $m0, $m1
  add $m0, $m0, -64
  st32 $m2, $m0, 0
  exitz $mzero

// CHECK: __runCodelet_rebuilt worker - unknown
WORKER rebuilt
  setzi $m0, 0x3ffff
  and $m0, $m0, $mworker_base
  setzi $m1, 0x40000 - 64
  st32 $m2, $m0, $m1, 0
  exitz $mzero

// CHECK: __runCodelet_by_name supervisor 96 proven
SUPERVISOR by_name
  setzi $m1, __supervisor_base - 96
  st32 $m0, $m1, 0
  br $lr

/// Workers use the stack that they are given.
// CHECK: __runCodelet_states supervisor 48 proven
SUPERVISOR states
  add $m0, $sp, -48
  setzi $m1, task
  runall $m1, $m0, 2
  sync 2
  br $lr

// CHECK: __runCodelet_one_state supervisor 20 proven
SUPERVISOR one_state
  setzi $m0, 0x4c000 + 24
  sub $m0, $sp, $m0
  setzi $m1, task
  run $m1, $m0, 1
  sync 2
  br $lr

// CHECK: __runCodelet_any_size supervisor - unknown
SUPERVISOR any_size
  PUSH 8
  sub $m0, $sp, $m0
  andc $m0, $m0, 7
  st32 $m0, $sp, 1
  setzi $m1, task
  runall $m1, $sp, 0
  sync 2
  RETURN 8

/// A worker may set the flag, so the branch is no reason to skip the call. The
/// counted loop makes the proof look at numbers.
// CHECK: __runCodelet_flag supervisor 56 proven
SUPERVISOR flag
  PUSH 16
  add $m1, $sp, 8
  setzi $m2, 1
1:
  st32step $mzero, $mzero, $m1+=, 1
  brnzdec $m2, 1b
  add $m0, $sp, 8
  setzi $m1, task
  runall $m1, $m0, 0
  sync 2
  ld32 $m1, $sp, 2
  brz $m1, 1f
  call $lr, leaf40
1:
  RETURN 16

/// A code pointer may be null, even in a frame that workers can see.
// CHECK: __runCodelet_nullable supervisor 24 proven
SUPERVISOR nullable
  PUSH 8
  setzi $m1, 0
  brz $m0, 1f
  setzi $m1, leaf16
1:
  st32 $m1, $sp, 1
  setzi $m1, task
  runall $m1, $sp, 0
  ld32 $m1, $sp, 1
  brz $m1, 1f
  setzi $lr, 1f
  br $m1
1:
  RETURN 8

/// A table may change if a store may go to it, or its address is given away.
.macro HOOKED name
  .pushsection .data.\name, "aw"
hook_\name:
  .long leaf16
  .popsection
  SUPERVISOR \name
  setzi $m1, hook_\name
  ld32 $m5, $m1, 0
.endm

// CHECK: __runCodelet_kept supervisor 16 proven
HOOKED kept
  br $m5

// CHECK: __runCodelet_perhaps supervisor - unknown
HOOKED perhaps
  movnz $m1, $m2, $m0
  st32 $m3, $m1, 0
  br $m5

// CHECK: __runCodelet_either supervisor - unknown
HOOKED either
  setzi $m3, hook_perhaps
  movnz $m3, $m2, $m1
  st32 $m0, $m3, 0
  br $m5

// CHECK: __runCodelet_given supervisor - unknown
HOOKED given
  st32 $m1, $m0, 0
  br $m5
