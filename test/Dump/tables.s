/// Headers, symbols, relocations, contents and stack declarations.
// RUN: rm -rf %t && mkdir %t && cd %t && tile-as %s -o a.o
// RUN: tile-objdump -fhtrs a.o | FileCheck %s
// RUN: tile-objdump -x -j .data a.o | FileCheck %s --check-prefix=DATA
// RUN: tile-objdump --stack a.o | FileCheck %s --check-prefix=STACK
// RUN: llvm-ar rc lib.a a.o && cp a.o b.o && llvm-ar r lib.a b.o
// RUN: tile-objdump --syms lib.a | FileCheck %s --check-prefix=ARCHIVE

  .globl f
  .type f, @function
  .hidden f
f:
  setzi $m0, w - 4
  .size f, 4
g:
  br $lr
  .weak w
  .set five, 5
  .comm shared, 12, 8
  .data
  .long f + 4
  .ascii "hello, tile and more"
  .bss
  .zero 16
DEF_STACK_USAGE 24 f
DEF_STACK_SIZE_OWN 8 g
DEF_FUNC_CALL_PTRS f g w

// CHECK:      architecture: ipu2
// CHECK-NEXT: start address: 0x00000000
// CHECK:      Idx Name Size VMA Type
// CHECK-DAG:  .text 00000008 00000000 TEXT
// CHECK-DAG:  .data 00000018 00000000 DATA
// CHECK-DAG:  .bss 00000010 00000000 BSS
// CHECK:      SYMBOL TABLE:
// CHECK-DAG:  00000004 l .text 00000000 g
// CHECK-DAG:  00000005 l *ABS* 00000000 five
// CHECK-DAG:  00000000 g F .text 00000004 .hidden f
// CHECK-DAG:  00000000 w *UND* 00000000 w
// CHECK-DAG:  00000008 O *COM* 0000000c shared
// CHECK:      RELOCATION RECORDS FOR [.text]:
// CHECK-NEXT: OFFSET TYPE VALUE
// CHECK-NEXT: 00000000 R_COLOSSUS_20 w-0x4
// CHECK:      Contents of section .data:
// CHECK-NEXT: 0000 00000000 68656c6c 6f2c2074 696c6520 ....hello, tile
// CHECK-NEXT: 0010 616e6420 6d6f7265 and more
// CHECK:      <skipping contents of bss section at [0000, 0010)>

// DATA:      Idx Name
// DATA-NEXT: .data
// DATA-EMPTY:
// DATA-NOT:  RECORDS FOR [.text]
// DATA:      00000000 R_COLOSSUS_32 f+0x4

// STACK:      STACK DECLARATIONS:
// STACK-NEXT: f total 24
// STACK-NEXT: g own 8
// STACK-NEXT: f calls g w

// ARCHIVE: lib.a(a.o): file format elf32-colossus
// ARCHIVE: lib.a(b.o): file format elf32-colossus
