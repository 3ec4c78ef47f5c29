//===- HugePages.h - A heap that is quick to fault in ---------------------===//

#ifndef TESSERA_TOOLS_DRIVER_HUGEPAGES_H
#define TESSERA_TOOLS_DRIVER_HUGEPAGES_H

#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

namespace tessera {

/// Asks for the next 14 MiB of the heap in huge pages. Faulting in small ones
/// is a fifth of the time of a run that takes a few milliseconds.
inline void useHugePages() {
  constexpr size_t HugePage = 2 << 20, Room = 8 * HugePage;
  char *End = static_cast<char *>(sbrk(0));
  const size_t Gap = llvm::offsetToAlignedAddr(End, llvm::Align(HugePage));
  // The first block makes the heap grow, and the second, never touched, moves
  // its top to the boundary of a huge page.
  mallopt(M_TOP_PAD, Room);
  llvm::BuryPointer(malloc(mallinfo2().keepcost));
  madvise(End + Gap, Room - HugePage, MADV_HUGEPAGE);
  llvm::BuryPointer(malloc(Gap));
}

} // namespace tessera

#endif
