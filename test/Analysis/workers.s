/// A worker's stack is what it reaches below its base, with any register.
// RUN: tile-as -I %S/Inputs %s -o %t.o && tile-ld %t.o -o %t.elf
// RUN: tile-objdump --stack %t.elf | FileCheck %s
.include "codelets.inc"
.worker
LEAF leaf 16

// CHECK:      supervisor stack 0
// CHECK-NEXT: worker stack 40

// CHECK: __runCodelet_plain worker 0 proven
WORKER plain
  ld32 $sp, $mvertex_base, 0
1:
  st32step $m0, $mzero, $sp+=, -1
  brnzdec $m1, 1b
  exitz $mzero

// CHECK: __runCodelet_scratch worker 0 proven
WORKER scratch
  st32 $m0, $mworker_base, 11
  { st64 $a0:1, $mzero, $mworker_base, 5; fnop }
  exitz $mzero

// CHECK: __runCodelet_any_register worker 12 proven
WORKER any_register
  get $m3, $WORKER_BASE
  ld32step $m0, $mzero, $m3+=, -3
  st32 $m0, $m3, 0
  exitz $mzero

// CHECK: __runCodelet_calls worker 24 proven - __runCodelet_calls -> leaf
WORKER calls
  add $sp, $mworker_base, -8
  { call $lr, leaf; fnop }
  exitz $mzero

/// A pointer in the scratch area survives a call, and a callee can use it.
// CHECK: __runCodelet_spills worker 16 proven
WORKER spills
  mov $sp, $mworker_base
  setzi $m0, leaf
  st32 $m0, $mworker_base, 2
  call $m5, 1f
  exitz $mzero
1:
  ld32 $m0, $mworker_base, 2
  setzi $lr, 2f
  br $m0
2:
  br $m5

// CHECK: __runCodelet_repeats worker 36 proven
WORKER repeats
  add $m0, $mworker_base, -4
  rpt 9, 0
  { st32step $m1, $mzero, $m0+=, -1; fnop }
  exitz $mzero

// CHECK: __runCodelet_masked worker 32 proven
WORKER masked
  and $m0, $m0, 7
  add $m1, $mworker_base, -32
  stm32 $m2, $m1, $m0
  exitz $mzero
