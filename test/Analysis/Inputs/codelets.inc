// Entries with no declaration, each in a section of its own.

.macro FUNCTION name
  .section .text.\name, "ax"
  .globl \name
  .type \name, @function
  .balign 8
\name:
.endm

.macro SUPERVISOR name
  .supervisor
  FUNCTION __runCodelet_\name
.endm

.macro WORKER name
  .worker
  FUNCTION __runCodelet_\name
.endm

// A function that takes so many bytes.
.macro LEAF name bytes link=$lr
  FUNCTION \name
  add $sp, $sp, -\bytes
  add $sp, $sp, \bytes
  br \link
.endm

// A worker that takes so many bytes.
.macro TASK name bytes
  .worker
  FUNCTION \name
  add $m0, $mworker_base, -\bytes
  st32 $m1, $m0, 0
  exitz $mzero
  .supervisor
.endm

.macro PUSH bytes
  add $sp, $sp, -\bytes
  st32 $lr, $sp, 0
.endm

.macro RETURN bytes
  ld32 $lr, $sp, 0
  add $sp, $sp, \bytes
  br $lr
.endm
