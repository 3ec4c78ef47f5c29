// DEF_STACK_USAGE, DEF_STACK_SIZE_OWN and DEF_FUNC_CALL_PTRS are part of the
// assembler, and need no definition here.

#ifndef TESSERA_STACK_SIZE_DEFS_HPP
#define TESSERA_STACK_SIZE_DEFS_HPP

// The flags of a section of worker code: "ax", and bit 30.
#ifndef FUNCTION_IS_WORKER
#define FUNCTION_IS_WORKER "0x40000006"
#endif

#endif
