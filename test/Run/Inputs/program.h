// Shorthands for small test programs.

#include "poplar/TileConstants.hpp"

// A jump that the linker cannot follow, so that it lets through what comes next.
.macro OPAQUE
  setzi $m0, .Lopaque\@
  put $DBG_DATA, $m0
  get $m0, $DBG_DATA
  br $m0
.Lopaque\@:
.endm

// What follows is the supervisor's `main`.
.macro MAIN
  FN_SUPERVISOR_ENTRY_POINT main 8 "" NONE
  OPAQUE
.endm

// What follows is run by worker 0, or by all six, with `data` as vertex state.
.macro WORKER count=1
  FN_SUPERVISOR_ENTRY_POINT main
  setzi $m0, worker
  setzi $m1, data
  .if \count == 1
    setzi $m2, TMEM_REGION0_BASE_ADDR
    sub $m1, $m1, $m2
    run $m0, $m1, 0
  .else
    runall $m0, $m1, 0
  .endif
  sync TEXCH_SYNCZONE_LOCAL
  br $lr
  FN_SIZE main
  FN_WORKER_ENTRY_POINT worker 8 "" NONE
  OPAQUE
.endm

.macro BUFFER name, bytes
  .pushsection .data
  .balign 8
  \name: .space \bytes
  .size \name, \bytes
  .popsection
.endm

BUFFER before, 16
BUFFER data, 32
BUFFER after, 16
