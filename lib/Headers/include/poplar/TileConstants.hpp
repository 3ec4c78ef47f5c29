// The tile's constants, and two that only Poplar's header has.

#ifndef TESSERA_TILE_CONSTANTS_HPP
#define TESSERA_TILE_CONSTANTS_HPP

#include <arch/gc_tile_defines.h>

#define TMEM_ELEMSIZE   0x4000 // In bytes.
#define NUM_STRIDE_BITS 10

#endif
