/// One mistake gives one error, which names the cause.
// RUN: not tile-as %s -o %t.o 2>&1 | %messages %s

f32ad $a0, $a1, $a2         // CHECK: :[[#@LINE]]:1: error: unknown instruction or macro 'f32ad'; did you mean 'f32add'?
add $m0, $m1, 65536         // CHECK: :[[#@LINE]]:15: error: value 65536 (0x10000) is out of range -32768 to 65535
                            // CHECK-NEXT: add $m0, $m1, 65536
                            // CHECK-NEXT: {{^ +}}^~~~~{{$}}
xor $m0, $a1, $m2           // CHECK: :[[#@LINE]]:10: error: invalid operand; expected $m
                            // CHECK: note: the form is:
                            // CHECK-NEXT: xor $m, $m, $m
xor $m0, m1, $m2            // CHECK: :[[#@LINE]]:10: error: a register needs its '$': write '$m1'
xor $m0, $m1                // CHECK: :[[#@LINE]]:1: error: too few operands for 'xor'
br $m0, $m1                 // CHECK: :[[#@LINE]]:9: error: too many operands for 'br'
xor $m0 $m1, $m2            // CHECK: :[[#@LINE]]:9: error: expected ',' or the end of the instruction
ld64 $a1:2, $m0, 0          // CHECK: :[[#@LINE]]:6: error: misaligned register pair
add $m0, $m1, $m1:2         // CHECK: :[[#@LINE]]:15: error: misaligned register pair
ld32 $m0, $a1, 0            // CHECK: :[[#@LINE]]:11: error: invalid operand; expected $m
ld32 $m0, $m1++, 0          // CHECK: :[[#@LINE]]:11: error: this operand takes no suffix
ld32step $m0, $m1, $m2, 1   // CHECK: :[[#@LINE]]:20: error: this operand needs the suffix '+='
ld32step $m2, $m1, $m2+=, 1 // CHECK: :[[#@LINE]]:1: error: this instruction writes $m2 twice
runall $m0, $m1, 0          // CHECK: :[[#@LINE]]:1: error: 'runall' is a supervisor instruction, but this is worker code
ldb8 $a0, $m0, 0            // CHECK: :[[#@LINE]]:1: error: 'ldb8' does not exist on ipu2, only on ipu21
get $m0, $TILE_ID           // CHECK: :[[#@LINE]]:10: error: '$TILE_ID' is a supervisor CSR, but this is worker code
ldconst $m0, later          // CHECK: :[[#@LINE]]:14: error: the size of 'ldconst' depends on its value
                            // CHECK: note: use 'setzi' {{.*}} MASK_UPPER(x) {{.*}} MASK_LOWER(x)
ldconst $m0, -0x80000001    // CHECK: :[[#@LINE]]:14: error: value -2147483649 is out of range
get $m0, $WRS               // CHECK: :[[#@LINE]]:10: error: unknown register or CSR '$WRS'; did you mean '$WSR'?
