/// Declarations stand in where code cannot be followed, and are reserved if larger.
// RUN: tile-as -I %S/Inputs %s -o %t.o && tile-ld %t.o -o %t.elf
// RUN: tile-objdump --stack %t.elf | FileCheck %s
// RUN: tile-ld -Wall %t.o -o %t.elf 2>&1 | FileCheck %s --check-prefix=WALL --implicit-check-not=warning:
// RUN: tile-ld %t.o -o %t.elf 2>&1 | count 0
.include "codelets.inc"
.supervisor
LEAF leaf 16

// CHECK:      supervisor stack 200
// CHECK-NEXT: worker stack 24

// CHECK: __runCodelet_generous supervisor 16 proven 200
DEF_STACK_USAGE 200 __runCodelet_generous
SUPERVISOR generous
  bri leaf

// CHECK: __runCodelet_exact supervisor 16 proven 16
DEF_STACK_USAGE 16 __runCodelet_exact
SUPERVISOR exact
  bri leaf

// CHECK: __runCodelet_grows supervisor 64 declared 64
DEF_STACK_USAGE 64 __runCodelet_grows
SUPERVISOR grows
  mov $m5, $sp
1:
  add $sp, $sp, -32
  brnzdec $m0, 1b
  mov $sp, $m5
  br $lr

/// A callee's total covers that callee, and the caller is followed past it.
// CHECK: __runCodelet_callee supervisor 104 declared - __runCodelet_callee -> again
SUPERVISOR callee
  PUSH 8
  call $lr, again
  call $lr, leaf
  RETURN 8
DEF_STACK_USAGE 96 again
FUNCTION again
  PUSH 16
  brz $m0, 1f
  call $lr, again
1:
  RETURN 16

// CHECK: __runCodelet_passes supervisor 40 declared -
SUPERVISOR passes
  PUSH 8
  call $lr, apply
  RETURN 8
DEF_STACK_USAGE 32 apply
FUNCTION apply
  br $m0

// CHECK: __runCodelet_listed supervisor 24 declared 24 __runCodelet_listed -> leaf
DEF_STACK_SIZE_OWN 8 __runCodelet_listed
DEF_FUNC_CALL_PTRS __runCodelet_listed leaf
SUPERVISOR listed
  PUSH 8
  setzi $lr, 1f
  br $m0
1:
  RETURN 8

/// A frame's own size covers an array in it.
// CHECK: __runCodelet_array supervisor 48 declared 48
DEF_STACK_SIZE_OWN 32 __runCodelet_array
SUPERVISOR array
  PUSH 32
  stm32 $m1, $sp, $m0
  call $lr, leaf
  RETURN 32

/// A local function's record is not its section's, though relocated alike.
// CHECK: __runCodelet_neighbour supervisor 16 proven -
DEF_STACK_USAGE 0 first
  .section .text.neighbours, "ax"
first:
  br $lr
  .globl __runCodelet_neighbour
__runCodelet_neighbour:
  bri leaf

// CHECK: __runCodelet_launches supervisor 0 declared -
DEF_FUNC_CALL_PTRS __runCodelet_launches task
SUPERVISOR launches
  runall $m1, $m0, 0
  br $lr
TASK task 24

// WALL: warning: supervisor codelet '__runCodelet_unbalanced' returns with $sp changed
SUPERVISOR unbalanced
  add $sp, $sp, -8
  br $lr

// WALL: warning: supervisor codelet '__runCodelet_clobbers' returns with the callee-saved register $m8 changed
SUPERVISOR clobbers
  add $sp, $sp, -8
  st32 $m9, $sp, 0
  zero $m8
  zero $m9
  ld32 $m9, $sp, 0
  add $sp, $sp, 8
  br $lr

// CHECK: {{^}}task worker 24 proven
// WALL: warning: '__runCodelet_generous' declares 200 bytes of stack but needs only 16
