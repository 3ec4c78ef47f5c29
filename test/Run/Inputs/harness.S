// Runs each case of `cases` on a worker: loads its registers from the case, issues
// its instruction, and stores the registers back. every_form.py writes cases.inc.

#include "arch/gc_tile_defines.h"

// A case, in words.
#define M        0
#define A        12
#define ACC      20
#define RANDOM   52
#define TAS_BITS 56
#define STATUS   57
#define CONTROL  58
#define FORMATS  59
#define SCALE    60
#define DEBUG    61
#define CODE     62
#define WEIGHTS  63
#define CASE     64

// Stores or loads the accumulators, eight of one set and parity at a time.
.macro EACH_ACCUMULATOR action
  .set word, ACC
  .rept 2 * TFPU_NUM_AMP_SETS * 4
    \action word, ((word - ACC) / 8)
    .set word, word + 2
  .endr
.endm
.macro LOAD_ACCUMULATORS word, row
  ld64 $a0:1, $mvertex_base, (\word) / 2
  f32v2gina $azeros, $a0:1, \row
.endm
.macro STORE_ACCUMULATORS word, row
  f32v2gina $a0:1, $azeros, \row
  st64 $a0:1, $mvertex_base, (\word) / 2
.endm

.macro EACH_CSR action
  \action $PRNG_0_0, RANDOM
  \action $PRNG_0_1, (RANDOM + 1)
  \action $PRNG_1_0, (RANDOM + 2)
  \action $PRNG_1_1, (RANDOM + 3)
  \action $TAS, TAS_BITS
  \action $FP_STS, STATUS
  \action $FP_CTL, CONTROL
.endm
.macro LOAD_CSR csr, word
  ld32 $a0, $mvertex_base, \word
  uput \csr, $a0
.endm
.macro STORE_CSR csr, word
  uget $a0, \csr
  st32 $a0, $mvertex_base, \word
.endm

.macro EACH_REGISTER op
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    \op $a\n, $mvertex_base, A + \n
  .endr
  .irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    \op $m\n, $mvertex_base, M + \n
  .endr
.endm

  .text
  .supervisor
  .globl main
main:
  setzi $m0, cases
  setzi $m1, NUM_CASES - 1
  setzi $m2, worker
1:
  ld32 $m3, $m0, WEIGHTS
  put $CCCSLOAD, $m3
  .set index, 0
  .rept 32 * TFPU_NUM_AMP_SETS
    ld64putcs index
    .set index, index + 1
  .endr
  ld32 $m3, $m0, DEBUG
  put $DBG_DATA, $m3
#if __IPU_ARCH_VERSION__ == 21
  ld32 $m3, $m0, FORMATS
  put $FP_INFMT, $m3
  ld32 $m3, $m0, SCALE
  put $FP_ISCL, $m3
#endif
  setzi $m3, TMEM_REGION0_BASE_ADDR
  sub $m3, $m0, $m3
  run $m2, $m3, 0
  sync TEXCH_SYNCZONE_LOCAL
  get $m3, $DBG_DATA
  st32 $m3, $m0, DEBUG
  add $m0, $m0, 4 * CASE
  brnzdec $m1, 1b
  br $lr

  .worker
worker:
  EACH_ACCUMULATOR LOAD_ACCUMULATORS
  setzi $a0, 7
  uput $FP_CLR, $a0
  EACH_CSR LOAD_CSR
  EACH_REGISTER ld32
  ld32 $m11, $mvertex_base, CODE
  br $m11

done:
  EACH_REGISTER st32
  EACH_CSR STORE_CSR
  EACH_ACCUMULATOR STORE_ACCUMULATORS
  exitz $mzero

code:
#include "cases.inc"
  .size code, . - code

  .bss
  .balign 8
cases:
  .space 4 * CASE * NUM_CASES
  .size cases, . - cases

  .section .arena, "aw", @nobits
  .balign 8
arena:
  .space ARENA_BYTES
  .size arena, . - arena
