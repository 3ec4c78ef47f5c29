//===- Listings.h - The linker's text outputs -----------------------------===//

#ifndef TESSERA_LINK_LISTINGS_H
#define TESSERA_LINK_LISTINGS_H

#include "tessera/Link/Linker.h"
#include "llvm/Support/GlobPattern.h"

namespace tessera {

/// `-Map`: each section of the image, the inputs in it, and their symbols.
void printMap(const LinkedTile &Tile, raw_ostream &OS);

/// `--print-memory-usage`.
void printMemoryUsage(const LinkedTile &Tile, raw_ostream &OS);

/// `--why-live`: the chain from a root to each live symbol that matches.
void printWhyLive(const LinkedTile &Tile, ArrayRef<llvm::GlobPattern> Patterns,
                  raw_ostream &OS);

} // namespace tessera

#endif
