//===- Stacks.h - The pass that sizes a tile's stacks ---------------------===//
//
// It runs before layout, and only if everything live is defined.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_STACKS_H
#define TESSERA_LINK_STACKS_H

#include "tessera/ABI/StackMetadata.h"
#include "tessera/Link/LiveSet.h"

namespace tessera {

struct StackOptions {
  std::optional<uint32_t> SupervisorStack; ///< Bytes to reserve.
  std::optional<uint32_t> WorkerStack;
  bool WarnAll = false;
};

struct StackUsage {
  /// Its sizes are what layout reserves. Its names point into the inputs or
  /// the cache.
  StackMetadata Metadata;
  /// For each of LiveSet::sections(), the group that it is placed with if it is
  /// code. A section that holds both kinds counts as the supervisor's.
  std::vector<Context> Contexts;
};

/// What the pass learns that holds for every tile. Threads share one.
class StackCache {
public:
  explicit StackCache(const Inputs &In);
  ~StackCache();

  struct Impl;
  Impl &impl() { return *Parts; }

private:
  std::unique_ptr<Impl> Parts;
};

/// Tiles that have the same fault must report it in the same words, so that it
/// is printed once for all of them.
StackUsage verifyStacks(const Inputs &In, const Resolution &Symbols,
                        const LiveSet &Live, const StackOptions &Options,
                        StackCache &Cache, Diagnostics &Diags);

} // namespace tessera

#endif
