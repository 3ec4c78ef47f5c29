/// A symbol that is named before it is set has its last value, as in the
/// vendor's assembler. Named afterwards, it has the value of the moment.
// RUN: tile-as %s -o %t.o
// RUN: tile-objdump -t -d -r %t.o | FileCheck %s
// RUN: (cat %s; echo 'x = y; y = far; y = x + 4') | not tile-as - 2>&1 | grep "'y' is defined in terms of itself"

// CHECK: 00000008 l .text 00000000 end

start:
.set end, start + 4 * count
setzi $m0, count      // CHECK: setzi $m0, 2
setzi $m0, p          // CHECK: R_COLOSSUS_20 .text+0x8
.set count, 0
.set count, count + 1
setzi $m0, count      // CHECK: setzi $m0, 1
setzi $m0, end        // CHECK: R_COLOSSUS_20 .text+0x8
.set count, count + 1

.set p, start + 4
setzi $m0, p          // CHECK: R_COLOSSUS_20 .text+0x4
.set p, p + 4
