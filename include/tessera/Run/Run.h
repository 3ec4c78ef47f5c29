//===- Run.h - Running an image on a simulated tile -----------------------===//

#ifndef TESSERA_RUN_RUN_H
#define TESSERA_RUN_RUN_H

#include "tessera/Run/TileMemory.h"
#include "tessera/Support/Diagnostics.h"
#include "tessera/Support/Limits.h"
#include "llvm/Support/raw_ostream.h"

namespace tessera {

struct RunOptions {
  /// A symbol or a C++ class name. If empty, the image's entry runs.
  std::string Codelet;
  std::string State;       ///< The symbol of the codelet's vertex state.
  bool AllWorkers = false; ///< A worker codelet runs on six workers, not one.

  uint64_t MaxSteps = limits::RunSteps;
  llvm::raw_fd_ostream *Trace = nullptr; ///< The run ends if writing fails.
  raw_ostream *Profile = nullptr;

  bool CheckBounds = false;
  uint32_t Overread = 0; ///< So many bytes after a symbol may be loaded.
  bool CheckUninit = false;
  std::vector<AddressRange> Unwritten; ///< Whatever the image puts there.
  std::vector<AddressRange> Inputs;    ///< What the caller has written.
  std::vector<AddressRange> Outputs;   ///< What the caller will read.
};

/// Runs until the supervisor halts or the codelet ends. A fault is an error.
void runProgram(const Program &P, TileMemory &Memory, const RunOptions &Options,
                Diagnostics &Diags);

} // namespace tessera

#endif
