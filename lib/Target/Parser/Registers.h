//===- Registers.h - The names of registers -------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_REGISTERS_H
#define TESSERA_LIB_TARGET_PARSER_REGISTERS_H

#include "tessera/Target/ISA.h"
#include <vector>

namespace tessera {

/// A register, or an aligned group of them.
struct RegisterGroup {
  RegFile File = RegFile::None;
  uint8_t First = 0;
  uint8_t Count = 0;

  explicit operator bool() const { return Count; }
  /// A bit for each register: the $m file from bit 0, the $a file from bit 16.
  uint32_t mask() const {
    return ((1U << Count) - 1) << (First + (File == RegFile::A ? 16 : 0));
  }
};

/// \p Name has no `$`. The result is false if it names no register.
RegisterGroup findRegister(StringRef Name);

/// The names that are worth suggesting.
std::vector<std::string> allRegisterNames();

/// The name of the lowest register in a RegisterGroup::mask.
std::string lowestRegisterIn(uint32_t Mask);

} // namespace tessera

#endif
