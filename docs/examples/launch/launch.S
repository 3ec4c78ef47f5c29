// Six workers add up the squares of 1 to 48, and the supervisor checks the total.

#include "poplar/TileConstants.hpp"

#define SHARE 8                       // Numbers for each worker.
#define COUNT (SHARE * CTXT_WORKERS)

FN_SUPERVISOR_ENTRY_POINT main
  setzi   $m0, sum_squares
  setzi   $m1, numbers
  runall  $m0, $m1, SHARE             // Worker k's state is SHARE * k words on.
  sync    TEXCH_SYNCZONE_LOCAL        // Wait for all six.

  setzi   $m0, sums
  setzi   $m1, CTXT_WORKERS - 1
  zero    $m2
1:
  ld32    $m3, $m0, $m1
  add     $m2, $m2, $m3
  brnzdec $m1, 1b
  setzi   $m0, total
  st32    $m2, $m0, 0

  cmpeq   $m2, $m2, COUNT * (COUNT + 1) * (2 * COUNT + 1) / 6
  brnz    $m2, 2f
  trap    0                           // Fails the run.
2:
  br      $lr
FN_SIZE main

FN_WORKER_ENTRY_POINT sum_squares 8
  zero    $m0                         // An offset into this worker's numbers.
  // A bundle issues a main and an aux instruction together.
  { ld32step $a0, $mvertex_base, $m0+=, 1
    setzi    $a1, CSR_W_FP_CLR__ZAACC__MASK << CSR_W_FP_CLR__ZAACC__SHIFT }
  uput    $FP_CLR, $a1                // Zero the accumulators.

  // Square one number while loading the next. Looping costs no cycles.
  { rpt SHARE - 1, (2f - 1f) / 8 - 1
    fnop }
1:
  { ld32step $a0, $mvertex_base, $m0+=, 1
    f32mac   $a0, $a0 }
2:
  f32mac    $a0, $a0
  f32v2gina $a0:1, $azeros, 0         // Read the sum out.
  f32toui32 $a0, $a0

  get     $m0, $WSR
  and     $m0, $m0, CSR_W_WSR__CTXTID_M1__MASK
  setzi   $m1, sums
  st32    $a0, $m1, $m0
  exitz   $mzero
FN_SIZE sum_squares

  .data
  .balign 4
numbers:
  .float  1,  2,  3,  4,  5,  6,  7,  8
  .float  9, 10, 11, 12, 13, 14, 15, 16
  .float 17, 18, 19, 20, 21, 22, 23, 24
  .float 25, 26, 27, 28, 29, 30, 31, 32
  .float 33, 34, 35, 36, 37, 38, 39, 40
  .float 41, 42, 43, 44, 45, 46, 47, 48
  .size numbers, . - numbers

  .bss
  .balign 4
sums:
  .space 4 * CTXT_WORKERS
  .size sums, . - sums
total:
  .space 4
  .size total, . - total
