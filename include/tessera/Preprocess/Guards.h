//===- Guards.h - What keeps clang's preprocessor quick and small ---------===//
//
// clang expands a `#define` however large it grows, and recurses as deep as its
// input is nested. It has no way to stop halfway, so passing a limit jumps out.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_PREPROCESS_GUARDS_H
#define TESSERA_PREPROCESS_GUARDS_H

#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace tessera {

/// The built-in headers, and the host's regular files of a bearable size.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> createGuardedFileSystem();

/// Calls \p Work, and abandons it with an error if \p PP passes a limit. After
/// that, \p PP may only be destroyed.
void runGuarded(clang::Preprocessor &PP, Diagnostics &Diags,
                function_ref<void()> Work);

} // namespace tessera

#endif
