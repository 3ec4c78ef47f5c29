/// --check-uninit reports what depends on state never written, and nothing else.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- unchecked --dump data:u32:1
WORKER
  st32 $m5, $mvertex_base, 0
  exitz $mzero
// CHECK:      data: 0
// CHECK-NEXT: unchecked: passed

//--- result --check-uninit --dump data:u32
WORKER
  add $m1, $m5, 1
  st32 $m1, $mvertex_base, 1
  exitz $mzero
// CHECK: result.S:[[#@LINE-2]]:3: error: worker 0: uninitialised: the result at {{.*}} <data+4> depends on $m5, which was never written
// CHECK: result.S:[[#@LINE-4]]:3: note: it is read at {{.*}} <worker+16>
// CHECK-NOT: data:
// CHECK: result: failed

//--- branch --check-uninit
MAIN
  cmpult $m1, $m5, 10
  brz $m1, 1f
  nop
1:
  br $lr
// CHECK: branch.S:[[#@LINE-4]]:3: error: supervisor: uninitialised: what happens next depends on $m5,

//--- address --check-uninit
WORKER
  ld32 $m0, $mvertex_base, $m6, 0
// CHECK: error: worker 0: uninitialised: this address depends on $m6,

//--- scratch --check-uninit
WORKER
  ld32 $a0, $mworker_base, 2
  f32mul $a0, $a0, $a0
  st32 $a0, $mvertex_base, 0
  exitz $mzero
// CHECK: error: worker 0: uninitialised: the result at {{.*}} <data> depends on memory at {{.*}} <.stack.workers+16>, which was never written

//--- accumulator --check-uninit
WORKER
  f32mac $azero, $azero
  f32v2gina $a0:1, $azeros, 0
  st32 $a0, $mvertex_base, 0
  exitz $mzero
// CHECK: error: worker 0: uninitialised: the result at {{.*}} <data> depends on an accumulator, a weight or a CSR,

//--- generator --check-uninit
WORKER
  urand32 $a0
  st32 $a0, $mvertex_base, 0
  exitz $mzero
// CHECK: error: worker 0: uninitialised: {{.*}} depends on the random generator's state,

/// Junk in a lane that is dropped can still trap.
//--- trap --check-uninit
WORKER
  setzi $a0, 1
  uput $FP_CTL, $a0
  f32v2add $a0:1, $a0:1, $a0:1
// CHECK: error: worker 0: uninitialised: whether this raises a floating-point exception depends on $a1,

//--- short-output --uninit data --dump data:u32:3
WORKER
  st64 $azeros, $mvertex_base, 0
  exitz $mzero
// CHECK: error: uninitialised: the output at {{.*}} <data+8> was never written

//--- idioms --uninit after --dump data:u32:3
WORKER
  // An idle lane is dropped.
  zero $a0
  f32v2add $a0:1, $a0:1, $a0:1
  st32 $a0, $mvertex_base, 0
  // Junk is masked, or cancels.
  and $m0, $m5, 0
  xor $m1, $m6, $m6
  st32 $m0, $mvertex_base, 1
  st32 $m1, $mvertex_base, 2
  // A register is saved, and the image's own zeros count as written.
  st32 $m7, $mworker_base, 0
  ld32 $m0, $mvertex_base, 7
  exitz $m0
// CHECK:      data: 0 0 0
// CHECK-NEXT: idioms: passed
