// RUN: tile-as %s -o /dev/null -Werror -Wno-csr-space -Wdouble-promotion 2>&1 | count 0
// RUN: tile-as %s -o /dev/null -Wall 2>&1 | %messages %s
// RUN: tile-as %s -o /dev/null -Wall -Werror -w 2>&1 | count 0

/// Each can be switched by name.
// RUN: tile-as %s -o /dev/null -Wall -Wno-size 2>&1 | grep '\[-W' | count 6
// RUN: not tile-as %s -o /dev/null -Werror=fall-off 2>&1 | FileCheck %s --check-prefix=ONE
// ONE: warning: {{.*}} [-Wcsr-space]
// ONE: error: control can run off {{.*}} [-Werror,-Wfall-off]

.macro m a, b
.endm
m 4, -1
m 4 - 1
m 4 -1                     // CHECK: :[[#@LINE]]:5: warning: this is joined to the argument before it
get $m0, $FP_CTL           // CHECK: :[[#@LINE]]:10: warning: {{.*}}'uget' or 'uput'
zero $mvertex_base         // CHECK: :[[#@LINE]]:1: warning: $mvertex_base is read-only
bri 4                      // CHECK: :[[#@LINE]]:1: warning: the target is a constant
.size ghost, . - ghost     // CHECK: :[[#@LINE]]:1: warning: size of 'ghost', which is not defined
f: br $lr
.size f, 4
.section .text.g
.size h, 8                 // CHECK: :[[#@LINE]]:1: warning: size of 'h' reaches 4 bytes past the end
FN_EXPORT g                // CHECK: :[[#@LINE]]:1: warning: global function 'g' has no size
h: nop                     // CHECK: :[[#@LINE]]:4: warning: control can run off the end of section '.text.g'
