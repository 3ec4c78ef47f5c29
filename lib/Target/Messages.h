//===- Messages.h - Explanations that several checks share ----------------===//

#ifndef TESSERA_LIB_TARGET_MESSAGES_H
#define TESSERA_LIB_TARGET_MESSAGES_H

#include "Streamer/Evaluator.h"
#include "tessera/Target/ISA.h"

namespace tessera {

/// `value 300 is out of range 0 to 255`.
std::string outOfRange(int64_t Value, int64_t Min, int64_t Max);
/// The same for an operand that may be of any of \p Kinds.
std::string outOfRange(int64_t Value, ArrayRef<const OperandKind *> Kinds);

/// `ipu2 and ipu21`, from a bit for each Arch.
std::string targetNames(unsigned Targets);

/// For a `$name` that is no register, no CSR of \p Target, and no symbol.
std::string unknownRegister(StringRef Name, Arch Target);

/// Why something is not a constant, such as `'x' is not defined`.
std::string describeUnknown(const llvm::MCSymbol &Symbol);
std::string describeUnknown(const Evaluator::Result &R);
/// The whole message, where a directive needs a constant at once.
std::string notKnownHere(const Evaluator::Result &R);
/// Why something is neither a constant nor an address plus one.
std::string whyNotRelocatable(const Evaluator::Result &R);

/// Reports an undefined name that no other object could define either: a local
/// label, or what is meant to be a register. Returns true if there was one.
bool reportMissingLabels(const Evaluator::Result &R, Arch Target,
                         Reporter &Report);

} // namespace tessera

#endif
