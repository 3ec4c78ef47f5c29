//===- InstPrinter.cpp - Instructions as text -----------------------------===//

#include "InstPrinter.h"
#include "tessera/Target/Instruction.h"
#include "llvm/MC/MCInst.h"

using namespace llvm;
using namespace tessera;

#define PRINT_ALIAS_INSTR
#include "TileGenAsmWriter.inc"

void TileInstPrinter::printOperand(const MCInst *MI, unsigned OpNo,
                                   raw_ostream &OS) {
  static constexpr StringLiteral Broadcasts[] = {"", ":B", ":BL", ":BU"};
  const OperandKind &Kind = formOf(MI->getOpcode()).kind(OpNo);
  const MCOperand &Op = MI->getOperand(OpNo);
  if (Kind.isRegister())
    OS << getRegisterName(Op.getReg()) << Broadcasts[unsigned(Kind.Spread)]
       << Kind.Suffix;
  else if (Kind.Symbolic != Reloc::None && !SymbolicOperand.empty())
    OS << SymbolicOperand;
  else if (Kind.isBranchTarget())
    (OS << "0x").write_hex(Op.getImm() * (AsSource ? 1 : 4));
  else
    OS << Op.getImm();
}

void TileInstPrinter::print(const MCInst &MI, StringRef MnemonicSuffix,
                            raw_ostream &OS) {
  Text.clear();
  // An alias such as `nop` would hide the symbolic operand.
  if (!SymbolicOperand.empty() || !printAliasInstr(&MI, 0, TextOS))
    printInstruction(&MI, 0, TextOS);

  // The generated code indents, and puts a blank or a tab after the mnemonic.
  TextOS.flush();
  const StringRef Line = StringRef(Text).substr(1);
  const StringRef Mnemonic = Line.take_until([](char C) { return C <= ' '; });
  OS << Mnemonic << MnemonicSuffix;
  if (Mnemonic.size() < Line.size())
    OS << ' ' << Line.substr(Mnemonic.size() + 1);
}

void TileInstPrinter::printInst(const MCInst *MI, uint64_t, StringRef,
                                const MCSubtargetInfo &, raw_ostream &OS) {
  AsSource = false;
  SymbolicOperand = "";
  print(*MI, "", OS);
}

bool TileInstPrinter::printSource(const MCInst &MI, StringRef Symbolic,
                                  raw_ostream &OS) {
  if (formOf(MI.getOpcode()).Loads && writesOf(MI).Twice)
    return false;
  // Where two forms hold a value, the assembler takes the other one.
  bool ForceUnsigned = false;
  for (const auto &[Id, Op] : zip(formOf(MI.getOpcode()).Operands, MI)) {
    if (Id == OperandId::Upper12 && Symbolic.empty() && !Op.getImm())
      return false;
    if (Id == OperandId::Z16)
      ForceUnsigned = operandKind(OperandId::S16).holds(Op.getImm());
  }
  AsSource = true;
  SymbolicOperand = Symbolic;
  print(MI, ForceUnsigned ? "z" : "", OS);
  return true;
}
