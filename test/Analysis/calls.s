/// Calls, returns and jumps, however they are made.
// RUN: tile-as -I %S/Inputs %s -o %t.o && tile-ld %t.o -o %t.elf
// RUN: tile-objdump --stack %t.elf | FileCheck %s
.include "codelets.inc"
.supervisor
LEAF leaf16 16
LEAF leaf40 40
LEAF odd_link 24 $m7

// CHECK:      supervisor stack 72
// CHECK-NEXT: worker stack 0
// CHECK-NEXT: worker scratch 48

// CHECK: __runCodelet_deepest supervisor 48 proven - __runCodelet_deepest -> leaf40{{$}}
SUPERVISOR deepest
  PUSH 8
  call $lr, leaf16
  brz $m0, 1f
  call $lr, leaf40
1:
  call $m7, odd_link
  RETURN 8

/// One callee at two depths returns to each caller with that caller's $sp.
// CHECK: __runCodelet_twice supervisor 56 proven
SUPERVISOR twice
  call $m7, odd_link
  add $sp, $sp, -32
  call $m7, odd_link
  add $sp, $sp, 32
  br $lr

// CHECK: __runCodelet_pointer supervisor 56 proven - __runCodelet_pointer -> leaf40{{$}}
SUPERVISOR pointer
  PUSH 16
  setzi $m1, leaf16
  setzi $m2, leaf40
  movnz $m1, $m0, $m2
  st32 $m1, $sp, 1
  call $lr, leaf16
  ld32 $m3, $sp, 1
  setzi $lr, 1f
  br $m3
1:
  RETURN 16

// CHECK: __runCodelet_callback supervisor 56 proven - __runCodelet_callback -> apply -> leaf40{{$}}
SUPERVISOR callback
  PUSH 8
  setzi $m0, leaf16
  call $lr, apply
  setzi $m0, leaf40
  call $lr, apply
  RETURN 8
FUNCTION apply
  PUSH 8
  setzi $lr, 1f
  br $m0
1:
  RETURN 8

// CHECK: __runCodelet_falls supervisor 24 proven
// CHECK: __runCodelet_into supervisor 16 proven - __runCodelet_into -> leaf16{{$}}
SUPERVISOR falls
  PUSH 8
  setzi $lr, 1f
  .size __runCodelet_falls, 12
  .globl __runCodelet_into
__runCodelet_into:
  bri leaf16
1:
  RETURN 8

/// A callee may go back to its caller's loop, or leave for its caller's caller.
// CHECK: __runCodelet_wander supervisor 0 proven
SUPERVISOR wander
1:
  call $m6, 2f
  br $lr
2:
  brz $m0, 1b
  brz $m1, 3f
  br $m6
3:
  br $lr

// CHECK: __runCodelet_table supervisor 40 proven
SUPERVISOR table
  setzi $m1, table
  ld32 $m1, $m1, $m0
  brz $m1, 1f
  br $m1
1:
  br $lr

// CHECK: __runCodelet_sized_table supervisor 16 proven
SUPERVISOR sized_table
  setzi $m1, short_table
  ld32 $m1, $m1, $m0
  br $m1

  .section .rodata.tables, "a"
short_table:
  .long leaf16
  .size short_table, 4
table:
  .long leaf16, 0, leaf40

// CHECK: __runCodelet_computed supervisor 40 proven
SUPERVISOR computed
  and $m0, $m0, 1
  shl $m0, $m0, 2
  setzi $m1, 1f
  add $m1, $m1, $m0
  br $m1
1:
  bri leaf16
  bri leaf40

/// Aligning may take 24 bytes more, and the frame pointer gives them back.
// CHECK: __runCodelet_aligned supervisor 72 proven
SUPERVISOR aligned
  mov $m5, $sp
  andc $sp, $sp, 31
  PUSH 32
  call $lr, leaf16
  ld32 $lr, $sp, 0
  mov $sp, $m5
  br $lr

// CHECK: __runCodelet_below supervisor 12 proven
SUPERVISOR below
  setzi $m1, 12
  brz $m0, 1f
1:
  sub $m2, $sp, $m1
  st32 $m0, $m2, 0
  br $lr

// CHECK: __runCodelet_counted supervisor 24 proven
SUPERVISOR counted
  PUSH 24
  add $m1, $sp, 4
  setzi $m2, 4
1:
  st32step $mzero, $mzero, $m1+=, 1
  brnzdec $m2, 1b
  RETURN 24

// CHECK: __runCodelet_optional supervisor 8 proven
SUPERVISOR optional
  .weak absent
  PUSH 8
  setzi $m0, absent
  brz $m0, 1f
  call $lr, absent
1:
  RETURN 8
