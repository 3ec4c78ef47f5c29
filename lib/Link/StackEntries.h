//===- StackEntries.h - Where a tile's contexts start, and their proofs ---===//

#ifndef TESSERA_LIB_LINK_STACKENTRIES_H
#define TESSERA_LIB_LINK_STACKENTRIES_H

#include "StackCache.h"

namespace tessera {

struct ProvedEntry {
  enum Kind : uint8_t { ImageEntry, Main, Codelet, Worker };

  StringRef Name;
  Kind Is;
  ProofRef Shared;
  bool IsLaunched = false; ///< It is a codelet, and a supervisor launches it.

  const StackProof &proof() const { return Shared->Proof; }
  Place place() const { return Shared->From.At; }
  Context context() const { return Shared->From.RunsIn; }
};

struct TileEntries {
  /// A worker is listed again for each vertex state that changes its proof.
  std::vector<ProvedEntry> Proved;

  /// A `run` or `runall` whose worker is not known.
  struct BlindLaunch {
    Place Site;
    StringRef Entry; ///< One that reaches it, if any is seen to.
  };
  std::vector<BlindLaunch> Blind;
  bool StartsAtAddress = false; ///< So the image's entry cannot be followed.
};

TileEntries findEntries(StackCache::Impl &Cache, const Resolution &Symbols,
                        const LiveSet &Live, Diagnostics &Diags);

/// Reports an obstacle or a fault, with the source lines along its chain.
void reportFinding(StackCache::Impl &Cache, const ProvedEntry &Entry,
                   const Finding &F, Diagnostics &Diags);
void reportBlindLaunch(StackCache::Impl &Cache,
                       const TileEntries::BlindLaunch &Launch,
                       Diagnostics &Diags);
void reportTooLittle(StackCache::Impl &Cache, const ProvedEntry &Entry,
                     uint32_t Need, uint32_t Reserved, Diagnostics &Diags);

/// The warnings of `-Wall`.
void reportSloppiness(StackCache::Impl &Cache, ArrayRef<ProvedEntry> Entries,
                      Diagnostics &Diags);

constexpr StringRef stackOption(Context C) {
  return C == Context::Worker ? "--worker-stack" : "--supervisor-stack";
}

} // namespace tessera

#endif
