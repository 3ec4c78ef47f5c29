//===- Files.h - Bounded reads, and writes that lose nothing --------------===//
//
// Every error here is a FileError, so Diagnostics::check names the file.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_SUPPORT_FILES_H
#define TESSERA_SUPPORT_FILES_H

#include "tessera/Support/LLVM.h"
#include "tessera/Support/Limits.h"
#include "llvm/Support/MemoryBuffer.h"
#include <memory>
#include <string>

namespace tessera {

/// Reads a binary file, or standard input for `-`.
Expected<std::unique_ptr<llvm::MemoryBuffer>> readFile(StringRef Path);

/// Reads a text file, or standard input for `-`. Drops a UTF-8 byte order mark
/// and refuses UTF-16. The buffer ends in a NUL.
Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(StringRef Path, uint64_t Limit = limits::TextBytes);

/// Replaces \p Path with \p Contents, whole or not at all. `-` is standard
/// output; a device or a pipe is written in place.
Error writeFile(StringRef Path, StringRef Contents);

/// The same for contents that \p Write streams. If it fails, a regular file
/// stays as it was.
Error writeFile(StringRef Path, function_ref<Error(raw_ostream &)> Write);

/// Fails if writing \p Outputs would overwrite one of \p Inputs, or write one
/// file twice.
Error checkOutputs(ArrayRef<std::string> Inputs, ArrayRef<std::string> Outputs);

/// Creates \p Path and its parents.
Error createFolder(StringRef Path);

} // namespace tessera

#endif
