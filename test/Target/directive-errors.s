// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.s; do not tile-as $f 2>&1 | %messages $f || exit 1; done

//--- many.s
.wroker                 // CHECK: :[[#@LINE]]:1: error: unknown directive '.wroker'; did you mean '.worker'?
.worker nop             // CHECK: :[[#@LINE]]:9: error: expected the end of the statement after '.worker'
.space later            // CHECK: :[[#@LINE]]:8: error: this must be a constant that is known here, but 'later' is not defined
.space 2f - 1f; 1: 2:   // CHECK: :[[#@LINE]]:8: error: this must be a constant that is known here, but the label comes later
.subsection 1           // CHECK: :[[#@LINE]]:1: error: subsections are not supported
.comm c, 4
.comm c, 8              // CHECK: :[[#@LINE]]:1: error: 'c' was declared differently before
.incbin "many.s", 9999  // CHECK: :[[#@LINE]]:19: error: cannot skip 9999 bytes
.include "absent.s"     // CHECK: :[[#@LINE]]:11: error: 'absent.s' file not found
.set loop, loop + 1     // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: {{.*}}'loop'
.byte 0
nop                     // CHECK: :[[#@LINE]]:1: error: instruction at offset 1, which is not a multiple of 4
.bss
.byte 1                 // CHECK: :[[#@LINE]]:1: error: section '.bss' can hold only zeros
f: .size f, absent - f  // CHECK: :[[#@LINE]]:4: error: bad size for 'f': 'absent' is not defined

//--- endm.s
.macro m
.ENDM                   // CHECK: :[[#@LINE]]:1: error: '.ENDM' ends nothing, because it must be in lower case

//--- endr.s
.rept 2 // No .ENDR here.
1: .endr                // CHECK: :[[#@LINE]]:4: error: '.endr' ends nothing, because it must begin its statement

//--- addend.s
.quad far + 0x7fffffff
.quad far + 0x80000000  // CHECK: :[[#@LINE]]:7: error: addend: value 2147483648 (0x80000000) is out of range

//--- wide.s
.globl fits, wide, far
local = 1 << 32
fits = 0xffffffff
wide = 1 << 32          // CHECK: :[[#@LINE]]:1: error: value 4294967296 (0x100000000) is out of range
far = . + wide          // CHECK: :[[#@LINE]]:1: error: value 4294967296 (0x100000000) is out of range

//--- altmacro.s
.macro plain n
  .byte n, \n&1
.endm
.macro mixed n
  .byte \n & 1 // n is fine here.
  .byte n               // CHECK: :[[#@LINE]]:9: error: under '.altmacro', assemblers differ on a parameter with no backslash
.endm
.altmacro
mixed %1+2
.irp n, 3
  .byte \n&1            // CHECK: :[[#@LINE]]:10: error: under '.altmacro', assemblers differ on a '&'
.endr
.noaltmacro
plain 1

//--- endif.s
.if 1                   // CHECK: :[[#@LINE]]:1: error: this conditional has no '.endif'
.if 1
.endif

//--- condition.s
.if later               // CHECK: :[[#@LINE]]:5: error: this must be a constant that is known here, but 'later' is not defined
.else
.endif
later = 1

//--- argument.s
.macro m a
.endm
m $m2+=                 // CHECK: :[[#@LINE]]:7: error: a macro argument that holds '=' must be in quotes

//--- frame.s
.cfi_startproc
.cfi_rel_offset $lr, 2  // CHECK: :[[#@LINE]]:1: error: the offset of a saved register must be a multiple of 4
.cfi_val_offset $lr, 2  // CHECK: :[[#@LINE]]:1: error: the offset of a saved register must be a multiple of 4
.cfi_offset $lr, -3     // CHECK: :[[#@LINE]]:1: error: the offset of a saved register must be a multiple of 4

//--- marker.s
# 40 "kernel.S"
nop 1                   // CHECK: kernel.S:40:5: error: too many operands

//--- built-in.s
FN_WORKER_ENTRY_POINT f
FN_WORKER_ENTRY_POINT f // CHECK: :[[#@LINE]]:1: error: symbol 'f_START' is already defined
DEF_STACK_USAGE 8 f+4   // CHECK: :[[#@LINE]]:1: error: a stack is declared for a plain name
DEF_STACK_USAGE -8 f    // CHECK: :[[#@LINE]]:1: error: stack size: value -8 is out of range

//--- tables.s
.section .strtab        // CHECK: :[[#@LINE]]:1: error: the name or the type of section '.strtab' belongs to a table
.section .mine, "", @4  // CHECK: :[[#@LINE]]:1: error: the name or the type of section '.mine' belongs to a table
.comm .data, 4          // CHECK: :[[#@LINE]]:1: error: '.data' was declared differently before

//--- bytes.s
.ascii "\x0ff", "\\x123"
.asciz "\x41BC"         // CHECK: :[[#@LINE]]:9: error: hex escape does not fit in a byte
.cfi_startproc
.cfi_escape 255, 256    // CHECK: :[[#@LINE]]:18: error: value 256 is out of range -128 to 255
.cfi_endproc

//--- dot.s
/// LLVM calls no hook before this, the first statement after an expansion.
FN_EXPORT f
. nop                   // CHECK: :[[#@LINE]]:1: error: unknown instruction or macro '.'
