// Scale<float> changes `count` elements, and no more.
// RUN: mkdir -p %t && cd %t
// RUN: tile-defs --target %target %S/../ScaleState.hpp -o ScaleState.h
// RUN: tile-as --target %target -I . %s -o test.o
// RUN: tile-ld test.o -o test.elf
// RUN: tile-run test.elf --codelet 'Scale<float>' --state state --dump data:f32:4 | FileCheck %s
// CHECK: data: 2.5 5 -7.5 4{{$}}

#include "../scale.S"

.data
.balign 4
state: .long data, 3
       .float 2.5
data:  .float 1, 2, -3, 4
