//===- Archive.cpp - Reading `ar` archives, and streaming one -------------===//

#include "tessera/Object/Archive.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace tessera;

bool tessera::isArchive(StringRef Contents) {
  return Contents.starts_with(object::ArchiveMagic) ||
         Contents.starts_with(object::ThinArchiveMagic);
}

static Error addMembers(MemoryBufferRef Buffer, std::vector<Member> &Members) {
  if (Buffer.getBuffer().starts_with(object::ThinArchiveMagic))
    return createStringError(
        "thin archives are not supported; make this one without ar's T");
  auto Archive = object::Archive::create(Buffer);
  // All that LLVM says of a bad name in the first members is "invalid data".
  if (!Archive)
    return handleErrors(Archive.takeError(), [](const ECError &E) {
      return createStringError("the name of its first member: " + E.message());
    });
  Error Failed = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Failed)) {
    Expected<MemoryBufferRef> File = Child.getMemoryBufferRef();
    if (!File)
      return createStringError("the name of the member at offset " +
                               Twine(Child.getChildOffset()) + ": " +
                               toString(File.takeError()));
    Members.push_back({(Buffer.getBufferIdentifier() + "(" +
                        File->getBufferIdentifier() + ")")
                           .str(),
                       File->getBuffer()});
  }
  return Failed;
}

Expected<std::vector<Member>> tessera::readMembers(MemoryBufferRef Buffer) {
  std::vector<Member> Members;
  if (!isArchive(Buffer.getBuffer()))
    Members.push_back({Buffer.getBufferIdentifier().str(), Buffer.getBuffer()});
  else if (Error E = addMembers(Buffer, Members))
    return createFileError(Buffer.getBufferIdentifier(), std::move(E));
  return Members;
}

ArchiveStream::ArchiveStream(raw_ostream &OS) : OS(OS) {
  OS << object::ArchiveMagic;
}

void ArchiveStream::add(StringRef Name, StringRef Contents) {
  assert(Name.size() < 16 && "the name does not fit a header");
  // The date, owner and group are 0.
  OS << format("%-16s%-12u%-6u%-6u%-8u%-10zu`\n", (Name + "/").str().c_str(), 0,
               0, 0, 644, Contents.size())
     << Contents << (Contents.size() % 2 ? "\n" : "");
}
