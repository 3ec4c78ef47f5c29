//===- Characters.h - Naming characters that look like others -------------===//

#ifndef TESSERA_SUPPORT_CHARACTERS_H
#define TESSERA_SUPPORT_CHARACTERS_H

#include "tessera/Support/LLVM.h"

namespace tessera {

inline constexpr StringRef ByteOrderMark = "\xef\xbb\xbf";

/// If \p Text begins with a character that has no place in code, such as one
/// pasted from a word processor, says what it is. Otherwise returns nothing.
std::string describeStrayCharacter(StringRef Text);

} // namespace tessera

#endif
