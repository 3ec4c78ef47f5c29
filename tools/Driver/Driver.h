//===- Driver.h - What every tool's main does -----------------------------===//
//
// Process-wide set-up, response files, `--help` and `--version`, and printing
// the diagnostics. A tool includes Driver/Options.h for its option table.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TOOLS_DRIVER_DRIVER_H
#define TESSERA_TOOLS_DRIVER_DRIVER_H

#include "tessera/Support/Diagnostics.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"

namespace tessera {

using llvm::opt::InputArgList;

struct Tool {
  const char *Name;
  const char *Usage; ///< What follows the name in `--help`.
  const char *Summary;
  /// Does the work. The exit status is 1 if it reports an error.
  void (*Run)(const InputArgList &Args, Diagnostics &Diags);
};

int toolMain(int Argc, char **Argv, const Tool &T,
             const llvm::opt::OptTable &Options);

/// The last value of an option that takes a decimal or 0x number up to \p Max.
/// Empty if the option is absent, or is wrong and has been reported.
std::optional<uint64_t> numberOption(const InputArgList &Args,
                                     llvm::opt::OptSpecifier Id,
                                     Diagnostics &Diags,
                                     uint64_t Max = UINT32_MAX);

} // namespace tessera

#endif
