//===- Headers.h - The headers that ship inside the tools -----------------===//

#ifndef TESSERA_HEADERS_HEADERS_H
#define TESSERA_HEADERS_HEADERS_H

#include "tessera/ABI/Arch.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace tessera {

/// Searched after every folder of the user's.
inline constexpr StringRef BuiltInFolder = "<tessera>";

/// Holds BuiltInFolder and nothing else. Any thread may read it.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> builtInHeaders();

/// The `#define`s by which a source knows its target.
std::string targetMacros(Arch Target);

} // namespace tessera

#endif
