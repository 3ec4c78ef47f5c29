/// --emit-asm gives source that assembles to the same sections, symbols and
/// relocations, as llvm-readobj sees them.
// RUN: rm -rf %t && mkdir %t && cd %t && tile-as -g %s -o a.o
// RUN: tile-objdump --emit-asm a.o > b.s && FileCheck %s < b.s
// RUN: tile-as -Werror b.s -o b.o
// RUN: %python %S/Inputs/describe.py a.o > a.txt
// RUN: %python %S/Inputs/describe.py b.o > b.txt
// RUN: diff a.txt b.txt

  .file "kernel.S"
FN_WORKER_ENTRY_POINT kernel 8 nop 16
loop:
  nop
  { rpt $m0, 0; fnop }
  { nop; fnop }
FN_SIZE kernel

  .section .text.operands, "ax"
  .supervisor
"odd name":
1:
  bri 3
  brz $m0, 1b
  brz $m0, 2f
  call $lr, outside - 8
2:
  addz $m0, $m0, 1
  setzi $m0, MASK_UPPER(outside + 4)
  or $m0, $m0, MASK_LOWER(outside + 4)
  cmpult $m0, $m0, limit
  run $m0, $m1, state
  setzi $m0, "two words"
  setzi $m0, 1b - 4
  setzi $m0, 1b + 4096
  setzi $m0, .Lstring + 1
  .worker
  { setzi $m0, state; f16v4sisoamp $a0:1, $a2:3, $a4:5, TAMP_F16V4_E4_P0 }
  .set inside, . - 4
  .byte 1
  .balign 16
  exitz $mzero
// CHECK:      bri 0x3
// CHECK-NEXT: brz $m0, "odd name"
// CHECK-NEXT: brz $m0, [[NEXT:.L[0-9_a-f]+]]
// CHECK-NEXT: call $m10, outside-0x8
// CHECK-NEXT: [[NEXT]]:
// CHECK-NEXT: addz $m0, $m0, 1
// CHECK-NEXT: setzi $m0, MASK_UPPER(outside+0x4)
// CHECK-NEXT: or $m0, $m0, MASK_LOWER(outside+0x4)
// CHECK:      { setzi $m0, state
// CHECK-NEXT: f16v4sisoamp $a0:1, $a2:3, $a4:5, TAMP_F16V4_E4_P0 }

  .data
  .weak state
  .protected state
  .type state, @object
state:
  .byte outside, 7
  .short outside@relative@16@s2
  .long (outside + 4)@abs19@s2, outside@abs18@s2, outside@abs@21
  .quad 2b
  .reloc ., R_COLOSSUS_16_S4, state + 16
  .reloc ., R_COLOSSUS_NONE, loop
  .short 0
  .reloc ., R_COLOSSUS_32, outside
  .long 0x55
  .zero 100
  .size state, . - state
// CHECK: .short (outside)@relative@16@s2
// CHECK: .reloc {{.*}}, R_COLOSSUS_16_S4, state+0x10

  .section .rodata.str, "aMS", @progbits, 1
  .asciz "one"
.Lstring:
  .asciz "two"

  .section .text.inline, "axG", @progbits, inline, comdat
  .weak inline
inline:
  br $lr
  .section .stack_sizes, "oG", @progbits, inline, inline, comdat
  .long inline
  .byte 0
  .section .text.inline, "axR", @progbits, unique, 7
  bri inline

  .section "back\\slash \"quoted\"", "a"
  .globl "a\\b\"c"
"a\\b\"c":
  .long "a\\b\"c"

  .bss
  .zero 6
middle:
  .zero 10
end:
  .comm shared, 12, 4
  .globl answer
  .set answer, 42
