//===- OutputFolder.h - Many files that appear together -------------------===//
//
// Files wait in a hidden folder within their own, so a run that fails or is
// killed leaves no mixture of old and new ones. Errors are FileErrors.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_SUPPORT_OUTPUTFOLDER_H
#define TESSERA_SUPPORT_OUTPUTFOLDER_H

#include "tessera/Support/LLVM.h"
#include "llvm/ADT/SmallString.h"

namespace tessera {

class OutputFolder {
public:
  explicit OutputFolder(StringRef Path) : Path(Path) {}
  OutputFolder(const OutputFolder &) = delete;
  OutputFolder &operator=(const OutputFolder &) = delete;
  /// Removes whatever was not committed.
  ~OutputFolder();

  /// Creates the folder and its parents.
  Error open();
  /// Safe on any thread.
  Error add(StringRef Name, StringRef Contents) const;
  /// Moves \p Names, which have all been added, into place.
  Error commit(ArrayRef<std::string> Names) const;

private:
  std::string Path;
  llvm::SmallString<128> Waiting;
};

} // namespace tessera

#endif
