// RUN: tile-as %s -o %t.o && llvm-dwarfdump --eh-frame %t.o 2>/dev/null | FileCheck %s

// CHECK:      Code alignment factor: 1
// CHECK-NEXT: Data alignment factor: -4
// CHECK-NEXT: Return address column: 10
// CHECK-NEXT: Augmentation data: 00
// CHECK:      DW_CFA_def_cfa: reg11 +0
.cfi_startproc
add $sp, $sp, -8        // CHECK:      DW_CFA_advance_loc: 4
.cfi_def_cfa_offset 8   // CHECK-NEXT: DW_CFA_def_cfa_offset: +8
.cfi_offset $lr, -4     // CHECK-NEXT: DW_CFA_offset: reg10 -4
.cfi_offset $a6, -8     // CHECK-NEXT: DW_CFA_offset: reg21 -8
br $lr
.cfi_endproc
