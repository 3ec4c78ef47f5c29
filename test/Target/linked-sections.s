/// The vendor's compiler names a section's group before the section that it is
/// linked to. That gives the same object as LLVM's present order.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: tile-as vendor.s llvm.s && cmp vendor.o llvm.o
// RUN: llvm-readelf -S -g vendor.o | FileCheck %s

// CHECK:      [ [[#CODE:]]] .text.f
// CHECK-NEXT: .stack_sizes {{.*}} LG [[#CODE]]
// CHECK-NEXT: .stack_sizes {{.*}} LG [[#CODE]]
// CHECK:      COMDAT group section {{.*}} [f] contains 3 sections

//--- vendor.s
.section .text.f,"axG",@progbits,f,comdat
f: br $lr
.section .stack_sizes,"Go",@progbits,f,comdat,.text.f # A comment.
.pushsection .stack_sizes, "Go", @progbits, "f", comdat, ".text.f", unique, 1

//--- llvm.s
.section .text.f,"axG",@progbits,f,comdat
f: br $lr
.section .stack_sizes,"oG",@progbits,.text.f,f,comdat
.pushsection .stack_sizes,"oG",@progbits,.text.f,f,comdat,unique,1
