/// A label's offset is known at once, whatever lies between it and the dot.
// RUN: tile-as %s -o %t.o
// RUN: llvm-readelf -h -S -x .text -x .data %t.o | FileCheck %s

.macro expect value, wanted
.if (\value) != \wanted
  .error "wrong offset"
.endif
.endm

start: bri far
.balign 16
expect .-start, 16
.space . - start
.org start + 36
.pushsection .data
  .set p, .
  .word 0x01020304
  .set q, .
  expect q-p, 4
  .half 1.0h, -1
  .byte 7
  .align 4
.popsection
.byte 0xff
.align 8, 0
expect .-start, 40
.section .text.small
nop

// CHECK: Class: ELF32
// CHECK: OS/ABI: Standalone App
// CHECK: Machine: f8
// CHECK: Flags: 0x2{{$}}
// CHECK: .text       {{.*}} AX {{.*}} 16{{$}}
// CHECK: .text.small {{.*}} AX {{.*}} 4{{$}}

/// Code is padded with zeros and then nops; data with zeros.
// CHECK:      00008040 0000e019 0000e019 0000e019
// CHECK-NEXT: 00000000 00000000 00000000 00000000
// CHECK-NEXT: 00000000 ff000000
// CHECK:      04030201 003cffff 07000000
