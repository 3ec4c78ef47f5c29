/// A floating-point flag stops the run only if $FP_CTL asks for that.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- flags-only --dump data:u32:2
WORKER
  f32div $a0, $azero, $azero
  f32oox $a0, $azero
  uget $a0, $FP_STS
  setzi $a1, 1
  uput $FP_CLR, $a1
  uget $a1, $FP_STS
  st64 $a0:1, $mvertex_base, 0
  exitz $mzero
// CHECK:      data: 3 2
// CHECK-NEXT: flags-only: passed

//--- invalid
WORKER
  setzi $a0, 1
  uput $FP_CTL, $a0
  f32oox $a1, $azero
  f32sub $a2, $a1, $a1
// CHECK: invalid.S:[[#@LINE-1]]:3: error: worker 0: FP: invalid operation (INV){{$}}
// CHECK: note: with $a1 = 0x7f800000

/// A worker takes its modes from the supervisor.
//--- inherited
MAIN
  setzi $m0, 2
  put $FP_ICTL, $m0
  setzi $m0, 1f
  run $m0, $mzero, 0
  br $lr
  .worker
1:
  f16v2ln $a0, $azero
// CHECK: error: worker 0: FP: division by zero (DIV0){{$}}

/// An accumulator overflows silently, and traps when it is read out.
//--- overflow
WORKER
  setzi $a0, 4
  uput $FP_CTL, $a0
  or $a0, $azero, 0x7f000000
  f32mac $a0, $a0
  { nop ; f32v2gina $azeros, $azeros, 0 }
// CHECK: overflow.S:[[#@LINE-1]]:{{.*}} error: worker 0: FP: overflow (OFLO){{$}}

//--- nan-on-overflow
WORKER
  ldconst $a0, 0x100007
  uput $FP_CTL, $a0
  setzi $a0, 0x7bff
  f16v2add $a0, $a0, $a0
// CHECK: error: worker 0: FP: invalid operation (INV) and overflow (OFLO)
