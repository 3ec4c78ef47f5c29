/// No declaration or option excuses these.
// RUN: tile-as -g -I %S/Inputs %s -o %t.o
// RUN: not tile-ld %t.o -o %t.elf --supervisor-stack 512 --worker-stack 512 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
.include "codelets.inc"

// CHECK: error: '__runCodelet_small' declares 23 bytes of stack but needs 24
// CHECK: faults.s:[[#@LINE+5]]:{{.*}} note: with 8 bytes in use it calls 'leaf', which needs 16
// CHECK: note: 24 bytes are in use here
DEF_STACK_USAGE 23 __runCodelet_small
SUPERVISOR small
  PUSH 8
  call $lr, leaf
  RETURN 8
LEAF leaf 16

// CHECK: error: '__runCodelet_default' declares 0 bytes of stack but needs 16
FN_SUPERVISOR_ENTRY_POINT __runCodelet_default
  bri leaf

// CHECK: error: 'liar' declares 8 bytes of stack but needs 16, when reached from '__runCodelet_callee'
SUPERVISOR callee
  mov $m5, $lr
  call $lr, liar
  br $m5
DEF_STACK_USAGE 8 liar
LEAF liar 16

// CHECK: error: '__runCodelet_own' declares 8 bytes of stack for its own frame but needs 16
DEF_STACK_SIZE_OWN 8 __runCodelet_own
LEAF __runCodelet_own 16

// CHECK: error: '__runCodelet_in_section' declares 8 bytes of stack but needs 16
DEF_STACK_USAGE 8 .text.both
  .section .text.both, "ax"
  nop
  .globl __runCodelet_in_section
__runCodelet_in_section:
  bri leaf

/// What is seen before the code is lost counts.
// CHECK: error: '__runCodelet_partly' declares 8 bytes of stack but needs 16
DEF_STACK_USAGE 8 __runCodelet_partly
SUPERVISOR partly
  add $sp, $sp, -16
  br $m0

// CHECK: faults.s:[[#@LINE+8]]:{{.*}} error: supervisor entry '__runCodelet_floats' reaches 'f32add', which only a worker can execute
// CHECK: faults.s:[[#@LINE+3]]:{{.*}} note: with 0 bytes in use it calls 'sum'
DEF_STACK_USAGE 64 __runCodelet_floats
SUPERVISOR floats
  call $m7, sum
  br $lr
  .worker
FUNCTION sum
  f32add $a0, $a0, $a1
  br $m7

// CHECK: error: worker entry '__runCodelet_syncs' reaches 'sync', which only the supervisor can execute
WORKER syncs
  nop
  .supervisor
  sync 2

// CHECK: error: worker entry '__runCodelet_splits' reaches 'setzi', which is not the start of a valid bundle
WORKER splits
  bri 1f + 4
1:
  { nop; fnop }
  exitz $mzero

// CHECK: faults.s:[[#@LINE+3]]:{{.*}} error: worker '__runCodelet_past' reaches 52 bytes above $mworker_base, past its 48 bytes of scratch
WORKER past
  st32 $m0, $mworker_base, 11
  ld32 $m0, $mworker_base, 12
  exitz $mzero

// CHECK: error: worker '__runCodelet_loops_past' reaches 56 bytes above
WORKER loops_past
  zero $m0
  rpt 7, 0
  { st64step $a0:1, $mworker_base, $m0+=, 1; fnop }
  exitz $mzero
