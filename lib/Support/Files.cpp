//===- Files.cpp - Bounded reads, and writes that lose nothing ------------===//

#include "tessera/Support/Files.h"
#include "tessera/Support/Characters.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/Threading.h"

using namespace llvm;
using namespace tessera;
namespace fs = llvm::sys::fs;

using Buffer = std::unique_ptr<MemoryBuffer>;

static Error tooLarge(uint64_t Limit) {
  return createStringError("file is larger than the limit of " +
                           Twine(Limit >> 20) + " MiB");
}

/// Reads a pipe or a device, which may never end.
static Expected<Buffer> readStream(fs::file_t File, StringRef Name,
                                   uint64_t Limit) {
  constexpr size_t Chunk = 1 << 16;
  SmallVector<char, 0> Bytes;
  while (Bytes.size() <= Limit) {
    const size_t Size = Bytes.size();
    Bytes.resize_for_overwrite(Size + Chunk);
    Expected<size_t> Read =
        fs::readNativeFile(File, MutableArrayRef(Bytes).drop_front(Size));
    if (!Read)
      return Read.takeError();
    Bytes.truncate(Size + *Read);
    if (!*Read)
      return std::make_unique<SmallVectorMemoryBuffer>(std::move(Bytes), Name);
  }
  return tooLarge(Limit);
}

static Expected<Buffer> readBounded(StringRef Path, uint64_t Limit,
                                    bool NulTerminated) {
  if (Path == "-")
    return readStream(fs::getStdinHandle(), "<stdin>", Limit);
  Expected<fs::file_t> File = fs::openNativeFileForRead(Path);
  if (!File)
    return File.takeError();
  const scope_exit Close([&] { std::ignore = fs::closeFile(*File); });
  fs::file_status Status;
  if (const std::error_code EC = fs::status(*File, Status))
    return errorCodeToError(EC);
  if (!fs::is_regular_file(Status))
    return readStream(*File, Path, Limit);
  if (Status.getSize() > Limit)
    return tooLarge(Limit);
  return errorOrToExpected(
      MemoryBuffer::getOpenFile(*File, Path, Status.getSize(), NulTerminated));
}

Expected<Buffer> tessera::readFile(StringRef Path) {
  Expected<Buffer> Bytes = readBounded(Path, limits::BinaryBytes, false);
  if (!Bytes)
    return createFileError(Path, Bytes.takeError());
  return Bytes;
}

Expected<Buffer> tessera::readText(StringRef Path, uint64_t Limit) {
  Expected<Buffer> Bytes = readBounded(Path, Limit, true);
  if (!Bytes)
    return createFileError(Path, Bytes.takeError());
  StringRef Text = (*Bytes)->getBuffer();
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return createFileError(
        Path, createStringError("file is UTF-16; save it as UTF-8"));
  if (Text.take_front(16).contains('\0'))
    return createFileError(
        Path,
        createStringError("file is not text, or is UTF-16; save it as UTF-8"));
  if (Text.consume_front(ByteOrderMark))
    return MemoryBuffer::getMemBufferCopy(Text,
                                          (*Bytes)->getBufferIdentifier());
  return Bytes;
}

static Error writeTo(StringRef Path, function_ref<Error(raw_ostream &)> Write) {
  std::error_code EC;
  raw_fd_ostream OS(Path, EC);
  if (EC)
    return errorCodeToError(EC);
  OS.SetBufferSize(1 << 16);
  Error Failed = Write(OS);
  if (Path == "-")
    OS.flush();
  else
    OS.close();
  EC = OS.error();
  OS.clear_error();
  return joinErrors(std::move(Failed), errorCodeToError(EC));
}

// llvm::writeToOutput is not used: it would rename over a device, and its list
// of temporary files makes writing a pod's images quadratic.
static Error replace(StringRef Path, function_ref<Error(raw_ostream &)> Write) {
  SmallString<128> Target = Path;
  fs::file_status Status;
  if (Path == "-")
    return writeTo(Path, Write);
  if (!fs::status(Path, Status)) {
    if (!fs::is_regular_file(Status))
      return writeTo(Path, Write);
    if (const std::error_code EC = fs::real_path(Path, Target))
      return errorCodeToError(EC);
  }

  const std::string Temporary =
      (Target + "." + Twine(get_threadid()) + ".tmp").str();
  Error Failed = writeTo(Temporary, Write);
  if (!Failed)
    Failed = errorCodeToError(fs::rename(Temporary, Target));
  if (Failed)
    std::ignore = fs::remove(Temporary);
  return Failed;
}

Error tessera::writeFile(StringRef Path,
                         function_ref<Error(raw_ostream &)> Write) {
  if (Error E = replace(Path, Write))
    return createFileError(Path == "-" ? "<stdout>" : Path, std::move(E));
  return Error::success();
}

Error tessera::writeFile(StringRef Path, StringRef Contents) {
  return writeFile(Path, [&](raw_ostream &OS) {
    OS.SetUnbuffered();
    OS << Contents;
    return Error::success();
  });
}

Error tessera::checkOutputs(ArrayRef<std::string> Inputs,
                            ArrayRef<std::string> Outputs) {
  SmallString<128> Here;
  if (const std::error_code EC = fs::current_path(Here))
    return createFileError(".", EC);
  StringSet<> Names;
  DenseMap<fs::UniqueID, StringRef> Existing;
  for (const std::string &Path : Outputs) {
    fs::file_status Status;
    const bool Exists = !fs::status(Path, Status);
    if (Path == "-" || (Exists && !fs::is_regular_file(Status)))
      continue;
    SmallString<128> Name(Path);
    sys::path::make_absolute(Here, Name);
    sys::path::remove_dots(Name, /*remove_dot_dot=*/true);
    if (!Names.insert(Name).second)
      return createFileError(
          Path, createStringError("two outputs would be written to this file"));
    if (Exists)
      Existing[Status.getUniqueID()] = Path;
  }
  if (Existing.empty())
    return Error::success();
  for (const std::string &Path : Inputs) {
    fs::UniqueID ID;
    if (!fs::getUniqueID(Path, ID) && Existing.contains(ID))
      return createFileError(
          Existing[ID],
          createStringError("refusing to overwrite the input '" + Path + "'"));
  }
  return Error::success();
}

Error tessera::createFolder(StringRef Path) {
  if (const std::error_code EC =
          fs::create_directories(Path, /*IgnoreExisting=*/true, fs::all_all))
    return createFileError(Path, EC);
  return Error::success();
}
