//===- Headers.cpp - The headers that ship inside the tools ---------------===//

#include "tessera/Headers/Headers.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;
using namespace tessera;

static constexpr StringRef Forwarder = "#include <poplar/TileConstants.hpp>\n";

static constexpr std::pair<const char *, StringRef> Headers[] = {
#include "Headers.inc"
    // What the first SDKs called the header of constants.
    {"colossus/tilearch.h", Forwarder},
    {"colossus/tileimplconsts.h", Forwarder},
    {"tilearch.h", Forwarder},
    {"tileimplconsts.h", Forwarder},
};

IntrusiveRefCntPtr<vfs::FileSystem> tessera::builtInHeaders() {
  static const auto Files = [] {
    auto Files = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    std::ignore = Files->setCurrentWorkingDirectory("/");
    for (const auto &[Name, Text] : Headers)
      Files->addFile(BuiltInFolder + "/" + Name, /*ModificationTime=*/0,
                     MemoryBuffer::getMemBuffer(Text));
    return Files;
  }();
  return Files;
}

std::string tessera::targetMacros(Arch Target) {
  const ArchInfo &Info = archInfo(Target);
  return ("#define __IPU__ 1\n#define __IPU_ARCH_VERSION__ " +
          Twine(Info.Version) + "\n#define __IPU_REPEAT_COUNT_SIZE__ " +
          Twine(Info.RepeatCountBits) + "\n")
      .str();
}
