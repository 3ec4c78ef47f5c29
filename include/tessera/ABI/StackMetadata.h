//===- StackMetadata.h - How much stack an image needs, and why -----------===//
//
// The linker writes this JSON to `--stack-json` and, in the same bytes, to the
// image's section image::StackMetadataSection. All sizes are in bytes.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ABI_STACKMETADATA_H
#define TESSERA_ABI_STACKMETADATA_H

#include "tessera/ABI/Arch.h"
#include "llvm/Support/StringSaver.h"
#include <string>
#include <vector>

namespace tessera {

enum class StackStatus : uint8_t {
  Proven,
  Declared, ///< The code could not be followed, so its declaration is trusted.
  Unknown,
};

StringRef statusName(StackStatus Status);

/// A place where a context starts to run. The names are not owned.
struct StackEntry {
  StringRef Name;
  Context RunsIn = Context::Supervisor;
  std::optional<uint32_t> Stack; ///< Empty if the status is Unknown.
  std::optional<uint32_t> Declared;
  StackStatus Status = StackStatus::Unknown;
  SmallVector<StringRef, 2> Path; ///< The deepest call chain, from the entry.

  bool operator==(const StackEntry &) const = default;
};

struct StackMetadata {
  Arch Target = DefaultArch;
  uint32_t SupervisorStack = 0; ///< What the image reserves: a multiple of 8.
  uint32_t WorkerStack = 0;     ///< Likewise, for each worker.
  uint32_t WorkerScratch = WorkerScratchBytes;
  std::vector<StackEntry> Entries;

  std::string toJSON() const;
  /// \p Text is untrusted. The names in the result are kept in \p Names.
  static Expected<StackMetadata> fromJSON(StringRef Text,
                                          llvm::StringSaver &Names);
};

} // namespace tessera

#endif
