//===- TileMemory.h - The bytes of one tile -------------------------------===//

#ifndef TESSERA_RUN_TILEMEMORY_H
#define TESSERA_RUN_TILEMEMORY_H

#include "tessera/Run/Program.h"
#include "llvm/Support/MemAlloc.h"
#include <memory>

namespace tessera {

/// Indexed by tile address. Pages that a run never touches cost nothing.
class TileMemory {
public:
  /// Holds the image's segments, and zeros elsewhere.
  explicit TileMemory(const Program &P)
      : Bytes(static_cast<uint8_t *>(llvm::safe_calloc(P.memory().End, 1)),
              std::free) {
    for (const Segment &S : P.image().segments())
      llvm::copy(S.Data, at(S.Address));
  }

  uint8_t *at(uint32_t Address) { return Bytes.get() + Address; }
  MutableArrayRef<uint8_t> at(AddressRange Range) {
    return {at(Range.Begin), Range.size()};
  }

private:
  std::unique_ptr<uint8_t, void (*)(void *)> Bytes;
};

} // namespace tessera

#endif
