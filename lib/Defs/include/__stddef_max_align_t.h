/* Part of <stddef.h> for tile-defs. Unlike clang's, it measures nothing until
 * it is used, which spares most headers a reading for each disputed alignment. */
#pragma once

typedef struct {
  long long __integer;
  long double __floating;
} max_align_t;
