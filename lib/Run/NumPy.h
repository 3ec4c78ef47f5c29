//===- NumPy.h - The `.npy` file format -----------------------------------===//

#ifndef TESSERA_RUN_NUMPY_H
#define TESSERA_RUN_NUMPY_H

#include "tessera/Run/Data.h"

namespace tessera::numpy {

inline constexpr llvm::StringLiteral Magic = "\x93NUMPY";

/// Little-endian, in C order.
struct Array {
  ElementType Type;
  SmallVector<uint64_t, 2> Shape;
  StringRef Bytes;
};

/// Refuses an array whose bytes would not mean the same on a tile.
Expected<Array> read(StringRef File);
std::string write(const Array &A);

} // namespace tessera::numpy

#endif
