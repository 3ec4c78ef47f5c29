/// Code is listed with its bundles, contexts, branch targets and data.
// RUN: rm -rf %t && mkdir %t && cd %t && tile-as %s -o a.o
// RUN: tile-objdump -d a.o | FileCheck %s --strict-whitespace --match-full-lines
// RUN: tile-objdump -dr --no-show-raw-insn a.o | FileCheck %s --check-prefix=RELOC
// RUN: tile-objdump --disassemble --reloc --no-show-raw-insn a.o | FileCheck %s --check-prefix=RELOC
// RUN: tile-objdump -D a.o | FileCheck %s --check-prefix=ALL
// RUN: tile-objdump --disassemble-symbols=boss --no-leading-addr a.o \
// RUN:   | FileCheck %s --check-prefix=ONE --implicit-check-not=again --implicit-check-not=.word

  .text
again:
  nop
  { add $m4, $m5, $m6; fnop }
1:
  { brneg $m0, 1b; fnop }
  bri again
  .supervisor
  .globl boss
boss:
  call $lr, elsewhere + 8
  bri 3
table:
  .long 0x19e00000
  .byte 1, 2, 3

  .data
  .long 0x19e00000

//      CHECK:a.o:	file format elf32-colossus
//CHECK-EMPTY:
// CHECK-NEXT:Disassembly of section .text:
//CHECK-EMPTY:
// CHECK-NEXT:00000000 <again>:
// CHECK-NEXT:; worker
// CHECK-NEXT:       0: 00 00 e0 19  	nop
// CHECK-NEXT:				{
// CHECK-NEXT:       4: 41 60 50 c4  	add $m4, $m5, $m6
// CHECK-NEXT:       8: 00 00 d0 9a  	fnop
// CHECK-NEXT:				}
// CHECK-NEXT:				{
// CHECK-NEXT:       c: 00 00 00 90  	brneg $m0, 0x0 <again+0xc>
// CHECK-NEXT:      10: 00 00 d0 9a  	fnop
// CHECK-NEXT:				}
// CHECK-NEXT:      14: 00 00 80 40  	bri 0x0 <again>
//CHECK-EMPTY:
// CHECK-NEXT:00000018 <boss>:
// CHECK-NEXT:; supervisor
// CHECK-NEXT:      18: 00 00 a0 18  	call $m10, 0x0 <elsewhere+0x8>
// CHECK-NEXT:      1c: 03 00 80 40  	bri 0xc
//CHECK-EMPTY:
// CHECK-NEXT:00000020 <table>:
// CHECK-NEXT:      20: 00 00 e0 19  	.word 0x19e00000
// CHECK-NEXT:      24: 01 02        	.short 0x0201
// CHECK-NEXT:      26: 03           	.byte 0x03
//  CHECK-NOT:{{.+}}

// RELOC:      c: brneg $m0, 0x0 <again+0xc>
// RELOC-NEXT: 0000000c: R_COLOSSUS_19_S2 .text+0xc
// RELOC:      18: call $m10, 0x0 <elsewhere+0x8>
// RELOC-NEXT: 00000018: R_COLOSSUS_19_S2 elsewhere+0x8
// RELOC-NOT:  RELOCATION RECORDS

// ALL:      <table>:
// ALL-NEXT: 20: 00 00 e0 19 nop
// ALL:      Disassembly of section .data:
// ALL:      00000000 <.data>:
// ALL-NEXT: 0: 00 00 e0 19 nop

// ONE:      <boss>:
// ONE-NEXT: ; supervisor
// ONE-NEXT: {{^}} 00 00 a0 18 call
// ONE-NEXT: {{^}} 03 00 80 40 bri
