//===- OperandKinds.h - The operand kinds, as compile-time constants ------===//
//
// The generated matcher and decoder name a kind in a template argument, so that
// each of their tests folds down to a comparison or two.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_OPERANDKINDS_H
#define TESSERA_LIB_TARGET_OPERANDKINDS_H

#include "tessera/Target/ISA.h"

namespace tessera {
namespace operand {
#define GET_OperandKinds_IMPL
#include "tessera/Target/TileGenTables.inc"
} // namespace operand
using operand::OperandKinds;
} // namespace tessera

#endif
