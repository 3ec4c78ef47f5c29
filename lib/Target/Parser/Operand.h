//===- Operand.h - One parsed operand -------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_OPERAND_H
#define TESSERA_LIB_TARGET_PARSER_OPERAND_H

#include "MCDesc.h"
#include "OperandKinds.h"
#include "Parser/ExprParser.h"
#include "Parser/Registers.h"
#include "llvm/MC/MCParser/MCParsedAsmOperand.h"

namespace tessera {

/// An operand as it was written.
struct Operand {
  StringRef Text;

  RegisterGroup Registers; ///< False for an immediate.
  Broadcast Spread = Broadcast::None;
  char Suffix[2] = {};

  ParsedExpr Value;
  bool IsHalf = false;
  /// Under `.allow_invalid_operands`.
  bool IsLenient = false;

  /// Reads one from \p S. Returns true, having reported it, on an error.
  bool parse(Scanner &S, ExprParser &Exprs, Reporter &Report);

  bool hasRegisters(const OperandKind &Kind) const {
    // `:B` and `:BL` are one encoding, and shipped code writes either.
    const auto Encoded = [](Broadcast B) {
      return B == Broadcast::Word ? Broadcast::Low : B;
    };
    const bool IsZeroDelta =
        Kind.Id == OperandId::MDelta && Registers.First == 15;
    return Registers.Count == Kind.Count &&
           (Registers.File == Kind.File || IsZeroDelta) &&
           Encoded(Spread) == Encoded(Kind.Spread);
  }

  /// True if all but the value suits \p Kind.
  bool hasShape(const OperandKind &Kind) const {
    return hasRegisters(Kind) && Suffix[0] == Kind.Suffix[0] &&
           (!Suffix[0] || Suffix[1] == Kind.Suffix[1]) &&
           !(IsHalf && Kind.isBranchTarget());
  }

  /// A symbolic value suits any immediate for now: LateValues checks it.
  bool suits(const OperandKind &Kind) const {
    return hasShape(Kind) &&
           (Kind.isRegister() || Value.Symbolic || Kind.holds(Value.Constant) ||
            (IsLenient && Kind.isBranchTarget()));
  }

private:
  bool parseRegisterTail(Scanner &S, Reporter &Report);
  bool parseGroup(StringRef Last, StringRef Whole, Reporter &Report);
};

/// An operand as the generated matcher wants it.
class TileOperand final : public llvm::MCParsedAsmOperand, public Operand {
public:
  /// The last kind that the matcher asked about.
  mutable OperandId Asked = {};

  /// Flattened, so that all but a comparison or two folds away.
  template <OperandId Id> [[gnu::flatten]] bool is() const {
    Asked = Id;
    return suits(OperandKinds[Id]);
  }

  template <OperandId Id>
  [[gnu::flatten]] void addOperands(llvm::MCInst &Inst, unsigned) const {
    using llvm::MCOperand;
    constexpr const OperandKind &Kind = OperandKinds[Id];
    if constexpr (Kind.File != RegFile::None) {
      Inst.addOperand(MCOperand::createReg(registerOf(Kind, Registers.First)));
    } else if (Value.Symbolic) {
      Inst.addOperand(MCOperand::createExpr(Value.Symbolic));
      Inst.setFlags(Inst.getFlags() | IsSymbolic |
                    (Id == OperandId::Subtrahend ? IsSubtrahend : 0U) |
                    (IsLenient ? MayCutTarget : 0U));
    } else {
      Inst.addOperand(MCOperand::createImm(
          Id == OperandId::Subtrahend ? -Value.Constant : Value.Constant));
    }
  }

  /// The matcher names this for a class that no instruction uses.
  void addRegOperands(llvm::MCInst &, unsigned) const {}

  StringRef getToken() const { return Text; }
  bool isToken() const override { return false; }
  bool isImm() const override { return !Registers; }
  bool isMem() const override { return false; }
  /// Registers are matched by kind, never by LLVM's register classes.
  bool isReg() const override { return false; }
  llvm::MCRegister getReg() const override { return {}; }
  SMLoc getStartLoc() const override { return locOf(Text); }
  SMLoc getEndLoc() const override { return rangeOf(Text).End; }
  void print(raw_ostream &OS, const llvm::MCAsmInfo &) const override {
    OS << Text;
  }
};

} // namespace tessera

#endif
