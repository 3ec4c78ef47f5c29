// result = left OP right, for the operation and data type that the state names.
#include "Elementwise.h" // tile-defs Elementwise.hpp -o Elementwise.h

#define OPERATION m0
#define TYPE      m1
#define WORDS     m2
#define LEFT      m3
#define RIGHT     m4
#define RESULT    m5
#define MATCH     m6

// Does the work with INSTRUCTION and exits, if the state asks for this case.
.macro CASE WHICH OF INSTRUCTION
  cmpeq $MATCH, $OPERATION, \WHICH
  brz $MATCH, 3f
  cmpeq $MATCH, $TYPE, \OF
  brz $MATCH, 3f
  bri 2f
1:
  ld32step $a0, $mzero, $LEFT+=, 1
  ld32step $a1, $mzero, $RIGHT+=, 1
  \INSTRUCTION $a0, $a0, $a1
  st32step $a0, $mzero, $RESULT+=, 1
2:
  brnzdec $WORDS, 1b
  exitz $mzero
3:
.endm

.macro CASES OF PREFIX
  CASE Operation_Add      \OF \PREFIX\()add
  CASE Operation_Subtract \OF \PREFIX\()sub
  CASE Operation_Multiply \OF \PREFIX\()mul
  CASE Operation_Maximum  \OF \PREFIX\()max
.endm

FN_WORKER_ENTRY_POINT __runCodelet_Elementwise
  ldz8 $OPERATION, $mvertex_base, State_operation
  ldz8 $TYPE, $mvertex_base, State_type
  ldz16 $WORDS, $mvertex_base, State_words / 2
  ld32 $LEFT, $mvertex_base, State_left / 4
  ld32 $RIGHT, $mvertex_base, State_right / 4
  ld32 $RESULT, $mvertex_base, State_result / 4
  CASES DataType_Float f32
  CASES DataType_Half f16v2
  exitnz $mzero // No case applies: fail.
FN_SIZE __runCodelet_Elementwise

.data
.globl state
.balign alignof_State
state:  .byte Operation_Multiply, DataType_Float
        .short 4
        .long left, right, result
left:   .float 1, 2, 3, 4
right:  .float 0.5, -1, 10, 4
result: .space 4 * 4
