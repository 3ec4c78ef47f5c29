//===- Preprocess.h - clang's preprocessor, for assembly ------------------===//

#ifndef TESSERA_PREPROCESS_PREPROCESS_H
#define TESSERA_PREPROCESS_PREPROCESS_H

#include "tessera/ABI/Arch.h"
#include "tessera/Support/SourceMap.h"
#include "tessera/Support/Warnings.h"

namespace tessera {

/// A `-D`, `-U` or `-include`.
struct Predefinition {
  enum { Define, Undefine, Include } Kind;
  std::string Argument;
};

/// Refers to its lists, which must outlive the call.
struct PreprocessOptions {
  Arch Target;
  Context Start;
  const WarningOptions &Warnings;
  ArrayRef<std::string> IncludeDirs;
  ArrayRef<Predefinition> Predefinitions;
  ArrayRef<std::pair<std::string, std::string>> PrefixMap;
};

/// The text has no comments, blank lines or line markers.
class Preprocessed : public SourceMap {
public:
  /// The user's files that were included, each once.
  virtual ArrayRef<std::string> includes() const = 0;

  /// Prints the text with the markers that keep each line's name and number.
  void printWithMarkers(raw_ostream &OS);
};

/// Null if there was an error. \p Source must end in a NUL and outlive the
/// result. Its name says where `#include "file"` looks first.
std::unique_ptr<Preprocessed> preprocess(llvm::MemoryBufferRef Source,
                                         const PreprocessOptions &Options,
                                         Diagnostics &Diags);

} // namespace tessera

#endif
