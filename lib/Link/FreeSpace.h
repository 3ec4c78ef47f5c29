//===- FreeSpace.h - The addresses that are not yet taken -----------------===//

#ifndef TESSERA_LIB_LINK_FREESPACE_H
#define TESSERA_LIB_LINK_FREESPACE_H

#include "tessera/Support/LLVM.h"
#include "llvm/Support/MathExtras.h"

namespace tessera {

/// Its last range has no end, so that there is always a place, if only one
/// that is past the limit.
class FreeSpace {
public:
  FreeSpace(uint64_t Begin, uint64_t Limit)
      : Ranges{{Begin, UINT64_MAX}}, Limit(Limit) {}

  struct Spot {
    uint64_t Address;
    uint64_t Padding; ///< The free bytes just before it.
  };

  /// The lowest place from \p Floor up.
  Spot find(uint64_t Size, uint64_t Alignment, uint64_t Floor) const {
    // Once past the limit, there is nothing to gain by searching.
    for (const Range &R : ArrayRef(Ranges).take_back(
             Ranges.back().Begin > Limit ? 1 : Ranges.size())) {
      const uint64_t Begin = std::max(R.Begin, Floor);
      const uint64_t Address = llvm::alignToPowerOf2(Begin, Alignment);
      if (Address + Size <= R.End)
        return {Address, Address - Begin};
    }
    llvm_unreachable("the last range has no end");
  }

  /// Takes a place that find gave. A little padding goes with it, or it would
  /// slow every later search.
  void take(Spot S, uint64_t Size) {
    constexpr uint64_t SmallestHole = 64;
    const bool KeepsHole = S.Padding >= SmallestHole && S.Address < Limit;
    remove(S.Address - (KeepsHole ? 0 : S.Padding), S.Address + Size);
  }

  /// Keeps everything out of a range, as far as the limit.
  void exclude(uint64_t Begin, uint64_t End) {
    remove(Begin, std::min(End, Limit));
  }

private:
  struct Range {
    uint64_t Begin, End;
  };

  void remove(uint64_t Begin, uint64_t End) {
    if (Begin >= End)
      return;
    auto *It = llvm::partition_point(
        Ranges, [&](const Range &R) { return R.End <= Begin; });
    if (It->Begin < Begin) {
      It = Ranges.insert(It, {It->Begin, Begin}) + 1;
      It->Begin = Begin;
    }
    It = Ranges.erase(It, std::find_if(It, Ranges.end(), [&](const Range &R) {
                        return R.End > End;
                      }));
    It->Begin = std::max(It->Begin, End);
  }

  SmallVector<Range> Ranges;
  uint64_t Limit;
};

} // namespace tessera

#endif
