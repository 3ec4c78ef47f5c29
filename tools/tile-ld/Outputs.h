//===- Outputs.h - Linking into the files that were asked for -------------===//

#ifndef TESSERA_TOOLS_TILE_LD_OUTPUTS_H
#define TESSERA_TOOLS_TILE_LD_OUTPUTS_H

#include "tessera/Link/Tiles.h"
#include "llvm/Support/GlobPattern.h"

namespace tessera {

/// An empty path is an output that is not wanted.
struct OutputRequest {
  std::string Image; ///< With HasTiles, an archive of them.
  std::string Folder;
  std::string Map;
  std::string StackJSON;
  std::string Report;
  std::vector<llvm::GlobPattern> WhyLive;
  bool PrintMemoryUsage = false;
  bool HasTiles = false;
  StringRef Extension = ".elf";
};

/// The map and the report are written if any tile reaches layout. The rest is
/// written only if the whole link succeeds.
void linkToOutputs(const Linker &Link, const TilePlan &Plan,
                   const OutputRequest &Request,
                   ArrayRef<std::string> InputPaths, unsigned Threads,
                   Diagnostics &Diags);

} // namespace tessera

#endif
