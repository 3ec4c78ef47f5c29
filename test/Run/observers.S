/// --trace and --profile.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- trace --codelet step --state data --trace
FN_WORKER_ENTRY_POINT step
  setzi $m0, 4
  { ld32step $a1, $mvertex_base, $m0+=, 1 ; or $a0, $azero, 0x40000000 }
  st64 $a0:1, $mvertex_base, 0
  f32mac $a0, $a0
  uput $TAS, $a0
  f32oox $a1, $a1
  exitz $mzero
// CHECK:      worker 0 0x[[#%x,PC:]] setzi $m0, 4 // $m0=0x00000004
// CHECK-NEXT: worker 0 0x[[#%x,PC+4]] { ld32step $a1, $m13, $m0+=, 1 ; or $a0, $a15, {{.*}} } // $m0=0x00000008 $a0=0x40000000 $a1=0x00000000
// CHECK-NEXT: st64 {{.*}} // [0x5{{.*[08]}}]=0x40000000 [0x5{{.*[4c]}}]=0x00000000
// CHECK-NEXT: f32mac $a0, $a0 // $AACC[0]=0x40800000
// CHECK-NEXT: put {{.*}} // $TAS=0x40000000
// CHECK-NEXT: f32oox $a1, $a1 // $a1=0x7f800000 $FP_STS=0x00000002
// CHECK-NEXT: exitz $m15
// CHECK-NEXT: trace: passed

/// The trace comes before the fault that ends it.
//--- weights --codelet load --state data --trace
FN_SUPERVISOR_ENTRY_POINT load
  put $CCCSLOAD, $m0
  ld64putcs 6
  trap 0
// CHECK:      supervisor {{.*}} ld64putcs 6 // $CWEI_1_2=0x0000000000000000
// CHECK-NEXT: error: supervisor: PBRK0: trap 0

//--- profile --codelet outer --profile
FN_SUPERVISOR_ENTRY_POINT outer 4 "" 8
  add $sp, $sp, -8
  setzi $m0, inner
  runall $m0, $sp, 0
  sync TEXCH_SYNCZONE_LOCAL
  add $sp, $sp, 8
  br $lr
FN_SIZE outer
FN_WORKER_ENTRY_POINT inner 8 "" 8
  add $sp, $mworker_base, -4
  rpt 12, 0
  { st32 $a0, $sp, 0 ; fnop }
  exitz $mzero
FN_SIZE inner
// CHECK:      issues share function
// CHECK-NEXT: 90 93.8% inner
// CHECK-NEXT: 6 6.2% outer
// CHECK:      issues share line
// CHECK-NEXT: 72 75.0% {{.*}}profile.S:[[#@LINE-7]]
// CHECK-NEXT: 6 6.2% {{.*}}profile.S:[[#@LINE-10]]
// CHECK:      total: 96 issues
// CHECK-NEXT: deepest supervisor stack: 8 of 16 bytes
// CHECK-NEXT: deepest worker stack: 4 of 8 bytes
// CHECK-NEXT: profile: passed
