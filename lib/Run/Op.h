//===- Op.h - An instruction, bound to the context that runs it -----------===//
//
// The simulator is quick because it decides all it can once. The first time a
// context reaches an address, the instruction there becomes an Op: a handler,
// pointers to its operands, and links to the Ops that may follow. From then on,
// issuing it is one indirect call.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_RUN_OP_H
#define TESSERA_RUN_OP_H

#include "tessera/ABI/Image.h"
#include "tessera/Target/Instruction.h"
#include <bit>
#include <cstring>

namespace tessera::run {

static_assert(std::endian::native == std::endian::little,
              "registers and tile memory are used as the host's own");

struct Op;
struct Thread;

/// Carries out an Op. Returns the context's next one, or null to end the run.
using Handler = Op *(*)(Thread &, Op &);

/// Operand positions, as in `op a, b, d, e, f`.
enum Operand : unsigned { A, B, D, E, F, MaxOperands };

/// Addresses that one access of an Op is known to be allowed: Count aligned
/// items from Begin. Only an address outside it goes through the full checks.
struct Window {
  uint32_t Begin = 0;
  uint32_t Count = 0;
};

/// What the flags operand of `*amp` or `*slic` means.
struct MatrixStep {
  uint8_t Engines = 0; ///< In each set, from 1 to 4.
  uint8_t Phase = 0;
  uint8_t Column = 0; ///< Which of a unit's four weights SLIC uses.

  bool operator==(const MatrixStep &) const = default;
};

template <typename T> T loadAs(const void *From, unsigned Index = 0) {
  T Value;
  std::memcpy(&Value, static_cast<const char *>(From) + Index * sizeof(T),
              sizeof(T));
  return Value;
}

/// \p Value as element \p Index of a register or a pair.
template <typename T> constexpr uint64_t asElement(T Value, unsigned Index) {
  return uint64_t(Value) << 8 * sizeof(T) * Index;
}

struct Op {
  Handler Run = nullptr; ///< Issues the whole group that begins here.
  Op *Next = nullptr;
  Op *Target = nullptr; ///< Of a branch, or of the last bundle of a `rpt` body.
  const uint32_t *In[MaxOperands] = {}; ///< Into the registers, or Constants.
  uint32_t *Out[MaxOperands] = {};      ///< Into the registers, or a sink.
  Window Windows[3];
  uint32_t Constants[MaxOperands] = {};

  Handler Alone = nullptr;  ///< Carries out just this instruction.
  Op *Aux = nullptr;        ///< The other half of a bundle.
  uint32_t *Commit[2] = {}; ///< Where that half's result goes in the end.

  uint8_t Lanes = 1;                  ///< The N of `f16vN`.
  uint8_t ResultWords = 0;            ///< In operand a, if it is written.
  Broadcast Spread = Broadcast::None; ///< Of operand b.
  MatrixStep Step;

  uint32_t Address = 0;
  AddressRange Body; ///< The `rpt` body that it runs in, or empty.
  const Instruction *Inst = nullptr; ///< Null if the word is no instruction.

  uint32_t in(Operand I) const { return *In[I]; }
  uint64_t pair(Operand I) const { return loadAs<uint64_t>(In[I]); }

  /// One element of a register or a group, counting from the lowest bits.
  template <typename T> T element(Operand I, unsigned Index) const {
    if (I == B && Spread != Broadcast::None)
      Index = Spread == Broadcast::High;
    return loadAs<T>(In[I], Index);
  }

  template <typename T> void set(Operand I, const T &Value) {
    static_assert(sizeof(T) % 4 == 0, "registers are written whole");
    std::memcpy(Out[I], &Value, sizeof(T));
  }

  /// Writes operand a, whether it is a register or a pair, and goes on.
  Op *finish(uint64_t Result) {
    if (ResultWords == 2)
      set(A, Result);
    else if (ResultWords)
      set(A, uint32_t(Result));
    return Next;
  }
};

/// Names a handler. One row serves every form of a mnemonic, and a
/// floating-point row every width too: `f16add` is `f16v2add` and `f16v4add`.
struct Semantics {
  llvm::StringLiteral Name;
  Handler Run;
};

ArrayRef<Semantics> integerSemantics();
ArrayRef<Semantics> loadStoreSemantics();
ArrayRef<Semantics> controlSemantics();
ArrayRef<Semantics> csrSemantics();
ArrayRef<Semantics> floatSemantics();
ArrayRef<Semantics> conversionSemantics();
ArrayRef<Semantics> accumulatorSemantics();
ArrayRef<Semantics> matrixSemantics();

} // namespace tessera::run

#endif
