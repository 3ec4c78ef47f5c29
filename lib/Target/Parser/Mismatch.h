//===- Mismatch.h - Why no form of an instruction matched -----------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_MISMATCH_H
#define TESSERA_LIB_TARGET_PARSER_MISMATCH_H

#include "Parser/Operand.h"

namespace tessera {

/// The operands of one way to write a mnemonic.
using Signature = SmallVector<const OperandKind *, 5>;

/// Reports the one thing that is most likely wrong with \p Operands.
void reportMismatch(StringRef Mnemonic, ArrayRef<const Operand *> Operands,
                    ArrayRef<Signature> Signatures, Arch Target,
                    Reporter &Report);

} // namespace tessera

#endif
