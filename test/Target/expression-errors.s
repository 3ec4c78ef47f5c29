/// Nothing wraps, rounds to infinity or turns into a symbol by mistake.
// RUN: not tile-as %s -o %t.o 2>&1 | %messages %s

setzi $m0, 1 << 64          // CHECK: :[[#@LINE]]:14: error: shift count 64 is out of range 0 to 63
setzi $m0, 1 >> -1          // CHECK: :[[#@LINE]]:14: error: shift count -1 is out of range 0 to 63
setzi $m0, (1 << 63) / -1   // CHECK: :[[#@LINE]]:22: error: division overflows 64 bits
setzi $m0, 0x10000000000000000 // CHECK: :[[#@LINE]]:12: error: number does not fit in 64 bits
setzi $a0, 65520.0h         // CHECK: :[[#@LINE]]:12: error: value 65520.0 is out of range for a half
setzi $a0, .5h              // CHECK: :[[#@LINE]]:12: error: a half literal needs a digit before its point
setzi $a0, 1.0              // CHECK: :[[#@LINE]]:12: error: a real number needs the suffix 'h'
setzi $a0, (1.0)            // CHECK: :[[#@LINE]]:13: error: a real number cannot be part of an expression
.quad (1 << 63) % -1        // CHECK: :[[#@LINE]]:17: error: division overflows 64 bits
.set x, 1 / 0               // CHECK: :[[#@LINE]]:11: error: division by zero
.int 1.5                    // CHECK: :[[#@LINE]]:6: error: a real number cannot be part of an expression
.int 1 << 32                // CHECK: :[[#@LINE]]:6: error: value 4294967296 (0x100000000) is out of range -2147483648 to 4294967295
.half 65536                 // CHECK: :[[#@LINE]]:7: error: value 65536 (0x10000) is out of range -32768 to 65535
.fill 4, 1, 256             // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: value 256 is out of range -128 to 255
.space 4, 256               // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: value 256 is out of range -128 to 255
.org . + 4, 256             // CHECK: :[[#@LINE]]:{{[0-9]+}}: error: value 256 is out of range -128 to 255
.float 1e39                 // CHECK: :[[#@LINE]]:8: error: value 1e39 is out of range for '.float'
.int x@plt                  // CHECK: :[[#@LINE]]:7: error: unknown variant '@plt'
