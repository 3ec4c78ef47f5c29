/// A codelet is proved once for all its callers, unless it matters who they are.
// RUN: tile-as -I %S/Inputs %s -o %t.o
// RUN: tile-ld %t.o -o %t.elf --supervisor-stack 512
// RUN: tile-objdump --stack %t.elf | FileCheck %s
.include "codelets.inc"
.supervisor
TASK task 0
LEAF leaf40 40
LEAF __runCodelet_plain 16

/// Begins a codelet that runs \before, and then calls another.
.macro CALLER name callee before=nop
  SUPERVISOR \name
  PUSH 8
  \before
  call $lr, __runCodelet_\callee
.endm

// CHECK: __runCodelet_ordinary supervisor 24 proven - __runCodelet_ordinary -> __runCodelet_plain{{$}}
CALLER ordinary plain
  RETURN 8

/// The caller's own values outlive the call.
// CHECK: __runCodelet_keeps supervisor 48 proven
CALLER keeps plain "setzi $m3, leaf40"
  setzi $lr, 1f
  br $m3
1:
  RETURN 8

.irp register, m0, m1, m7
SUPERVISOR below_\register
  add $m2, $\register, -64
  st32 $m3, $m2, 0
  br $lr
CALLER passes_\register below_\register "mov $\register, $sp"
  RETURN 8
.endr
// CHECK: __runCodelet_passes_m0 supervisor 72 proven
// CHECK: __runCodelet_passes_m1 supervisor 72 proven
// CHECK: __runCodelet_passes_m7 supervisor 72 proven

// CHECK: __runCodelet_in_frame supervisor 72 proven
SUPERVISOR reads_frame
  ld32 $m2, $sp, 1
  add $m2, $m2, -64
  st32 $m3, $m2, 0
  br $lr
CALLER in_frame reads_frame "st32 $sp, $sp, 1"
  RETURN 8

// CHECK: __runCodelet_lends supervisor 56 proven
SUPERVISOR may_launch
  movnz $m0, $m2, $m1
  setzi $m2, task
  runall $m2, $m0, 0
  br $lr
CALLER lends may_launch "add $m1, $sp, -48"
  RETURN 8

// CHECK: __runCodelet_takes supervisor 104 proven
SUPERVISOR gives
  add $m0, $sp, -96
  br $lr
CALLER takes gives
  st32 $m1, $m0, 0
  RETURN 8

// CHECK: __runCodelet_sinks supervisor 80 proven
SUPERVISOR unbalanced
  add $sp, $sp, -32
  br $lr
CALLER sinks unbalanced
  call $lr, leaf40
  add $sp, $sp, 32
  RETURN 8

// CHECK: __runCodelet_victim supervisor - unknown
SUPERVISOR overwrites
  st32 $m0, $sp, 0
  br $lr
CALLER victim overwrites
  RETURN 8

// CHECK: __runCodelet_hooked supervisor - unknown
SUPERVISOR sets
  st32 $mzero, $m0, 0
  br $lr
CALLER hooked sets "setzi $m0, hook"
  setzi $m0, hook
  ld32 $m0, $m0, 0
  setzi $lr, 1f
  br $m0
1:
  RETURN 8
  .data
hook:
  .long leaf40
