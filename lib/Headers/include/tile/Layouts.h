/* tile/Layouts.h - Where an element lies in a plain or blocked tensor.
 *
 * LAYOUT_OFFSET_<layout>(indices..., sizes...) counts elements, not bytes. It
 * is one parenthesised expression, for assembly, #if, C and C++.
 *
 * A layout's name lists its axes, slowest first. A capital is an axis that is
 * cut into blocks, and `16c` is the place inside a block of 16 channels. A
 * blocked axis is rounded up to whole blocks.
 */

#ifndef TILE_LAYOUTS_H
#define TILE_LAYOUTS_H

/* clang-format off */

/* The one rule: an offset is built from the slowest axis inwards, each axis
 * multiplying the offset `at` so far by its size and adding its index. A blocked
 * axis takes part twice, as the block that holds `i` and as a lane of it. */
#define LAYOUT_AXIS(at, i, size) ((at) * (size) + (i))
#define LAYOUT_BLOCK(at, i, size, block) \
  LAYOUT_AXIS(at, (i) / (block), ((size) + (block) - 1) / (block))
#define LAYOUT_LANE(at, i, block) LAYOUT_AXIS(at, (i) % (block), block)

#define LAYOUT_DHW(at, d, h, w, D, H, W) \
  LAYOUT_AXIS(LAYOUT_AXIS(LAYOUT_AXIS(at, d, D), h, H), w, W)

/* Activations, in blocks of `bn` samples and `bc` channels. */
#define LAYOUT_NC(bn, bc, n, c, d, h, w, C, D, H, W) \
  LAYOUT_LANE(LAYOUT_LANE( \
      LAYOUT_DHW(LAYOUT_BLOCK((n) / (bn), c, C, bc), d, h, w, D, H, W), n, bn), c, bc)

#define LAYOUT_OFFSET_ncdhw(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(1, 1, n, c, d, h, w, C, D, H, W)
#define LAYOUT_OFFSET_ndhwc(n, c, d, h, w, C, D, H, W) \
  LAYOUT_AXIS(LAYOUT_DHW(n, d, h, w, D, H, W), c, C)
#define LAYOUT_OFFSET_nCdhw16c(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(1, 16, n, c, d, h, w, C, D, H, W)
#define LAYOUT_OFFSET_nCdhw32c(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(1, 32, n, c, d, h, w, C, D, H, W)
#define LAYOUT_OFFSET_NCdhw16n16c(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(16, 16, n, c, d, h, w, C, D, H, W)
#define LAYOUT_OFFSET_NCdhw32n16c(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(32, 16, n, c, d, h, w, C, D, H, W)
#define LAYOUT_OFFSET_NCdhw32n32c(n, c, d, h, w, C, D, H, W) \
  LAYOUT_NC(32, 32, n, c, d, h, w, C, D, H, W)

/* Weights of group g, output channel o and input channel i. */
#define LAYOUT_OFFSET_gOdhwi16o(g, o, i, d, h, w, O, I, D, H, W) \
  LAYOUT_LANE(LAYOUT_AXIS( \
      LAYOUT_DHW(LAYOUT_BLOCK(g, o, O, 16), d, h, w, D, H, W), i, I), o, 16)
#define LAYOUT_OFFSET_gOIdhw16i16o(g, o, i, d, h, w, O, I, D, H, W) \
  LAYOUT_LANE(LAYOUT_LANE(LAYOUT_DHW( \
      LAYOUT_BLOCK(LAYOUT_BLOCK(g, o, O, 16), i, I, 16), d, h, w, D, H, W), i, 16), o, 16)
#define LAYOUT_OFFSET_gIOdhw16i16o(g, o, i, d, h, w, O, I, D, H, W) \
  LAYOUT_LANE(LAYOUT_LANE(LAYOUT_DHW( \
      LAYOUT_BLOCK(LAYOUT_BLOCK(g, i, I, 16), o, O, 16), d, h, w, D, H, W), i, 16), o, 16)

/* clang-format on */

#endif
