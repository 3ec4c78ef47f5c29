//===- Archive.h - Reading and writing `ar` archives ----------------------===//

#ifndef TESSERA_OBJECT_ARCHIVE_H
#define TESSERA_OBJECT_ARCHIVE_H

#include "tessera/Support/LLVM.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <string>
#include <vector>

namespace tessera {

/// One of the files that an input stands for.
struct Member {
  std::string Name; ///< `lib.a(fill.o)`, or just `fill.o` outside an archive.
  StringRef Contents;

  llvm::MemoryBufferRef buffer() const { return {Contents, Name}; }
};

bool isArchive(StringRef Contents);

/// The members of an archive, or any other file as its own only member. They
/// point into \p Buffer. A failure is a FileError.
Expected<std::vector<Member>> readMembers(llvm::MemoryBufferRef Buffer);

/// Writes \p Objects, each named by its buffer's identifier, with an index of
/// the symbols that they define. The same objects give the same bytes.
Error writeArchive(raw_ostream &OS, ArrayRef<llvm::MemoryBufferRef> Objects);

/// Writes an archive a member at a time, where LLVM's writer would need a whole
/// pod in memory. That leaves no room for an index or for long names, and
/// images need neither.
class ArchiveStream {
public:
  explicit ArchiveStream(raw_ostream &OS);

  /// \p Name has at most 15 characters.
  void add(StringRef Name, StringRef Contents);

private:
  raw_ostream &OS;
};

} // namespace tessera

#endif
