//===- Report.h - The memory and stack report, as one page ----------------===//
//
// The page holds its script, its style and its data. A chip's tiles mostly
// share their sections and entries, so each of those is stored once.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_REPORT_H
#define TESSERA_LINK_REPORT_H

#include "tessera/Link/Tiles.h"
#include "llvm/ADT/StringMap.h"

namespace tessera {

class Report {
public:
  /// One tile, in JSON that does not depend on any other.
  struct Page {
    std::string Memory;
 uint64_t Used[2];
    /// What each block is, and its address.
    std::vector<std::pair<std::string, uint64_t>> Blocks;
    std::vector<std::string> Entries;
  };

  /// Safe on any thread.
  static Page describe(const LinkedTile &Tile);

  /// \p Tiles is empty if the link is of one image.
  void add(const TileSet &Tiles, const Page &P);

  /// \p Diags are shown at the top.
  std::string toHTML(const Diagnostics &Diags) const;

private:
  size_t intern(StringRef JSON);

  llvm::StringMap<size_t> RecordIds;
  std::string Records, Pages;
};

} // namespace tessera

#endif
