//===- Code.h - Machine code, reduced to what stack analysis reads --------===//
//
// Addresses live only in $m registers, so the 368 forms come down to a few
// kinds of operation on those. A section is decoded once, into one Op for each
// word, and nothing in the result depends on symbol resolution.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ANALYSIS_CODE_H
#define TESSERA_ANALYSIS_CODE_H

#include "tessera/Object/ObjectFile.h"

namespace tessera {

class Decoder;

/// The number of an $m register, or one of these.
namespace reg {
inline constexpr uint8_t FirstSaved = 7; ///< A callee preserves $m7 to $sp.
inline constexpr uint8_t Link = 10;
inline constexpr uint8_t SP = 11;
inline constexpr uint8_t NumWritable = 12;
inline constexpr uint8_t WorkerBase = 12;
inline constexpr uint8_t VertexBase = 13;
inline constexpr uint8_t Unspecified = 14; ///< Also stands for any $a register.
inline constexpr uint8_t Zero = 15;
inline constexpr uint8_t Immediate = 16;
} // namespace reg

enum class OpKind : uint8_t {
  Invalid, ///< No instruction, or one that a relocation rewrites.
  Nop,     ///< Leaves the $m registers and memory alone.
  Compute, ///< Data = A `Does` B.
  Select,  ///< Data = B if A is not zero.
  Load,    ///< Data = [A + B + Bytes * C].
  Store,   ///< [A + B + Bytes * C] = Data.
  Gather,  ///< Accesses through packed or sparse addresses; see Reads.
  Mix,     ///< Any other arithmetic; see Reads.
  GetPC,   ///< Data = the instruction's own address.
  Put,     ///< A goes to a control register.
  Jump,    ///< To B.
  Branch,  ///< To B, if A passes Test.
  Call,    ///< To B, with the return address in Data.
  Repeat,  ///< A times, the Bytes + 1 bundles that follow.
  Launch,  ///< Workers at A, with their state at B + C.
  Trap,
  Exit,
};

enum class Arithmetic : uint8_t {
  Add,
  Sub,
  Mul,
  And,
  AndNot,
  Or,
  Shl,
  Shr,
  Min,
  Max,
  Equal,
  NotEqual,
  Less,
  Below,
};

enum class Condition : uint8_t { Zero, NotZero, Negative, NotNegative };

/// The issue group that starts at one word.
struct Op {
  OpKind Kind = OpKind::Invalid;
  Arithmetic Does{};
  Condition Test{};
  uint8_t Data = reg::Unspecified;
  uint8_t A = reg::Zero, B = reg::Zero, C = reg::Zero;
  uint8_t Bytes = 0;  ///< Of an access.
  uint8_t Length = 4; ///< Of the group.
  /// An access uses A + B and then adds Bytes * C to B. A branch decrements A.
  /// A launch gives each worker a state of its own.
  bool Steps : 1 = false;
  bool SignExtends : 1 = false;
  bool Bundled : 1 = false;
  bool InWorker : 1 = false;
  bool InSupervisor : 1 = false;
  uint16_t Opcode = 0;            ///< Of the first instruction.
  uint16_t Reads = 0, Writes = 0; ///< A bit for each $m register.
  int32_t Immediate = 0;
  const Relocation *Symbolic = nullptr; ///< What the immediate really is.

  bool runsIn(Context Who) const {
    return Who == Context::Worker ? InWorker : InSupervisor;
  }
};

/// Decodes at every word, whatever mapping symbols say: data may be an
/// instruction written as a number.
std::vector<Op> decodeSection(const Section &Code, const Decoder &Words,
                              Arch Target);

} // namespace tessera

#endif
