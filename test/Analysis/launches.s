/// Every worker that is launched is an entry, on a stack of its own.
// RUN: tile-as -I %S/Inputs %s -o %t.o && tile-ld %t.o -o %t.elf
// RUN: tile-objdump --stack %t.elf | FileCheck %s --implicit-check-not=never
.include "codelets.inc"
TASK direct 8
TASK shared 16
TASK spilt 24
TASK listed 32
TASK hidden 56
TASK never 200

// CHECK:      supervisor stack 16
// CHECK-NEXT: worker stack 56
// CHECK:      __runCodelet_launcher supervisor 16 proven
// CHECK-DAG:  {{^}}direct worker 8 proven
// CHECK-DAG:  {{^}}shared worker 16 proven
// CHECK-DAG:  {{^}}spilt worker 24 proven
// CHECK-DAG:  {{^}}listed worker 32 proven
// CHECK-DAG:  {{^}}dispatch worker 48 proven - dispatch -> part
// CHECK-DAG:  {{^}}inline worker 0 proven

SUPERVISOR launcher
  PUSH 16
  setzi $m1, direct
  run $m1, $mzero, 0
  setzi $m1, shared
  call $lr, launch
  setzi $m1, spilt
  st32 $m1, $sp, 1
  call $lr, launch_from_stack
  setzi $m1, tasks
  ld32 $m1, $m1, $m0
  runall $m1, $m0, 0
  setzi $m1, part
  st32 $m1, $sp, 3
  add $m2, $sp, 8
  setzi $m1, dispatch
  runall $m1, $m2, 0
  setzi $m1, inline
  runall $m1, $m0, 0
  RETURN 16
  .worker
inline:
  exitz $mzero

FUNCTION dispatch
  ld32 $m0, $mvertex_base, 1
  br $m0
TASK part 48

FUNCTION launch_from_stack
  ld32 $m1, $sp, 1
  bri launch
FUNCTION launch
  runall $m1, $m0, 0
  sync 2
  br $lr

  .data
tasks:
  .long 0, listed

/// A launch that no entry reaches still counts, since a loader may call it.
// CHECK-DAG: {{^}}hidden worker 56 proven
FUNCTION exported
  setzi $m1, hidden
  runall $m1, $m0, 0
  br $lr
