//===- ISA.h - The instruction set as data --------------------------------===//
//
// Everything here is filled in by TableGen from lib/Target/*.td.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TARGET_ISA_H
#define TESSERA_TARGET_ISA_H

#include "tessera/ABI/Relocations.h"

#define GET_INSTRINFO_ENUM
#include "tessera/Target/TileGenInstrInfo.inc"

namespace llvm {
class MCOperand;
} // namespace llvm

namespace tessera {

namespace Tile = llvm::Tile;

/// Set in both words of a bundle.
inline constexpr uint32_t BundleBit = 0x80000000;

enum class RegFile : uint8_t { None, M, A };
enum class Broadcast : uint8_t { None, Word, Low, High }; ///< :B, :BL and :BU.

namespace operand {
#define GET_OperandId_DECL
#include "tessera/Target/TileGenTables.inc"
} // namespace operand
using operand::OperandId;

/// What may stand in one operand position.
struct OperandKind {
  OperandId Id;
  const char *Syntax; ///< For messages and the reference: `$m+=`, `u12`.

  RegFile File;  ///< None for an immediate.
  uint8_t Count; ///< 1, or 2 for a pair, or 4 for a quad.
  Broadcast Spread;
  const char *Suffix; ///< `+=`, `++`, `>>`, `@`, or empty.
  bool Updated;       ///< The register is read, then modified.

  uint8_t Bits;
  bool Signed;
  uint8_t Shift;  ///< The field holds the value's bits from this one up.
  Reloc Symbolic; ///< None if the value must be known when assembling.

  bool isRegister() const { return File != RegFile::None; }
  bool isBranchTarget() const { return Symbolic == Reloc::Abs19S2; }
  /// True if a symbol written here can leave a relocation of this type.
  bool takes(Reloc Type) const {
    return Type != Reloc::None &&
           Symbolic == (Type == Reloc::Low20 ? Reloc::Abs20 : Type);
  }

  /// The least and the greatest constant that a source may write.
  constexpr int64_t min() const {
    // A whole word may be written signed or unsigned.
    const bool Negative = Signed || Bits + Shift == 32;
    return Negative ? -(int64_t(1) << (Bits + Shift - 1)) +
                          (Id == OperandId::Subtrahend)
                    : 0;
  }
  constexpr int64_t max() const {
    return ((int64_t(1) << (Bits - Signed)) - 1) << Shift;
  }
  constexpr bool holds(int64_t Value) const {
    return Value >= min() && Value <= max() && !(Value & ((1 << Shift) - 1));
  }
};

/// One of the instruction forms, of which a mnemonic may have several.
struct Form {
  unsigned Opcode;
  const char *Mnemonic;
  ArrayRef<OperandId> Operands;
  uint8_t NumResults; ///< So many leading operands are written.
  uint8_t Targets;    ///< A bit for each Arch.
  bool InWorker;
  bool InSupervisor;
  bool Aux;     ///< Issues in the aux lane, not the main one.
  bool Solo;    ///< Cannot be bundled.
  bool Control; ///< Branches, calls, exits and `rpt`.
  bool System;  ///< Like Control, not allowed in a `rpt` body.
  bool Loads;
  bool Stores;
  bool ReadsResult; ///< The result may keep its old value.
  bool HasPayload;  ///< A data word follows, and the pair is 8-byte aligned.

  const OperandKind &kind(unsigned I) const;
  bool writes(unsigned I) const { return I < NumResults || kind(I).Updated; }
  bool reads(unsigned I) const {
    return kind(I).isRegister() && (I >= NumResults || ReadsResult);
  }
  bool runsIn(Context C) const {
    return C == Context::Worker ? InWorker : InSupervisor;
  }
  bool existsOn(Arch A) const { return Targets >> unsigned(A) & 1; }
};

/// The opcodes below this one are LLVM's own, and have no Form.
inline constexpr unsigned FirstOpcode = Tile::ABS;
inline constexpr unsigned EndOpcode = Tile::INSTRUCTION_LIST_END;

const Form &formOf(unsigned Opcode);
const OperandKind &operandKind(OperandId Id);

/// The number of a register operand, or the value of an immediate one.
int64_t operandValue(const llvm::MCOperand &Op);

/// A control and status register.
struct CSR {
  const char *Name; ///< Without the `$`.
  /// For `get` and `put`; from 256 up for `uget` and `uput`, whose operand is
  /// 256 less. A weight's is its index for `ld64putcs`.
  uint16_t Index;
  uint8_t Targets;
  bool InWorker;
  bool InSupervisor;
  bool IsWeight;

  bool existsOn(Arch A) const { return Targets >> unsigned(A) & 1; }
};

ArrayRef<CSR> allCSRs();
const CSR *findCSR(StringRef Name);

} // namespace tessera

#endif
