// The layouts of vertex state that the target has. Sources test only whether
// these are defined.

#ifndef TESSERA_AVAILABLE_VTYPES_H
#define TESSERA_AVAILABLE_VTYPES_H

#define VECTOR_AVAIL_SHORT_SPAN    1
#define VECTOR_AVAIL_SCALED_PTR128 1

// These cannot reach all of a later tile's memory.
#if __IPU_ARCH_VERSION__ == 1
#define VECTOR_AVAIL_SCALED_PTR32 1
#define VECTOR_AVAIL_SCALED_PTR64 1
#define VECTORLIST_AVAIL_DELTAN   1
#endif

#endif
