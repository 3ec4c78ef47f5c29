// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: tile-as good.s && tile-objdump -d good.o | FileCheck good.s
// RUN: tile-as repair.s && tile-objdump -d repair.o | FileCheck repair.s
// RUN: llvm-readelf -S repair.o | FileCheck repair.s --check-prefix=ALIGN
// RUN: not tile-as bad.s 2>&1 | %messages bad.s
// RUN: (sed /RANGE/d bad.s; echo .allow_invalid_repeat) | tile-as - -o /dev/null

//--- good.s
.macro loop bundles
  RPT_ALIGNED_TO start $m0
1: .rept \bundles
  { nop; fnop }
  .endr
2:
.endm
start: loop 1   // CHECK: 0: 00 a0 00 c3 rpt $m0, 0
nop
loop 256        // CHECK: 14: ff a0 00 43 rpt $m0, 255
/// These divisions leave a remainder, but no word out.
nop; rpt 3, (2f - .) / 8 - 1;          { nop; fnop }; 2: // CHECK: rpt 3, 0
nop; rpt 4, (2f - 1f - 1) / 8;      1: { nop; fnop }; 2: // CHECK: rpt 4, 0
.align 8        // Counts even after the loops.

//--- repair.s
/// The directive reaches back. Each repair sees the one before it.
.align 16
nop
{ rpt 1, 0; fnop }  // CHECK:      4: 00 01 00 40 rpt 1, 0
{ nop; fnop }       // CHECK:      8: 00 00 e0 99
{ rpt 2, 0; fnop }  // CHECK:      10: 00 02 00 c0 rpt 2, 0
{ nop; fnop }
.allow_optimizations
.section .text.other
{ rpt 1, 0; fnop }
{ nop; fnop }
// ALIGN: .text       {{.*}} 16{{$}}
// ALIGN: .text.other {{.*}} 8{{$}}

//--- bad.s
.macro begin
.section .text.\@
.align 8
.endm
begin; nop; rpt 1, (2f - 1f) / 8 - 1; 1: 2: // RANGE
// CHECK: :[[#@LINE-1]]:20: error: value -1 is out of range 0 to 255; a 'rpt' body holds 1 to 256 bundles

.section .text.loose; nop; rpt 1, 0; { nop; fnop }
// CHECK: :[[#@LINE-1]]:28: error: {{.*}}aligned to only 4; put '.align 8' at its start
begin; rpt 1, 0; { nop; fnop }
// CHECK: :[[#@LINE-1]]:8: error: {{.*}}at offset 4; bundle the 'rpt' with 'fnop', put a 'nop' before it, or use RPT_ALIGNED_TO
begin; nop; rpt 1, 0; nop; nop
// CHECK: :[[#@LINE-1]]:23: error: a 'rpt' body holds only bundles
begin; nop; rpt 1, 0; { br $m0; fnop }
// CHECK: :[[#@LINE-1]]:25: error: 'br' is a control instruction
begin; nop; rpt 1, 0; { nop; get $a0, 0 }
// CHECK: :[[#@LINE-1]]:30: error: 'uget' is a system instruction
begin; nop; rpt 1, 1; { nop; fnop }; .space 8
// CHECK: :[[#@LINE-1]]:13: error: {{.*}}data or padding 8 bytes in
begin; nop; rpt 1, 1; { nop; fnop }
// CHECK: :[[#@LINE-1]]:13: error: the body of this 'rpt' runs 8 bytes past the end
begin; nop; rpt 1, (2f - 1f) / 8 - 1; 1: { nop; fnop }; nop; 2:
// CHECK: :[[#@LINE-1]]:20: error: the body of this 'rpt' is not a whole number of bundles
begin; nop; m = (2f - 1f) / 8 - 1; rpt 1, m; 1: { nop; fnop }; nop; 2:
// CHECK: :[[#@LINE-1]]:43: error: the body of this 'rpt' is not a whole number of bundles
begin; nop; rpt 1, n; 1: { nop; fnop }; nop; n = (. - 1b) / 8 - 1
// CHECK: :[[#@LINE-1]]:20: error: the body of this 'rpt' is not a whole number of bundles
begin; nop; rpt 1, elsewhere
// CHECK: :[[#@LINE-1]]:20: error: the body of this 'rpt' cannot be checked
