//===- Includes.cpp - The files of `.include` and `.incbin` ---------------===//

#include "Parser/Includes.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Limits.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace tessera;

std::unique_ptr<MemoryBuffer>
Includes::read(StringRef Name,
               Expected<std::unique_ptr<MemoryBuffer>> (*Read)(StringRef)) {
  SmallString<128> Path = Name;
  for (const std::string &Folder : Folders) {
    if (sys::fs::exists(Path) || sys::path::is_absolute(Name))
      break;
    Path = Folder;
    sys::path::append(Path, Name);
  }
  if (!sys::fs::is_regular_file(Path)) {
    Report.error(Name, "'" + Name +
                           (sys::fs::exists(Path) ? "' is not a regular file"
                                                  : "' file not found"));
    return nullptr;
  }
  Expected<std::unique_ptr<MemoryBuffer>> File = Read(Path);
  if (!File) {
    Report.error(Name, toString(File.takeError()));
    return nullptr;
  }
  if (!is_contained(Paths, Path))
    Paths.emplace_back(Path);
  return std::move(*File);
}

/// False, having reported it, once too many files have been asked for.
bool Includes::count(StringRef Name) {
  return ++Count <= limits::Includes ||
         !Report.limit(Name, "too many files are included", limits::Includes);
}

std::unique_ptr<MemoryBuffer> Includes::readBinary(StringRef Name) {
  return count(Name) ? read(Name, readFile) : nullptr;
}

bool Includes::prepareInclude(StringRef Name, SMLoc Directive) {
  if (!count(Name))
    return false;
  std::unique_ptr<PlainSource> &Source = Sources[Name];
  if (!Source) {
    std::unique_ptr<MemoryBuffer> File =
        read(Name, [](StringRef Path) { return readText(Path); });
    if (!File)
      return false;
    Source = std::make_unique<PlainSource>(std::move(File));
  }
  // A copy, so that each inclusion has addresses of its own, and a last line
  // that ends.
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  std::ignore = Memory->setCurrentWorkingDirectory("/");
  Memory->addFileNoOwn(Name, 0,
                       *Copies.emplace_back(MemoryBuffer::getMemBufferCopy(
                           Source->text().str() + "\n")));
  Buffers.setVirtualFileSystem(std::move(Memory));
  Frames.expect({Directive, {}, {}, Source.get()});
  return true;
}
