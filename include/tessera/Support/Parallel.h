//===- Parallel.h - Independent jobs on several threads -------------------===//

#ifndef TESSERA_SUPPORT_PARALLEL_H
#define TESSERA_SUPPORT_PARALLEL_H

#include "tessera/Support/LLVM.h"

namespace tessera {

/// Calls \p Job with each of 0 to \p Count - 1, on at most \p Threads threads,
/// the caller's included. 0 threads means one for each core.
void parallelFor(size_t Count, unsigned Threads,
                 function_ref<void(size_t)> Job);

} // namespace tessera

#endif
