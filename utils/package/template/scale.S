// Scale<float>: multiplies each element by a factor, in place.
#include "ScaleState.h"

#define DATA   m0
#define COUNT  m1
#define FACTOR a0
#define VALUE  a1

FN_WORKER_ENTRY_POINT __runCodelet_Scale___float
  ld32 $DATA, $mvertex_base, ScaleState_data / 4
  ld32 $COUNT, $mvertex_base, ScaleState_count / 4
  ld32 $FACTOR, $mvertex_base, ScaleState_factor / 4
  bri 2f
1:
  ld32 $VALUE, $DATA, 0
  f32mul $VALUE, $VALUE, $FACTOR
  st32step $VALUE, $mzero, $DATA+=, 1
2:
  brnzdec $COUNT, 1b
  exitz $mzero
FN_SIZE __runCodelet_Scale___float
