//===- Linker.h - From objects to tile images, in memory ------------------===//
//
// For one image, call linkImage. For many, read the Inputs once, make a Linker,
// and call its link from as many threads as you like.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_LINKER_H
#define TESSERA_LINK_LINKER_H

#include "tessera/Link/Layout.h"

namespace tessera {

/// What the passes made of one tile. It refers to the Linker and the TileSpec.
struct LinkedTile {
  const Inputs &In;
  const LinkOptions &Options;
  Resolution Symbols;
  LiveSet Live;
  StackUsage Stacks;
  Layout Memory;
  /// Empty if the tile does not fit, or a relocation is out of range.
  std::optional<std::string> Image;

  /// The address or value of \p D, which if in a section is in a live one.
  int64_t valueOf(const Definition &D) const;
};

class Linker {
public:
  /// Reports what would be wrong in any tile. Link none after an error.
  Linker(const Inputs &In, LinkOptions Options, Diagnostics &Diags);

  /// Empty if an error came before layout. \p Diags must have no error yet.
  std::optional<LinkedTile> link(const TileSpec &Tile,
                                 Diagnostics &Diags) const;

private:
  const Inputs &In;
  LinkOptions Options; ///< With its reserved ranges in order.
  Resolution Shared;
  mutable StackCache Cache;
};

/// Links objects and archives into the bytes of one image. Empty after errors.
std::optional<std::string> linkImage(ArrayRef<llvm::MemoryBufferRef> Objects,
                                     const LinkOptions &Options,
                                     Diagnostics &Diags);

} // namespace tessera

#endif
