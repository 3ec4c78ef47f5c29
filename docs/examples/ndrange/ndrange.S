// The six workers take the groups of a range in turn. For each item they store
//   global id = group size * group id + local id + offset.
#include "Range.h" // tile-defs Range.hpp -o Range.h

#define GROUP_X m0
#define GROUP_Y m1
#define GROUP_Z m2
#define LOCAL_X m3
#define LOCAL_Y m4
#define LOCAL_Z m5
#define WAIT    m6 // Groups to pass over before this worker's next.
#define IDS     m7
#define VALUE   m8
#define FIELD   m9

#define WORKERS 6
#define LOAD(reg, field, axis) ld32 $reg, $mvertex_base, Range_##field / 4 + axis

// for (ID = 0; ID < size; ++ID), with the size at word SIZE of the state.
.macro FOR ID SIZE
  setzi $\ID, 0
.Lfor_\ID:
  ld32 $FIELD, $mvertex_base, \SIZE
  cmpult $FIELD, $\ID, $FIELD
  brz $FIELD, .Lend_\ID
.endm
.macro END_FOR ID
  add $\ID, $\ID, 1
  bri .Lfor_\ID
.Lend_\ID:
.endm

.macro STORE_GLOBAL_ID AXIS GROUP LOCAL
  LOAD(FIELD, groupSize, \AXIS)
  mul $VALUE, $FIELD, $\GROUP
  add $VALUE, $VALUE, $\LOCAL
  LOAD(FIELD, offset, \AXIS)
  add $VALUE, $VALUE, $FIELD
  st32step $VALUE, $mzero, $IDS+=, 1
.endm

FN_WORKER_ENTRY_POINT cover_range
  get $WAIT, $WSR
  and $WAIT, $WAIT, 7 // The worker's number.
  LOAD(IDS, ids, 0)
  FOR GROUP_Z (Range_numGroups / 4 + 2)
  FOR GROUP_Y (Range_numGroups / 4 + 1)
  FOR GROUP_X (Range_numGroups / 4)
    brnzdec $WAIT, .Lpass
    FOR LOCAL_Z (Range_groupSize / 4 + 2)
    FOR LOCAL_Y (Range_groupSize / 4 + 1)
    FOR LOCAL_X (Range_groupSize / 4)
      STORE_GLOBAL_ID 0 GROUP_X LOCAL_X
      STORE_GLOBAL_ID 1 GROUP_Y LOCAL_Y
      STORE_GLOBAL_ID 2 GROUP_Z LOCAL_Z
    END_FOR LOCAL_X
    END_FOR LOCAL_Y
    END_FOR LOCAL_Z
    setzi $WAIT, WORKERS - 1
    bri .Lnext_group
.Lpass:
    setzi $VALUE, 3 * 4
    .irp axis, 0, 1, 2
      LOAD(FIELD, groupSize, \axis)
      mul $VALUE, $VALUE, $FIELD
    .endr
    add $IDS, $IDS, $VALUE
.Lnext_group:
  END_FOR GROUP_X
  END_FOR GROUP_Y
  END_FOR GROUP_Z
  exitz $mzero
FN_SIZE cover_range

FN_SUPERVISOR_ENTRY_POINT __runCodelet_Range
  setzi $m1, cover_range
  runall $m1, $m0, 0
  sync 2 // Wait for the workers.
  br $lr
FN_SIZE __runCodelet_Range

// 2 x 2 x 2 groups of 3 x 1 x 2 items.
.data
.globl state
.balign alignof_Range
state: .long 2, 2, 2,  3, 1, 2,  100, 200, 300,  ids
ids:   .space 48 * 3 * 4
