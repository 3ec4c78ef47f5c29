//===- Layout.h - Where everything in one tile goes -----------------------===//
//
// Addresses have 64 bits here because what does not fit is still placed, past
// the end of its region, so that the map can show it.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_LAYOUT_H
#define TESSERA_LINK_LAYOUT_H

#include "tessera/Link/Options.h"
#include <array>

namespace tessera {

/// In the order of placement.
enum class BlockKind : uint8_t {
  SupervisorCode,
  WorkerCode,
  Stack,
  ReadOnly,
  Data,
  Zeroed
};

/// A live section, or a stack.
struct Block {
  SectionId Section; ///< NoId for a stack.
  uint32_t Leader;   ///< The block that holds its bytes: itself, unless folded.
  uint32_t Alignment;
  BlockKind Kind;
  bool IsInterleaved = false;
  StringRef OutputName;
  uint64_t Size = 0;
  uint64_t Address = 0;
  uint32_t Output = 0; ///< An index into Layout::Outputs.

  bool isCode() const { return Kind <= BlockKind::WorkerCode; }
  bool hasBytes() const {
    return Kind != BlockKind::Stack && Kind != BlockKind::Zeroed;
  }
  uint64_t end() const { return Address + Size; }
};

/// A section of the image: blocks of one name with only padding between them.
struct OutputSection {
  StringRef Name;
  uint64_t Address, Size;
  uint32_t Alignment;
  uint32_t Flags;
  bool HasBytes;
  uint32_t First, Count; ///< Its part of Layout::Order.

  bool isCode() const { return Flags & llvm::ELF::SHF_EXECINSTR; }
};

struct Overflow {
  unsigned Region;
  uint64_t Bytes;
  uint32_t FirstBlock;
};

struct Layout {
  /// One for each of LiveSet::sections(), then the supervisor's stack, then the
  /// workers'.
  std::vector<Block> Blocks;
  /// The blocks that have a place of their own, by address.
  std::vector<uint32_t> Order;
  std::vector<OutputSection> Outputs;
  /// Where code, and then everything else, must end. A `--reserve` at the top
  /// of a region lowers its limit.
  std::array<uint32_t, 2> Limits{};
  SmallVector<Overflow, 2> Overflows;
  /// The part of region 0 that instruction fetch can touch, in whole elements.
  SmallVector<AddressRange, 2> Fetched;

  ArrayRef<uint32_t> blocksOf(const OutputSection &Out) const {
    return ArrayRef(Order).slice(Out.First, Out.Count);
  }
  StackAreas stacks() const;
};

} // namespace tessera

#endif
