//===- Usage.h - Where a tile's memory went -------------------------------===//

#ifndef TESSERA_LINK_USAGE_H
#define TESSERA_LINK_USAGE_H

#include "tessera/Link/Linker.h"
#include <array>

namespace tessera {

struct MemoryUsage {
  struct Region {
    uint64_t Used = 0; ///< With padding, and with what overflows.
    uint64_t Size = 0; ///< Less what the loader and `--reserve` keep.
  };
  std::array<Region, 2> Regions;
  uint64_t Code = 0, Data = 0, Stacks = 0;
  uint64_t Padding = 0; ///< Between the blocks of a section of the image.
  uint64_t Folded = 0;  ///< What equal strings, constants and code saved.
};

MemoryUsage measureUsage(const LinkedTile &Tile);

/// For each block, the codelet, entry or `main` that is in it or that alone
/// reaches it. Empty for one that several reach, or none.
std::vector<StringRef> findOwners(const LinkedTile &Tile);

} // namespace tessera

#endif
