// A supervisor codelet that calls a helper and launches workers. It declares
// too little stack if DECLARED is less than 24.

#ifndef DECLARED
#define DECLARED NONE
#endif

FN_SUPERVISOR_ENTRY_POINT __runCodelet_Reduce 4 "" DECLARED
  add $sp, $sp, -8
  call $m6, launch
  add $sp, $sp, 8
  br $lr

FN_SUPERVISOR_ENTRY_POINT launch 4 "" NONE
  add $sp, $sp, -16
  st32 $m0, $sp, 0
  setzi $m1, sum
  runall $m1, $sp, 0
  sync 2
  add $sp, $sp, 16
  br $m6

FN_WORKER_ENTRY_POINT sum 4 "" NONE
  add $m0, $mworker_base, -8
  { st64 $a0:1, $m0, 0; f32add $a2, $a2, $a3 }
  exitz $mzero
