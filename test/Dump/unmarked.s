/// With no mapping symbols every word is decoded, and contexts are inferred. A
/// word that is no instruction costs four bytes, whatever came before it.
// RUN: rm -rf %t && mkdir %t && cd %t && tile-as --target ipu21 %s -o marked.o
// RUN: llvm-objcopy -N '$w' -N '$s' -N '$d' marked.o a.o
// RUN: tile-objdump -d --no-show-raw-insn a.o | FileCheck %s

work:
  nop
  { nop; fnop }
  .long 0x0f000000
  nop
  .long 0x99e00000, 0x0f000000
// CHECK:      <work>:
// CHECK-NEXT: ; worker
// CHECK-NEXT: 0: nop
// CHECK:      }
// CHECK-NEXT: c: <unknown>
// CHECK-NEXT: 10: nop
// CHECK-NEXT: 14: <unknown>
// CHECK-NEXT: 18: <unknown>

  .supervisor
boss:
  nop
  sync 2
  .long 0xf54a0109, 0x19e00000
  .long 0x99e00000
// CHECK:      <boss>:
// CHECK-NEXT: ; supervisor
// CHECK-NEXT: 1c: nop
// CHECK-NEXT: 20: sync 2
// CHECK-NEXT: 24: sendpicp 42, 81953, 1, 0
// CHECK-NEXT: 28: .word 0x19e00000
// CHECK-NEXT: 2c: <unknown>
