//===- Tiles.h - Linking many tiles in one run ----------------------------===//

#ifndef TESSERA_LINK_TILES_H
#define TESSERA_LINK_TILES_H

#include "tessera/Link/Linker.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tessera {

/// Tile numbers, as ranges that include both ends.
class TileSet {
public:
  void add(uint32_t First, uint32_t Last) { Ranges.emplace_back(First, Last); }
  void add(const TileSet &Other) { append_range(Ranges, Other.Ranges); }
  /// Puts the ranges in order, and joins those that meet.
  void normalize();

  bool empty() const { return Ranges.empty(); }
  size_t size() const;
  template <typename Fn> void forEach(Fn Visit) const {
    for (const auto &[First, Last] : Ranges)
      for (uint32_t Tile = First; Tile <= Last; ++Tile)
        Visit(Tile);
  }

  /// `0-735,1471`, as in a tiles file.
  std::string str() const;
  /// `tiles 0-735 and 1471`.
  std::string describe() const;

private:
  SmallVector<std::pair<uint32_t, uint32_t>, 1> Ranges;
};

/// Tiles with equal contents, which are linked once.
struct TileGroup {
  TileSet Tiles;
  std::vector<uint32_t> Codelets; ///< Indices into TilePlan::Codelets.
  std::vector<uint32_t> Objects;  ///< Indices into TilePlan::Objects.
  std::vector<Assignment> Assignments;
};

/// What a tiles file says.
struct TilePlan {
  std::vector<std::string> Codelets;
  std::vector<std::string> Objects; ///< Paths; the per-tile inputs.
  std::vector<TileGroup> Groups;

  /// \p File is untrusted. Paths in it start from the folder of its name.
  static std::optional<TilePlan> parse(const llvm::MemoryBuffer &File,
                                       Diagnostics &Diags);
};

/// Is given each tile that reached layout, on any thread. What it returns is
/// called later, once the tile is gone: one at a time, in the plan's order.
using TileHandler = function_ref<llvm::unique_function<void()>(
    const TileGroup &, LinkedTile &, Diagnostics &)>;

/// Links every group of \p Plan, holding only a few at a time. Reports each
/// fault once, with the tiles that it affects. \p Progress gets the number of
/// tiles done.
void linkTiles(const Linker &Link, const TilePlan &Plan, unsigned Threads,
               TileHandler Handle, function_ref<void(size_t)> Progress,
               Diagnostics &Diags);

} // namespace tessera

#endif
