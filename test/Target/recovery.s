/// One mistake gives one error, and the next mistake is still found.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: for f in *.s; do not tile-as $f 2>&1 | %messages $f || exit 1; done

//--- bodies.s
.rept later     // CHECK: :[[#@LINE]]:7: error: this must be a constant
  .rept 2
    unread
  .endr
.endr
.rept -1        // CHECK: :[[#@LINE]]:7: error: count -1 is negative
.endr
.irp x 1 2      // CHECK: :[[#@LINE]]:8: error: expected comma
  .byte \x
.endr
.irp x, a==1, b=2 // CHECK: :[[#@LINE]]:16: error: an argument that holds '=' must be in quotes
.endr
.macro m a a    // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: macro 'm' has multiple parameters
  .byte \a
.endm
.macro outer
  .irp x        // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: expected comma
  .endr
.endm
outer
.dcb.b -1, 1    // CHECK: :[[#@LINE]]:8: error: count -1 is negative

//--- nested.s
.rept 2
1: .rept 2      // CHECK: :[[#@LINE]]:4: error: inside another repetition, '.rept' must begin its statement
.endr
.endr

//--- branches.s
.if absent      // CHECK: :[[#@LINE]]:5: error: this must be a constant
a:
.elseif 1 / 0   // CHECK: :[[#@LINE]]:11: error: division by zero
a:
.else
a:
.endif
.if 1
  . = . + 4
.endif
/// Only looks like a conditional.
.if_done: .iffy = a
.ds_end = 1

//--- symbols.s
.set x, 1 / 0   // CHECK: :[[#@LINE]]:11: error: division by zero
y = x + 1
ldconst $m0, y
add $m0, $m0, x
.space y
.if x
.endif
z = absent * 2  // CHECK: :[[#@LINE]]:5: error: {{.*}}'absent' is not defined
add $m0, $m0, z
.long z

//--- braces.s
.macro m
  fnop
.endm
{ nop; m }      // CHECK: :[[#@LINE]]:10: error: a macro call or a directive does not end at '}'
{ nop; .if 1; fnop; .endif } // CHECK: :[[#@LINE]]:28: error: a macro call or a directive does not end at '}'
{ nop; m; }

//--- layout.s
.align 8
.lung 1         // CHECK: :[[#@LINE]]:1: error: unknown directive
rpt 1, 0
{ nop; fnop }
