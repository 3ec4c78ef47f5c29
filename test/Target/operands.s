/// Other ways to write an operand, and the aliases. The value picks the form.
// RUN: tile-as %s -o %t.o && tile-objdump -d %t.o | FileCheck %s

add $sp, $ lr, $mvertex_base    // CHECK:      add $m11, $m10, $m13
ADD $fp, $bp, $mzero            // CHECK-NEXT: add $m9, $m8, $m15
ld64step $ap1, $mzero, $m3 +=, 1 // CHECK-NEXT: ld64step $a2:3, $m15, $m3+=, 1
or64 $a0 : 1, $azeros, $ap9     // CHECK-NEXT: zero $a0:1
f32v2mul $a0:1, $azero:BL, $a2:3 // CHECK-NEXT: f32v2mul $a0:1, $a15:B, $a2:3
ld32 $m0, $m1, 4095             // CHECK-NEXT: ld32 $m0, $m1, $m15, 4095
ld32 $m0, $m1, $azero, 1        // CHECK-NEXT: ld32 $m0, $m1, $m15, 1

add $m0, $m0, 32767             // CHECK-NEXT: ff 7f 00 22
add $m0, $m0, 32768             // CHECK-NEXT: 00 80 00 20
add $m0, $m0, -32768            // CHECK-NEXT: 00 80 00 22
addz $m0, $m0, 1                // CHECK-NEXT: 01 00 00 20
sub $m0, $m1, 32767             // CHECK-NEXT: add $m0, $m1, -32767
or $m0, $m1, -1048576           // CHECK-NEXT: or $m0, $m1, 4293918720

setzi $a0, 1.0h                 // CHECK-NEXT: setzi $a0, 15360
setzi $a0, -0.0h                // CHECK-NEXT: setzi $a0, 32768
setzi $a0, 65504.0h             // CHECK-NEXT: setzi $a0, 31743
setzi $a0, 5.96046e-8h          // CHECK-NEXT: setzi $a0, 1{{$}}
setzi $a0, 2.9803e-8h           // CHECK-NEXT: setzi $a0, 1{{$}}
setzi $a0, 2.9802e-8h           // CHECK-NEXT: setzi $a0, 0{{$}}
setzi $a0, 1e-10h               // CHECK-NEXT: setzi $a0, 0{{$}}
setzi $a0, -1e-300h             // CHECK-NEXT: setzi $a0, 32768
setzi $a0, 0x1p-99h             // CHECK-NEXT: setzi $a0, 0{{$}}
setzi $a0, -infh                // CHECK-NEXT: setzi $a0, 64512

get $m0, $WSR                   // CHECK-NEXT: get $m0, 1{{$}}
get $a0, $FP_CTL                // CHECK-NEXT: get $a0, 2{{$}}
setzi $m0, ~-2 + (1 | 2 << 2)   // CHECK-NEXT: setzi $m0, 10{{$}}
setzi $m0, 'a' + 010 + 0b11 + 1u // CHECK-NEXT: setzi $m0, 109{{$}}
setzi $m0, -(2 > 1)             // CHECK-NEXT: setzi $m0, 1{{$}}

ldconst $m1, 0xfffff            // CHECK-NEXT: setzi $m1, 1048575
ldconst $a1, 0x100000           // CHECK-NEXT: setzi $a1, 0
                                // CHECK-NEXT: or $a1, $a1, 1048576
ldconst $m1, -2                 // CHECK-NEXT: setzi $m1, 1048574
                                // CHECK-NEXT: or $m1, $m1, 4293918720

/// A mnemonic may also name a label, a symbol or a macro.
nop; add = 5; or: setzi $m0, add
// CHECK:      <or>:
// CHECK-NEXT: setzi $m0, 5
.macro fnop
  trap 7
.endm
nop; fnop
// CHECK-NEXT: nop
// CHECK-NEXT: trap 7
