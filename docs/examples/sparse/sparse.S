// Multiplies a sparse matrix by a vector, walking the matrix's meta-information.
// Loads count their offset in elements, hence each `/ 2` and `/ 4`.
#include "Sparse.h" // tile-defs Sparse.hpp -o Sparse.h

#define META    m0
#define WEIGHTS m1
#define INPUT   m2
#define OUTPUT  m3
#define ROWS    m4
#define COLUMNS m5
#define ROW     m6
#define COLUMN  m7
#define SUM     a0
#define WEIGHT  a1
#define VALUE   a2

FN_WORKER_ENTRY_POINT __runCodelet_SparseMultiply
  ld32 $META, $mvertex_base, State_meta / 4
  ld32 $WEIGHTS, $mvertex_base, State_weights / 4
  ld32 $INPUT, $mvertex_base, State_input / 4
  ld32 $OUTPUT, $mvertex_base, State_output / 4
  ldz16 $ROWS, $META, Meta16_Header_numRows / 2
  add $META, $META, sizeof_Meta16_Header
  bri .Lnext_row

.Lrow:
  ldz16 $ROW, $META, Meta16_Row_outputIndex / 2
  ldz16 $COLUMNS, $META, Meta16_Row_numColumns / 2
  { add $META, $META, sizeof_Meta16_Row; zero $SUM }
  bri .Lnext_column

.Lcolumn:
  ldz16 $COLUMN, $META, Meta16_Column_inputIndex / 2
  ld32 $VALUE, $INPUT, $COLUMN
  ld32step $WEIGHT, $mzero, $WEIGHTS+=, 1
  { add $META, $META, sizeof_Meta16_Column; f32mul $VALUE, $VALUE, $WEIGHT }
  f32add $SUM, $SUM, $VALUE
.Lnext_column:
  brnzdec $COLUMNS, .Lcolumn

  st32 $SUM, $OUTPUT, $ROW
.Lnext_row:
  brnzdec $ROWS, .Lrow
  exitz $mzero
FN_SIZE __runCodelet_SparseMultiply

// Rows 0 and 3 of a 4 x 4 matrix: (2 0 0 1) and (0 0.5 0 0).
.data
.globl state
.balign alignof_State
state:   .long meta, weights, input, output
weights: .float 2, 1, 0.5
input:   .float 10, 20, 30, 40
output:  .space 4 * 4
meta:    .short 2,  0, 2, 0, 3,  3, 1, 1
