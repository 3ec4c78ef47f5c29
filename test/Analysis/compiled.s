/// Compiled C++ has no mapping symbols, so contexts come from the code. It has
/// a record of each frame, and checks the stack in its prologues.
// RUN: tile-as -I %S/Inputs %s -o %t.marked.o
// RUN: llvm-objcopy -N '$w' -N '$s' %t.marked.o %t.o && tile-ld %t.o -o %t.elf
// RUN: tile-objdump --stack %t.elf | FileCheck %s
// RUN: llvm-nm -n %t.elf | FileCheck %s --check-prefix=ORDER
.include "codelets.inc"

.macro FRAME name bytes
  .pushsection .stack_sizes, "o", @progbits, \name
  .long \name
  .uleb128 \bytes
  .popsection
.endm

// CHECK: __runCodelet_Work worker 48 proven 48 __runCodelet_Work -> helper
WORKER Work
  FRAME __runCodelet_Work 16
  add $sp, $mworker_base, -16
  sub $m6, $mworker_base, $sp
  cmpult $m6, $m6, __worker_stack_max_growth_plus_one
  brz $m6, _stackoverflow
  call $lr, helper
  exitnz $m0
LEAF helper 32
  FRAME helper 32

/// Its frame covers an array that a callee fills, in either direction.
// CHECK: __runCodelet_Array worker 64 declared 64
WORKER Array
  FRAME __runCodelet_Array 64
  add $sp, $mworker_base, -64
  add $m0, $sp, 32
  call $lr, spread
  exitz $mzero
FUNCTION spread
  FRAME spread 0
  mov $m1, $m0
1:
  st32step $mzero, $mzero, $m0+=, 1
  st32step $mzero, $mzero, $m1+=, -1
  brnzdec $m2, 1b
  br $lr

// CHECK: __runCodelet_Boss supervisor 8 proven 8
SUPERVISOR Boss
  FRAME __runCodelet_Boss 8
  add $sp, $sp, -8
  setzi $m6, __supervisor_base
  sub $m6, $m6, $sp
  cmpult $m6, $m6, __supervisor_stack_max_growth_plus_one
  brz $m6, _stackoverflow
  setzi $m1, spins
  runall $m1, $m0, 0
  add $sp, $sp, 8
  br $lr

// CHECK: __runCodelet_Flagged worker 0 proven
  .section .text.flagged, FUNCTION_IS_WORKER
  .globl __runCodelet_Flagged
__runCodelet_Flagged:
  bri __runCodelet_Flagged

// CHECK: __runCodelet_Plain supervisor 0 proven
SUPERVISOR Plain
  br $lr

// CHECK: spins worker 0 proven
FUNCTION spins
  bri spins

// ORDER-DAG: __runCodelet_Boss
// ORDER-DAG: __runCodelet_Plain
// ORDER-NOT: __runCodelet_{{Boss|Plain}}
// ORDER-DAG: __runCodelet_Work
// ORDER-DAG: helper
// ORDER-DAG: spins
