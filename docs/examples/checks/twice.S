// Should double some floats, but has two mistakes for tile-run's checks to find.

FN_WORKER_ENTRY_POINT twice
  ld32      $m0, $mvertex_base, 0
  ld32      $m1, $mvertex_base, 1     // brnzdec needs the count less one.
1:
  ld32      $a0, $m0, 0
  f32mul    $a0, $a0, $a1             // Nothing has put 2.0 in $a1.
  st32step  $a0, $mzero, $m0+=, 1
  brnzdec   $m1, 1b
  exitz     $mzero
FN_SIZE twice

  .data
  .balign 4
values:
  .float 1, 2, 3
  .size values, . - values
state:
  .long values, 3
  .size state, . - state
