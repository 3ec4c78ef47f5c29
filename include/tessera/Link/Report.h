//===- Report.h - The memory and stack report, as one page ----------------===//
//
// The page holds its script, its style and its data. A chip's tiles mostly
// share their sections and entries, so each of those is stored once.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_REPORT_H
#define TESSERA_LINK_REPORT_H

#include "tessera/Link/Tiles.h"
#include "tessera/Link/Usage.h"

namespace tessera {

class Report {
public:
  /// What the report needs of one tile. It refers to the Linker and the plan.
  struct Page {
    /// Safe on any thread.
    explicit Page(const LinkedTile &Tile);

    const Inputs *In;
    ArrayRef<AddressRange> Reserved;
    Layout Memory;
    MemoryUsage Usage;
    std::vector<StringRef> Owners;
    std::vector<StackEntry> Entries;
  };

  /// \p Tiles is empty if the link is of one image.
  void add(const TileSet &Tiles, const Page &P);

  /// \p Diags are shown at the top. Any of \p AllTiles that was not added is
  /// shown as not linked.
  void print(const TileSet &AllTiles, const Diagnostics &Diags,
             raw_ostream &OS) const;

private:
  uint32_t internBlock(const Page &P, uint32_t Index);
  uint32_t internEntry(const StackEntry &Entry);
  uint32_t internName(StringRef Name);

  /// JSON values, each followed by a comma.
  std::string Chip, Names, Blocks, Entries, Pages;

  llvm::DenseMap<StringRef, uint32_t> NameIds;
  llvm::DenseMap<std::tuple<uint64_t, uint64_t, StringRef>, uint32_t> BlockIds;
  /// By name; tiles seldom disagree on an entry.
  llvm::DenseMap<StringRef, SmallVector<std::pair<StackEntry, uint32_t>, 1>>
      EntryIds;
  uint32_t NumEntries = 0;
};

} // namespace tessera

#endif
