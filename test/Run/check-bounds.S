/// --check-bounds follows a pointer from the symbol that it came from.
// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: %python %S/Inputs/cases.py %s | FileCheck %s --implicit-check-not=error: --implicit-check-not=warning:

//--- unchecked
WORKER
  st32 $m0, $mvertex_base, 8
  exitz $mzero
// CHECK: unchecked: passed

//--- past-the-end --check-bounds
WORKER
  st32 $m0, $mvertex_base, 7
  st32 $m0, $mvertex_base, 8
// CHECK: past-the-end.S:[[#@LINE-1]]:3: error: worker 0: out of bounds: 4-byte store to {{.*}} <after> is at offset 32 of 'data', which has 32 bytes

//--- before-the-start --check-bounds
MAIN
  setzi $m0, data + 8
1:
  ld32step $m1, $mzero, $m0+=, -1
  bri 1b
// CHECK: error: supervisor: out of bounds: 4-byte load from {{.*}} <before+12> is at offset -4 of 'data'

//--- from-vertex-state --check-bounds
.section .rodata
.balign 4
pointer: .long before
WORKER
  setzi $m0, pointer
  ld32 $m0, $m0, 0
  setzi $m1, 2
  ld64 $a0:1, $m0, $m1
// CHECK: error: worker 0: out of bounds: 8-byte load from {{.*}} <data> is at offset 16 of 'before'

//--- spilled --check-bounds
WORKER
  add $m0, $mvertex_base, 32
  st32 $m0, $mworker_base, 0
  ld32 $m1, $mworker_base, 0
  andc $m1, $m1, 7
  ld32 $m2, $m1, 0
// CHECK: error: worker 0: out of bounds: 4-byte load from {{.*}} <after> is at offset 32 of 'data'

/// The supervisor's pointer keeps its symbol as a worker's vertex base.
//--- launched --check-bounds
MAIN
  setzi $m0, 1f
  setzi $m1, before
  runall $m0, $m1, 1
  br $lr
  .worker
1:
  st32 $mzero, $mvertex_base, 0
  exitz $mzero
// CHECK: error: worker 4: out of bounds: 4-byte store to {{.*}} <data> is at offset 16 of 'before'

//--- packed --check-bounds
WORKER
  setzi $m2, 0x80000
  tapack $m0:1, $m2, $mzero, $mvertex_base
1:
  ldst64pace $a0:1, $a2:3, $m0:1+=, $mzero, 0
  bri 1b
// CHECK: error: worker 0: out of bounds: 8-byte store to {{.*}} <after> is at offset 32 of 'data'

//--- short-span --check-bounds
.section .rodata
.balign 4
span: .long before + (5 << 20)
WORKER
  setzi $m0, span
  ld32 $m0, $m0, 0
  shl $m0, $m0, 12
  shr $m0, $m0, 12
  ld32 $m1, $m0, 4
// CHECK: error: worker 0: out of bounds: {{.*}} is at offset 16 of 'before'

//--- frame-pointer --check-bounds
MAIN
  add $fp, $sp, -8
  ld32 $m0, $fp, 1
  ld32 $m0, $fp, 2
// CHECK: error: supervisor: out of bounds: {{.*}} is at offset 16 of the supervisor's stack, which has 16 bytes

/// Pipelined loops load ahead on purpose. Stores get no such allowance.
//--- overread --allow-overread 8
WORKER
  ld64 $a0:1, $mvertex_base, 4
  ld64 $a0:1, $mvertex_base, 5
// CHECK: error: worker 0: out of bounds: 8-byte load from {{.*}} is at offset 40 of 'data'

//--- overwrite --allow-overread 8
WORKER
  st32 $a0, $mvertex_base, 8
// CHECK: error: worker 0: out of bounds: 4-byte store

//--- idioms --check-bounds
BUFFER halves, 6
WORKER
  // A pointer may leave and come back.
  add $m0, $mvertex_base, 40
  add $m0, $m0, -12
  ld32 $m1, $m0, 0
  // The distance between two symbols leads from one to the other.
  setzi $m1, after
  sub $m1, $m1, $mvertex_base
  ld32 $m2, $mvertex_base, $m1, 3
  // A load whose result is dropped only moves its pointer.
  add $m0, $mvertex_base, 32
  ld64step $azeros, $mzero, $m0+=, 1
  // The last half is stored by rewriting its word.
  setzi $m0, halves
  ld32 $m1, $m0, 1
  st32 $m1, $m0, 1
  // An end pointer gives a length, though it is also the next symbol's start.
  setzi $m0, data + 32
  sub $m0, $m0, $mvertex_base
  add $m0, $m0, -4
  ld32 $m1, $mvertex_base, $m0, 0
  exitz $mzero
// CHECK: idioms: passed
