/// Code that cannot be followed is an error that shows the way there, unless a
/// stated size covers it. It is then unknown, and never zero.
// RUN: tile-as -g -I %S/Inputs %s -o %t.o
// RUN: not tile-ld %t.o -o %t.elf 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: tile-ld %t.o -o %t.elf --supervisor-stack 100 --worker-stack 64
// RUN: tile-objdump --stack %t.elf | FileCheck %s --check-prefix=STATED --implicit-check-not=' 0 proven'
// STATED:      supervisor stack 104
// STATED-NEXT: worker stack 64
// STATED:      __runCodelet_recursion supervisor - unknown -
// STATED:      <launched at __runCodelet_blind+0x8> worker - unknown -
// RUN: not tile-ld %t.o -o %t.elf --supervisor-stack 16 --worker-stack 64 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHORT
// SHORT: error: '__runCodelet_recursion' needs at least 24 bytes of supervisor stack but has 16
.include "codelets.inc"

// CHECK: obstacles.s:[[#@LINE+10]]:{{.*}} error: the stack use of '__runCodelet_recursion' is unknown: this call is a recursion
// CHECK-NEXT: call $lr, again
// CHECK: obstacles.s:[[#@LINE+4]]:{{.*}} note: with 8 bytes in use it calls 'again'
// CHECK: note: add 'DEF_STACK_USAGE <bytes> __runCodelet_recursion' with the most that it can use, or link with --supervisor-stack
SUPERVISOR recursion
  PUSH 8
  call $lr, again
  RETURN 8
FUNCTION again
  PUSH 16
  brz $m0, 1f; call $lr, again
1:
  RETURN 16

// CHECK: error: the stack use of '__runCodelet_grows' is unknown: the stack grows in a loop
SUPERVISOR grows
  mov $m5, $sp
1:
  add $sp, $sp, -8
  brnzdec $m0, 1b
  mov $sp, $m5
  br $lr

// CHECK: error: the stack use of '__runCodelet_jumps' is unknown: this jump cannot be followed
// CHECK: note: or list the jump's targets with 'DEF_FUNC_CALL_PTRS __runCodelet_jumps <target>...'
SUPERVISOR jumps
  ld32 $m1, $m0, 0
  br $m1

// CHECK: error: the stack use of '__runCodelet_overwrites' is unknown: this jump cannot be followed
SUPERVISOR overwrites
  PUSH 8
  call $lr, 1f
  RETURN 8
1:
  st32 $m0, $sp, 0
  br $lr

// CHECK: error: the stack use of '__runCodelet_dynamic' is unknown: $sp gets a value that is known only at run time
SUPERVISOR dynamic
  ldz16 $m1, $m0, 0
  sub $sp, $sp, $m1
  add $sp, $sp, $m1
  br $lr

// CHECK: error: the stack use of '__runCodelet_indexes' is unknown: the stack is accessed at an offset
SUPERVISOR indexes
  PUSH 16
  stm32 $m1, $sp, $m0
  RETURN 16

// CHECK: error: the stack use of '__runCodelet_runs_off' is unknown: control runs off the end
SUPERVISOR runs_off
  nop

// CHECK: error: the stack use of '__runCodelet_garbage' is unknown: control reaches a word that is no known instruction
SUPERVISOR garbage
  nop
  .long 0x0f000000

/// A pointer in data is believed only if no entry stores to it.
// CHECK: error: the stack use of '__runCodelet_hooked' is unknown: this jump cannot be followed
SUPERVISOR hooked
  setzi $m1, hook
  ld32 $m1, $m1, 0
  br $m1
SUPERVISOR hooker
  PUSH 8
  setzi $m1, hook
  st32 $m0, $m1, 0
  RETURN 8
  .data
hook:
  .long __runCodelet_hooker

// CHECK: error: the stack use of '__runCodelet_sinks' is unknown: the stack grows in a loop
// CHECK: or link with --worker-stack
WORKER sinks
  mov $m0, $mworker_base
  rpt $m1, 0
  { st32step $m1, $mzero, $m0+=, -1; fnop }
  exitz $mzero

// CHECK: error: the stack use of '__runCodelet_packs' is unknown: the stack is accessed
WORKER packs
  tapack $m0:1, $m2, $m3, $mworker_base
  st64pace $a0:1, $m0:1+=, $m4, 1
  exitz $mzero

// CHECK: error: the stack use of '__runCodelet_perhaps' is unknown: the stack is accessed
WORKER perhaps
  movnz $m0, $m1, $mworker_base
  stm32 $m2, $m0, $m3
  exitz $mzero

/// A default declaration of 0 is no cover.
// CHECK: error: the stack use of '__runCodelet_silent' is unknown
// CHECK: note: it declares 0, which counts as no declaration
FN_WORKER_ENTRY_POINT __runCodelet_silent
  br $m0

// CHECK: error: the worker stack use is unknown: '__runCodelet_blind' launches workers at an address that cannot be followed
// CHECK: note: add 'DEF_FUNC_CALL_PTRS __runCodelet_blind <worker>...'
SUPERVISOR blind
  add $sp, $sp, -8
  ld32 $m1, $m0, 0
  runall $m1, $m0, 0
  add $sp, $sp, 8
  br $lr
