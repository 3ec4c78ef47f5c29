/// Each symbolic field is left zero, with a relocation.
// RUN: tile-as %s -o %t.o && tile-objdump -d -r %t.o | FileCheck %s
// RUN: tile-objdump -r %t.o | FileCheck %s --check-prefix=DATA
// RUN: llvm-readelf -s %t.o | FileCheck %s --check-prefix=TYPE

setzi $m0, 4 + far              // CHECK:      00 00 00 19
                                // CHECK-NEXT: R_COLOSSUS_20 far+0x4
cmpult $m0, $m0, far            // CHECK:      R_COLOSSUS_16 far
here: { bri here                // CHECK:      00000008: R_COLOSSUS_19_S2 .text+0x8
        setzi $a0, far }        // CHECK:      0000000c: R_COLOSSUS_20 far
setzi $m0, MASK_UPPER(far + 8)  // CHECK:      R_TESSERA_LOW_20 far+0x8
or $m0, $m0, MASK_LOWER(far + 8) // CHECK:     R_TESSERA_HIGH_12 far+0x8
f32sisoamp $a0:1, $a4, $a2:3, TAMP_F32_E4_P0 // CHECK: FLAGS TAMP_F32_E4_P0
.supervisor
run $m0, $m1, far               // CHECK:      R_COLOSSUS_RUN far

.data
.byte far                       // DATA:      00000000 R_COLOSSUS_8 far
.half far, far                  // DATA-NEXT: 00000001 R_COLOSSUS_16 far
                                // DATA-NEXT: 00000003 R_COLOSSUS_16 far
.word far                       // DATA-NEXT: 00000005 R_COLOSSUS_32 far
.quad far                       // DATA-NEXT: 00000009 R_COLOSSUS_64 far
.short far@relative@16@s2       // DATA-NEXT: R_COLOSSUS_RELATIVE_16_S2 far
.long (far + 4)@abs18@s2        // DATA-NEXT: R_COLOSSUS_18_S2 far+0x4
.long far@ABS19@S2              // DATA-NEXT: R_COLOSSUS_19_S2 far
.long far@abs@21                // DATA-NEXT: R_COLOSSUS_21 far
.reloc ., R_COLOSSUS_16_S3, far // DATA-NEXT: R_COLOSSUS_16_S3 far
.short 0

/// A local alias stays with this definition, even if another replaces it.
.section .aliases
.weak open
.globl shared
.long 0
open: .long open                // DATA:      00000004 R_COLOSSUS_32 open
.set mine, open
.set shared, mine
.long mine + 1                  // DATA-NEXT: R_COLOSSUS_32 .aliases+0x5
.set next, mine + 4             // TYPE: NOTYPE LOCAL {{.*}} next
.long shared                    // DATA-NEXT: R_COLOSSUS_32 shared
