//===- ArchiveWriter.cpp - Writing an indexed archive ---------------------===//
//
// Apart from the reader, because LLVM's writer can index any kind of object and
// so adds megabytes to each program that uses it.
//
//===----------------------------------------------------------------------===//

#include "llvm/Object/ArchiveWriter.h"
#include "tessera/Object/Archive.h"

using namespace llvm;

Error tessera::writeArchive(raw_ostream &OS,
                            ArrayRef<MemoryBufferRef> Objects) {
  const std::vector<NewArchiveMember> Members(Objects.begin(), Objects.end());
  return writeArchiveToStream(OS, Members, SymtabWritingMode::NormalSymtab,
                              object::Archive::K_GNU, /*Deterministic=*/true,
                              /*Thin=*/false);
}
