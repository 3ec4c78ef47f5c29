/// Any immediate takes what is known by the end of the file, checked like a
/// constant.
// RUN: rm -rf %t && split-file %s %t && cd %t
// RUN: tile-as good.s && tile-objdump -d -r good.o | FileCheck good.s --implicit-check-not=R_COLOSSUS
// RUN: not tile-as bad.s 2>&1 | %messages bad.s

//--- good.s
1: add $m0, $m0, 2f - 1b        // CHECK:      add $m0, $m0, 8
ld32 $m0, $m1, offset           // CHECK-NEXT: ld32 $m0, $m1, $m15, 4095
2: add $m0, $m0, large          // CHECK-NEXT: ff ff 00 20
sub $m0, $m0, offset            // CHECK-NEXT: add $m0, $m0, -4095
or $m0, $m0, high               // CHECK-NEXT: or $m0, $m0, 1048576
shl $m0, $m0, -(1b - 2b) / 2 + 1 // CHECK-NEXT: shl $m0, $m0, 5
/// A constant target counts words, and a later one bytes.
bri 3                           // CHECK-NEXT: 03 00 80 40
bri twelve                      // CHECK-NEXT: 03 00 80 40
.set offset, 4095
.set large, 65535
.set high, 1 << 20
.set twelve, 12

//--- bad.s
ld32 $m0, $m1, offset   // CHECK: bad.s:[[#@LINE]]:16: error: value 4096 is out of range 0 to 4095
add $m0, $m0, large     // CHECK: bad.s:[[#@LINE]]:15: error: value 65536 (0x10000) is out of range -32768 to 65535
adds $m0, $m0, large-1  // CHECK: bad.s:[[#@LINE]]:16: error: value 65535 is out of range -32768 to 32767
bri odd                 // CHECK: bad.s:[[#@LINE]]:5: error: {{.*}}multiple of 4
add $m0, $m0, nowhere   // CHECK: bad.s:[[#@LINE]]:15: error: this operand must be a constant by the end of the file, but 'nowhere' is not defined
setzi $m0, $m16         // CHECK: bad.s:[[#@LINE]]:12: error: unknown register or CSR '$m16'; did you mean '$m15'?
bri 9f                  // CHECK: bad.s:[[#@LINE]]:5: error: no label '9:' follows
bri .Lnone              // CHECK: bad.s:[[#@LINE]]:5: error: local label '.Lnone' is not defined
.int nowhere - .        // CHECK: bad.s:[[#@LINE]]:6: error: {{.*}}no relocation for a difference
.byte offset            // CHECK: bad.s:[[#@LINE]]:7: error: value 4096 is out of range -128 to 255
.short x@abs19@s2       // CHECK: bad.s:[[#@LINE]]:8: error: @abs19@s2 needs 4 bytes, but this has 2
.byte 1 / zero          // CHECK: bad.s:[[#@LINE]]:7: error: division by zero
.set offset, 4096
.set large, 65536
.set odd, 6
.set zero, 0
