//===- Arch.cpp - The three targets and their tile memory -----------------===//

#include "tessera/ABI/Arch.h"

using namespace tessera;

Expected<Arch> tessera::parseArch(StringRef Name) {
  std::string Known;
  for (const ArchInfo &Info : Archs) {
    if (Info.Name == Name)
      return Info.Id;
    Known += (Known.empty() ? "" : ", ") + Info.Name.str();
  }
  return llvm::createStringError("unknown target '" + Name +
                                 "'; the targets are " + Known);
}

std::optional<Arch> tessera::archFromELFFlags(uint32_t Flags) {
  for (const ArchInfo &Info : Archs)
    if (Info.ELFFlags == (Flags & 0xff))
      return Info.Id;
  return std::nullopt;
}
