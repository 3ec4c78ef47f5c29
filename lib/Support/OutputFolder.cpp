//===- OutputFolder.cpp - Many files that appear together -----------------===//

#include "tessera/Support/OutputFolder.h"
#include "tessera/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace tessera;
namespace fs = llvm::sys::fs;

OutputFolder::~OutputFolder() {
  if (!Waiting.empty())
    std::ignore = fs::remove_directories(Waiting);
}

Error OutputFolder::open() {
  if (Error E = createFolder(Path))
    return E;
  SmallString<128> Name(Path + "/.");
  SmallString<16> Unique;
  fs::createUniquePath("%%%%%%%%.tmp", Unique, /*MakeAbsolute=*/false);
  Name += Unique;
  if (const std::error_code EC =
          fs::create_directory(Name, /*IgnoreExisting=*/false))
    return createFileError(Path, EC);
  Waiting = Name;
  return Error::success();
}

Error OutputFolder::add(StringRef Name, StringRef Contents) const {
  int File = -1;
  std::error_code EC =
      fs::openFileForWrite(Waiting + "/" + Name, File, fs::CD_CreateNew);
  if (!EC) {
    raw_fd_ostream OS(File, /*shouldClose=*/true, /*unbuffered=*/true);
    OS << Contents;
    OS.close();
    EC = OS.error();
    OS.clear_error();
  }
  return EC ? createFileError(Path, EC) : Error::success();
}

Error OutputFolder::commit(ArrayRef<std::string> Names) const {
  // Only a folder in the way would make one move fail after others succeeded.
  for (const std::string &Name : Names)
    if (fs::is_directory(Path + "/" + Name))
      return createFileError(Path + "/" + Name,
                             std::make_error_code(std::errc::is_a_directory));
  for (const std::string &Name : Names)
    if (const std::error_code EC =
            fs::rename(Waiting + "/" + Name, Path + "/" + Name))
      return createFileError(Path + "/" + Name, EC);
  return Error::success();
}
