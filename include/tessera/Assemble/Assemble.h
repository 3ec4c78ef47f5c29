//===- Assemble.h - A source to an object ---------------------------------===//

#ifndef TESSERA_ASSEMBLE_ASSEMBLE_H
#define TESSERA_ASSEMBLE_ASSEMBLE_H

#include "tessera/Preprocess/Preprocess.h"
#include "tessera/Target/Assembler.h"

namespace tessera {

struct AssembleOptions : AsmOptions {
  std::vector<Predefinition> Predefinitions;
  /// By default, any source is preprocessed unless its name ends in `.s`.
  std::optional<bool> Preprocess;
};

// Each result is empty if there was an error, and is safe to make on any
// thread.
// \p Source must end in a NUL, and its name should be its path.

std::optional<Assembled> assemble(llvm::MemoryBufferRef Source,
                                  const AssembleOptions &Options,
                                  Diagnostics &Diags);

/// Gives the text that would be assembled, instead of an object.
std::optional<Assembled> preprocessOnly(llvm::MemoryBufferRef Source,
                                        const AssembleOptions &Options,
                                        bool LineMarkers, Diagnostics &Diags);

} // namespace tessera

#endif
