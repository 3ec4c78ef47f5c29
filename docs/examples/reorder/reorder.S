// Reorders a tensor of 32-bit elements from ncdhw to nCdhw16c. Every stride
// comes from the layout macros, so no offset is worked out here.
#include <tile/Layouts.h>

#define N 2
#define C 20 // Rounded up to two blocks in the output.
#define D 2
#define H 3
#define W 2
#define FROM(n, c, w) LAYOUT_OFFSET_ncdhw(n, c, 0, 0, w, C, D, H, W)
#define TO(n, c, w) LAYOUT_OFFSET_nCdhw16c(n, c, 0, 0, w, C, D, H, W)

#define SOURCE m0
#define SAMPLE m1 // Where this sample begins in the output.
#define TARGET m2
#define COUNT  m3
#define PLACES m4

// Copies one channel. In both layouts d, h and w are adjacent, so one stride
// steps through all three.
.macro COPY_CHANNEL CHANNEL
  add $TARGET, $SAMPLE, 4 * TO(0, \CHANNEL, 0)
  rpt $PLACES, (2f - 1f) / 8 - 1
1:
  { ld32step $a0, $mzero, $SOURCE+=, FROM(0, 0, 1); fnop }
  { st32step $a0, $mzero, $TARGET+=, TO(0, 0, 1); fnop }
2:
.endm

FN_WORKER_ENTRY_POINT __runCodelet_Reorder 8
  ld32 $SOURCE, $mvertex_base, 0
  ld32 $SAMPLE, $mvertex_base, 1
  setzi $COUNT, N - 1
  setzi $PLACES, D * H * W
.Lsample:
.set channel, 0
.rept C
  COPY_CHANNEL channel
  .set channel, channel + 1
.endr
  add $SAMPLE, $SAMPLE, 4 * TO(1, 0, 0)
  brnzdec $COUNT, .Lsample
  exitz $mzero
FN_SIZE __runCodelet_Reorder

// The input counts up from 1. The offset of sample N is a tensor's size.
.data
.globl state
.balign 4
state: .long input, output
input:
.rept FROM(N, 0, 0)
  .long (. - input) / 4 + 1
.endr
output: .space 4 * TO(N, 0, 0)
