/// Contexts, slots, and the state that outlives a launch.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

/// Workers take turns, so each reads the count before any has added to it.
//--- round-robin --dump data:u32:1
WORKER 6
  ld32 $m0, $mvertex_base, 0
  add $m0, $m0, 1
  st32 $m0, $mvertex_base, 0
  exitz $mzero
// CHECK: data: 1

/// The supervisor goes on beside a worker, and a halt waits for it.
//--- side-by-side --dump data:u32:2
MAIN
  setzi $m0, 1f
  run $m0, $mzero, 0
  setzi $m0, data
  setzi $m1, 4
  st32 $m1, $m0, 0
  br $lr
  .worker
1:
  setzi $m0, data
  setzi $m2, 100
2:
  brnzdec $m2, 2b
  ld32 $m1, $m0, 0
  st32 $m1, $m0, 1
  exitz $mzero
// CHECK: data: 4 4

/// With all six slots given away, the supervisor waits for one.
//--- seven-launches --dump data:u32:7
MAIN
  setzi $m0, 1f
  setzi $m1, data - TMEM_REGION0_BASE_ADDR
  .irp n, 0, 1, 2, 3, 4, 5, 6
  run $m0, $m1, \n
  .endr
  br $lr
  .worker
1:
  setzi $m2, 20
2:
  brnzdec $m2, 2b
  get $m0, $WSR
  add $m0, $m0, 10
  st32 $m0, $mvertex_base, 0
  exitz $mzero
// CHECK: data: 10 11 12 13 14 15 10

/// A launch keeps registers, and clears $FP_STS.
//--- relaunch --dump data:u32:2
MAIN
  setzi $m1, data
  .irp entry, 1f, 2f
  setzi $m0, \entry
  runall $m0, $m1, 0
  sync TEXCH_SYNCZONE_LOCAL
  .endr
  br $lr
  .worker
1:
  setzi $m5, 77
  f32oox $a0, $azero
  exitz $mzero
2:
  st32 $m5, $mvertex_base, 0
  uget $a0, $FP_STS
  st32 $a0, $mvertex_base, 1
  exitz $mzero
// CHECK: data: 77 0

/// Both halves of a bundle read the registers as they were before it.
//--- bundle --dump data:u32:2
WORKER
  setzi $a0, 1
  { st32 $a0, $mvertex_base, 0 ; setzi $a0, 2 }
  { ld32 $a0, $mvertex_base, 0 ; mov $a1, $a0 }
  st32 $a1, $mvertex_base, 1
  exitz $mzero
// CHECK: data: 1 2

//--- read-only --dump data:u32:4
WORKER
  setzi $mzero, 5
  setzi $azero, 5
  setzi $mvertex_base, 5
  put $VERTEX_BASE, $mzero
  st32 $mzero, $mvertex_base, 0
  st32 $azero, $mvertex_base, 1
  get $m0, $VERTEX_BASE
  cmpeq $m0, $m0, $mvertex_base
  st32 $m0, $mvertex_base, 2
1:
  get $m0, $PC
  setzi $m1, 1b
  cmpeq $m0, $m0, $m1
  st32 $m0, $mvertex_base, 3
  exitz $mzero
// CHECK: data: 0 0 1 1

//--- status --dump data:u32:2
MAIN
  setzi $m0, 1f
  run $m0, $mzero, 0
  get $m1, $CTXT_STS
  sync TEXCH_SYNCZONE_LOCAL
  get $m2, $CTXT_STS
  setzi $m0, data
  st32 $m1, $m0, 0
  st32 $m2, $m0, 1
  br $lr
  .worker
1:
  nop
  nop
  exitz $mzero
// CHECK: data: 5 1

/// The seed 0x12345678 first draws 0x46f88bdd94e33330.
//--- seed --dump data:u32:2
WORKER
  ldconst $a0, 0x12345678
  uput $PRNG_SEED, $a0
  urand64 $a0:1
  st64 $a0:1, $mvertex_base, 0
  exitz $mzero
// CHECK: data: [[#%u,0x94e33330]] [[#%u,0x46f88bdd]]

/// An instruction that has already run is fetched again once it is overwritten.
//--- rewritten-code --dump data:u32:2 ld: --section-start=.text.far=0x60000
MAIN
  setzi $m2, data
  call $m7, 1f
  st32 $m1, $m2, 0
  setzi $m0, 1f
  ld32 $m1, $m0, 0
  add $m1, $m1, 1
  st32 $m1, $m0, 0
  call $m7, 1f
  st32 $m1, $m2, 1
  br $lr
  .section .text.far
1:
  setzi $m1, 40
  br $m7
// CHECK: data: 40 41
