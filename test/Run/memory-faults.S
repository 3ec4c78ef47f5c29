/// Each rule for an address, from both sides.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- report
WORKER
  add $m1, $mvertex_base, 2
  { ld32 $a0, $m1, $mzero, 1 ; f32add $a1, $a2, $a3 }
// CHECK:      report.S:[[#@LINE-1]]:5: error: worker 0: INVALID_ADDR: 4-byte load from 0x[[#%x,AT:]] <data+6> is not aligned
// CHECK-NEXT: { ld32 $a0, $m1, $mzero, 1 ; f32add $a1, $a2, $a3 }
// CHECK-NEXT: ^
// CHECK-NEXT: note: at 0x{{.*}} <worker+20>: { ld32 $a0, $m1, $m15, 1 ; f32add $a1, $a2, $a3 }
// CHECK-NEXT: note: with $m1 = 0x[[#%x,AT-4]] <data+2>, $a2 = 0x0, $a3 = 0x0
// CHECK-NEXT: report: failed

//--- below
MAIN
  setzi $m0, TMEM_REGION0_BASE_ADDR - 4
  ld32 $m1, $m0, 0
// CHECK: error: supervisor: INVALID_ADDR: 4-byte load from 0x4bffc is outside tile memory

/// The loop's first loads are allowed, and must not vouch for its last.
//--- above
MAIN
  setzi $m0, 0xe7ff0
1:
  ldz8step $m1, $mzero, $m0+=, 1
  bri 1b
// CHECK: error: supervisor: INVALID_ADDR: 1-byte load from 0xe8000 is outside tile memory

//--- high-bits
WORKER
  or $m0, $mvertex_base, 0x80000000
  ld32 $mzero, $m0, 0
// CHECK: error: worker 0: INVALID_ADDR: 4-byte load from 0x8005{{.*}} is outside tile memory

//--- misaligned-later
WORKER
  zero $m0
1:
  st64 $azeros, $mvertex_base, $m0, 0
  add $m0, $m0, 4
  bri 1b
// CHECK: error: worker 0: INVALID_ADDR: 8-byte store to {{.*}} <data+4> is not aligned

//--- wide-load
WORKER
  setzi $m0, 0x80010
1:
  ld128step $a0:3, $mzero, $m0+=, -1
  bri 1b
// CHECK: error: worker 0: INVALID_ADDR: 16-byte load from 0x7fff0 needs interleaved memory, which begins at 0x80000

//--- second-load
WORKER
  setzi $m2, 0x80000
  setzi $m3, 0x60000
  tapack $m0:1, $m2, $m3, $mvertex_base
  ld2xst64pace $a0:3, $a4:5, $m0:1+=, $mzero, 0
// CHECK: error: worker 0: INVALID_ADDR: 8-byte load from 0x60000 needs interleaved memory

/// In region 0 an element is 16 KiB in a row.
//--- conflict
WORKER
  setzi $m0, 0x63ff8
  setzi $m1, 0x64000
1:
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  bri 1b
// CHECK: error: worker 0: CONFLICT: 8-byte load from 0x64000 and 8-byte load from 0x64008 are in the same memory element

/// In region 1, two elements hold alternate words of 32 KiB.
//--- interleaved
.macro LOAD_BOTH first, second
  setzi $m0, \first
  setzi $m1, \second
  ld2x64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
.endm
WORKER
  LOAD_BOTH 0x80000, 0x80008
  LOAD_BOTH 0x80000, 0x88000
  LOAD_BOTH 0x80000, 0x87ff0
// CHECK: error: worker 0: CONFLICT: 8-byte load from 0x80000 and 8-byte load from 0x87ff0 are

//--- load-and-store
WORKER
  tapack $m0:1, $mvertex_base, $mzero, $mvertex_base
  ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
// CHECK: error: worker 0: CONFLICT: 8-byte load from {{.*}} <data> and 8-byte store to {{.*}} <data> are

//--- delta
WORKER
  mov $m0, $mvertex_base
  zero $m1
  ldd16a32 $a0, $m0++, $mvertex_base, $m1@
// CHECK: error: worker 0: CONFLICT: 4-byte load from {{.*}} <data> and 2-byte load from {{.*}} <data> are

//--- fetch
WORKER
  setzi $m0, 0x50000
1:
  ld32step $m1, $mzero, $m0+=, -1
  bri 1b
// CHECK: error: worker 0: CONFLICT: 4-byte load from 0x4fffc is in a memory element that instructions are being fetched from

/// The supervisor fetches 64 bytes ahead, here into the next element.
//--- look-ahead ld: --section-start=.text.late=0x63fbc
MAIN
  setzi $m0, 0x64000
  bri 1f
  .section .text.late
1:
  ld32 $m1, $m0, 0
  ld32 $m2, $m0, 1
// CHECK: error: supervisor: CONFLICT: 4-byte load from 0x64004

/// Hardware lets the rest pass.
//--- stray
MAIN
  setzi $m0, after
1:
  st32step $m1, $mzero, $m0+=, 1
  bri 1b
// CHECK: error: supervisor: stray store: 4-byte store to 0x{{[0-9a-f]+}} is outside every section of the image

//--- supervisor-stack
MAIN
  add $sp, $sp, -24
  st32 $m0, $sp, 2
  st32 $m0, $sp, 1
// CHECK: supervisor-stack.S:[[#@LINE-1]]:3: error: supervisor: stack overrun: 4-byte store to {{.*}} is 4 bytes below the 16-byte stack

//--- stack-top
MAIN
  ld32 $m0, $sp, 0
// CHECK: error: supervisor: stack overrun: 4-byte load from {{.*}} ends 4 bytes above the 16-byte stack

//--- worker-stack
WORKER
  add $sp, $mworker_base, -16
  st64 $azeros, $sp, 1
  st64 $azeros, $sp, 0
// CHECK: worker-stack.S:[[#@LINE-1]]:3: error: worker 0: stack overrun: 8-byte store to {{.*}} is 8 bytes below the 8-byte stack

//--- scratch
WORKER 6
  st32 $m0, $mworker_base, 11
  st32 $m0, $mworker_base, 12
// CHECK: scratch.S:[[#@LINE-1]]:3: error: worker {{.}}: scratch overrun: 4-byte store to {{.*}} ends 4 bytes above the 48-byte scratch area

//--- scratch-by-copy
WORKER
  add $m0, $mworker_base, 48
  st32 $m0, $m0, 0
// CHECK: error: worker 0: scratch overrun

/// A worker may use $sp as any other register.
//--- sp-as-pointer --dump data:u32:1
WORKER
  mov $sp, $mworker_base
  mov $sp, $mvertex_base
  setzi $m0, 7
  st32 $m0, $sp, 0
  exitz $mzero
// CHECK:      data: 7
// CHECK-NEXT: sp-as-pointer: passed
