// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: tile-as good.s && tile-objdump -d good.o | FileCheck good.s
// RUN: not tile-as bad.s 2>&1 | %messages bad.s
// RUN: tile-as lenient.s 2>&1 | FileCheck lenient.s --check-prefix=WARN
// RUN: tile-objdump -s lenient.o | FileCheck lenient.s

//--- good.s
/// Both words get bit 31, and a label inside gets the bundle's address.
{ nop; inside: fnop } { nop
  fnop }
// CHECK:      00000000 <inside>:
// CHECK:      0: 00 00 e0 99
// CHECK-NEXT: 4: 00 00 d0 9a
// CHECK:      8: 00 00 e0 99

/// Braces may be arguments, and count for nothing where they are skipped.
.macro aux open, close
  \open f32add $a0, $a1, $a2; \close
.endm
aux "{nop;" "};"
.if 0
  { nop; fnop } {
.endif
aux
// CHECK:      10: 00 00 e0 99
// CHECK-NEXT: 14: {{.. .. .. d.}} f32add
// CHECK:      18: {{.. .. .. 5.}} f32add

.allow_optimizations
{ fnop; nop }
// CHECK:      1c: 00 00 e0 99
// CHECK-NEXT: 20: 00 00 d0 9a

//--- bad.s
{ fnop; nop }             // CHECK: :[[#@LINE]]:3: error: the main instruction of a bundle must come first
{ nop; nop }              // CHECK: :[[#@LINE]]:3: error: {{.*}}both of these are main
{ nop }                   // CHECK: :[[#@LINE]]:7: error: a bundle holds exactly two instructions; add 'fnop'
{ nop; fnop; nop }        // CHECK: :[[#@LINE]]:14: error: a bundle holds exactly two instructions
{ exitz $m0; fnop }       // CHECK: :[[#@LINE]]:3: error: 'exitz' must issue alone
{ ld64 $a0:1, $m0, 0; zero $a1 } // CHECK: :[[#@LINE]]:3: error: both instructions of this bundle write $a1
{ ldconst $m0, 1; fnop }  // CHECK: :[[#@LINE]]:3: error: 'ldconst' may take two words
{ nop; f32add $a0, 1 }    // CHECK: :[[#@LINE]]:20: error: invalid operand
{ nop; .int 1; fnop }     // CHECK: :[[#@LINE]]:8: error: cannot put data or padding inside a bundle
{ nop; .data; fnop }      // CHECK: :[[#@LINE]]:8: error: cannot change section inside a bundle
}                         // CHECK: :[[#@LINE]]:1: error: '}' outside a bundle
{ nop; fnop               // CHECK: :[[#@LINE]]:1: error: this bundle has no '}'

//--- lenient.s
.warn_on_invalid_bundles
{ nop; nop }              // WARN: :[[#@LINE]]:3: warning: {{.*}}both of these are main
.allow_invalid_operands
zero $a1:2
// CHECK: 0000e099 0000e099 01eee058
