//===- InOrder.h - Jobs on several threads, with their output in order ----===//

#ifndef TESSERA_TOOLS_TILE_OBJDUMP_INORDER_H
#define TESSERA_TOOLS_TILE_OBJDUMP_INORDER_H

#include "tessera/Support/Diagnostics.h"

namespace tessera {

/// Like parallelFor, but \p OS and \p Diags get what they would from one
/// thread. A job that is far ahead waits, so memory does not grow with output.
void printInOrder(size_t Count, unsigned Threads, raw_ostream &OS,
                  Diagnostics &Diags,
                  function_ref<void(size_t, raw_ostream &, Diagnostics &)> Job);

} // namespace tessera

#endif
