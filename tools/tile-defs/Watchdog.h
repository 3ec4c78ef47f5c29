//===- Watchdog.h - The last bound on what a header may cost --------------===//
//
// C++ can take unbounded time and memory in more ways than clang lets us count.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TOOLS_TILE_DEFS_WATCHDOG_H
#define TESSERA_TOOLS_TILE_DEFS_WATCHDOG_H

#include "tessera/Support/LLVM.h"

namespace tessera {

/// While it lives, ends the process with an error about \p Header if a thread
/// takes too long, or all of them too much memory.
class Watchdog {
public:
  explicit Watchdog(StringRef Header);
  Watchdog(const Watchdog &) = delete;
  Watchdog &operator=(const Watchdog &) = delete;
  ~Watchdog();
};

} // namespace tessera

#endif
