//===- Depfile.h - Rules that tell Make and Ninja what was read -----------===//

#ifndef TESSERA_SUPPORT_DEPFILE_H
#define TESSERA_SUPPORT_DEPFILE_H

#include "tessera/Support/LLVM.h"
#include <string>

namespace tessera {

std::string escapeForMake(StringRef Name);

/// \p Targets is written as it is, and \p Files are escaped. With \p Phony, all
/// but the first also get an empty rule, so that Make survives their removal.
/// Fails on a name that Make cannot read.
Expected<std::string> makeRule(StringRef Targets, ArrayRef<std::string> Files,
                               bool Phony);

} // namespace tessera

#endif
