//===- Assembler.h - Preprocessed text to an object -----------------------===//

#ifndef TESSERA_TARGET_ASSEMBLER_H
#define TESSERA_TARGET_ASSEMBLER_H

#include "tessera/ABI/Arch.h"
#include "tessera/Support/SourceMap.h"
#include "tessera/Support/Warnings.h"

namespace tessera {

struct AsmOptions {
  Arch Target = DefaultArch;
  /// The context until the first `.worker` or `.supervisor`.
  Context Start = Context::Worker;
  WarningOptions Warnings;
  /// Where `.include` and `.incbin` look, after the working folder.
  std::vector<std::string> IncludeDirs;
  /// Write DWARF line tables, in which the working folder is CompilationDir.
  bool DebugLines = false;
  std::string CompilationDir;
  /// Prefixes of paths, and what to write in their place.
  std::vector<std::pair<std::string, std::string>> PrefixMap;
};

struct Assembled {
  SmallVector<char, 0> Bytes;
  /// The other files that were read, each once.
  std::vector<std::string> Dependencies;

  StringRef contents() const { return {Bytes.data(), Bytes.size()}; }
};

/// Empty if there was an error.
///
/// Macros nest at most as deep as LLVM's process-wide option
/// `asm-macro-max-nesting-depth` allows, which by default is 20.
std::optional<Assembled>
assembleText(SourceMap &Source, const AsmOptions &Options, Diagnostics &Diags);

} // namespace tessera

#endif
