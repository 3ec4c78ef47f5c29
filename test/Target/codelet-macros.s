/// The codelet macros need no header and no preprocessor.
// RUN: tile-as %s -o %t.o -Werror=size
// RUN: llvm-readelf -S %t.o | FileCheck %s --check-prefix=SECTION --implicit-check-not=stack_sizes.boss
// RUN: llvm-readelf -s %t.o | FileCheck %s --check-prefix=SYMBOL
// RUN: tile-objdump -s %t.o | FileCheck %s --check-prefix=BYTES
// RUN: llvm-readelf -t %t.o | FileCheck %s --check-prefix=FLAGS

FN_WORKER_ENTRY_POINT work 8 nop
  exitz $mzero
FN_SIZE work
// BYTES:      section .stack_sizes.work:
// BYTES-NEXT: 00000000 80808080 08
// SECTION:    .text.work {{.*}} 000008 {{.*}} 8{{$}}
// FLAGS:      ] .text.work
// FLAGS-NEXT: PROGBITS
// FLAGS-NEXT: [40000006]
// SYMBOL-DAG: 00000004 8 FUNC GLOBAL {{.*}} work{{$}}
// SYMBOL-DAG: 00000000 0 NOTYPE LOCAL {{.*}} work_START

FN_SUPERVISOR_ENTRY_POINT boss STACK=NONE
  sync 2
// FLAGS:      ] .text.boss
// FLAGS-NEXT: PROGBITS
// FLAGS-NEXT: [00000006]

FN_SUPERVISOR_SECTION shared 4 "" (40 + 8)
FN_EXPORT first
  br $lr
// BYTES:      section .stack_sizes..text.shared:
// BYTES-NEXT: 00000000 b0808080 08
// SYMBOL-DAG: FUNC GLOBAL {{.*}} first

DEF_STACK_SIZE_OWN later first
later = 200
// BYTES:      section .stack_sizes.first:
// BYTES-NEXT: 00000000 c801
DEF_FUNC_CALL_PTRS first work boss
// SECTION:    .func_ptrs_def.first PROGBITS {{.*}} 00000c

/// A source's own macro wins, even after the built-in one has been used.
.macro FN_EXPORT name
  mine_\name:
.endm
FN_EXPORT second
// SYMBOL-DAG: NOTYPE LOCAL {{.*}} mine_second
