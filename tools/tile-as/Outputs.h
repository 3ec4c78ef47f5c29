//===- Outputs.h - Which files tile-as writes -----------------------------===//
//
// Nothing is written until every source has assembled, so a run that fails
// leaves all earlier outputs as they were.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TOOLS_TILE_AS_OUTPUTS_H
#define TESSERA_TOOLS_TILE_AS_OUTPUTS_H

#include "tessera/Target/Assembler.h"

namespace tessera {

/// One source for one target.
struct Job {
  StringRef Source;
  Arch Target;
  std::optional<Assembled> Result;
  Diagnostics Diags;
};

struct OutputOptions {
  std::string File;   ///< `-o`, or empty.
  std::string Folder; ///< `--out-dir`, or empty.
  bool IsText = false;

  bool WriteDependencies = false;
  std::string Depfile;     ///< Empty for one beside each output.
  std::string RuleTargets; ///< Empty for the output's name.
  bool PhonyRules = false;
};

class Outputs {
public:
  /// \p Jobs hold each source in turn, for each of \p NumTargets.
  Outputs(const OutputOptions &Options, ArrayRef<Job> Jobs, size_t NumTargets);

  /// Fails unless each output has a name of its own, which no source has.
  Error check() const;
  /// To be called once every job has a result.
  void write(unsigned Threads, Diagnostics &Diags) const;

private:
  struct Output {
    std::string Path;
    SmallVector<const Job *, 1> Parts;
  };

  bool isArchive() const;
  bool isDiscarded() const { return Options.File == "/dev/null"; }
  Error writeOne(const Output &Out) const;

  const OutputOptions &Options;
  size_t NumTargets;
  std::vector<std::string> Folders;
  std::vector<Output> Files;
};

} // namespace tessera

#endif
