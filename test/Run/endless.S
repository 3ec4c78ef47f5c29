/// A run that would not end is stopped, and one that is only long is not.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- worker-spins
WORKER
1:
  bri 1b
// CHECK: worker-spins.S:[[#@LINE-1]]:3: error: worker 0: deadlock: this branches to itself, so it never exits

/// Six workers wait for a flag that the supervisor would set after them.
//--- waiting
WORKER 6
1:
  ld32 $m0, $mvertex_base, 0
  brz $m0, 1b
// CHECK: waiting.S:{{.*}} error: worker 0: deadlock: the tile has come back to the same state

/// The registers repeat, but memory does not.
//--- counts-in-memory --dump data:u32:1
WORKER
1:
  ld32 $m0, $mvertex_base, 0
  add $m0, $m0, 1
  st32 $m0, $mvertex_base, 0
  shr $m0, $m0, 16
  .rept 20
  nop
  .endr
  brz $m0, 1b
  exitz $mzero
// CHECK:      data: 65536
// CHECK-NEXT: counts-in-memory: passed

//--- waits-for-the-clock
WORKER
1:
  get $m0, $COUNT_L
  shr $m0, $m0, 19
  .rept 20
  nop
  .endr
  brz $m0, 1b
  exitz $mzero
// CHECK: waits-for-the-clock: passed

//--- by-default
MAIN
1:
  add $m0, $m0, 1
  bri 1b
// CHECK: error: supervisor: still running after 100000000 steps; --max-steps raises the bound

/// The branch that halts is a step.
//--- enough --max-steps 3
FN_SUPERVISOR_ENTRY_POINT _start
  nop
  nop
  bri .
// CHECK: enough: passed

//--- too-few --max-steps 2 --dump data:u32
FN_SUPERVISOR_ENTRY_POINT _start
  nop
  nop
  setzi $m0, 5
  bri .
// CHECK: too-few.S:[[#@LINE-2]]:3: error: supervisor: still running after 2 steps;
// CHECK: note: at {{.*}} <_start+8>: setzi $m0, 5
// CHECK-NEXT: too-few: failed
