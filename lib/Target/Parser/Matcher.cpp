//===- Matcher.cpp - Operands to an instruction ---------------------------===//

#include "Messages.h"
#include "Parser/AsmParser.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"

using namespace llvm;
using namespace tessera;

#define GET_MATCHER_IMPLEMENTATION
#include "TileGenAsmMatcher.inc"

static auto spellingsOf(StringRef Mnemonic) {
  return make_range(std::equal_range(
      std::begin(MatchTable0), std::end(MatchTable0), Mnemonic, LessOpcode()));
}

bool TileAsmParser::isMnemonic(StringRef Name) {
  return !spellingsOf(Name).empty();
}

bool TileAsmParser::reportUnknownMnemonic() {
  NearestName Nearest(Mnemonic);
  for (const MatchEntry &Entry : MatchTable0)
    Nearest.consider(Entry.getMnemonic());
  BuiltIns.suggest(Nearest);
  return Report.error(Mnemonic, "unknown instruction or macro '" + Mnemonic +
                                    "'" + Nearest.suggestion());
}

void TileAsmParser::reportNoMatch(const OperandVector &Operands) {
  SmallVector<Signature> Signatures;
  for (const MatchEntry &Entry : spellingsOf(Slots.front().Text)) {
    Signature &Kinds = Signatures.emplace_back();
    for (const uint8_t Class : Entry.Classes) {
      // The table knows an operand's kind only as the question that it asks.
      TileOperand Probe;
      validateOperandClass(Probe, MatchClassKind(Class), getSTI());
      if (Class != InvalidMatchClass)
        Kinds.push_back(&operandKind(Probe.Asked));
    }
  }
  SmallVector<const Operand *> Written;
  for (size_t I = 1; I < Operands.size(); ++I)
    Written.push_back(&Slots[I]);
  reportMismatch(Mnemonic, Written, Signatures, Target, Report);
}

bool TileAsmParser::checkAvailable(const MCInst &Inst) {
  const Form &F = formOf(Inst);
  if (F.existsOn(Target) && (F.runsIn(Out.Mode) || Exprs.AllowAnyContext))
    return true;

  const bool HasOtherForms =
      any_of(spellingsOf(Slots.front().Text), [&](const MatchEntry &Entry) {
        return Entry.Opcode < FirstOpcode ||
               (formOf(Entry.Opcode).existsOn(Target) &&
                formOf(Entry.Opcode).runsIn(Out.Mode));
      });
  const std::string Subject =
      ((HasOtherForms ? "this form of '" : "'") + Mnemonic + "'").str();
  if (!F.existsOn(Target))
    return !Report.error(Mnemonic, Subject + " does not exist on " +
                                       archInfo(Target).Name + ", only on " +
                                       targetNames(F.Targets));
  const StringRef Needed = F.InWorker ? "worker" : "supervisor";
  return !Report.error(Mnemonic, Subject + " is a " + Needed +
                                     " instruction, but this is " +
                                     contextName(Out.Mode) + " code; '." +
                                     Needed + "' switches");
}

/// A CSR's name is only its index, so in the wrong space it means another CSR.
void TileAsmParser::checkCSRSpace(const MCInst &Inst,
                                  const OperandVector &Operands) {
  const Form &F = formOf(Inst);
  if (Operands.size() != 3)
    return;
  const StringRef Text = Slots[F.NumResults ? 2 : 1].Text;
  const CSR *Named = findCSR(Text.substr(1).ltrim());
  if (!Text.starts_with("$") || !Named ||
      (!Named->IsWeight && (Named->Index >= 256) == F.Aux))
    return;
  Report.warn(Warning::CSRSpace, Text,
              "this reaches another register, since '" + Text + "' needs " +
                  (Named->IsWeight ? "'ld64putcs' or 'ld128putcs'"
                   : F.Aux         ? "'get' or 'put' with an $m register"
                                   : "'uget' or 'uput' with an $a register"));
}

void TileAsmParser::emitLoadConstant(const MCInst &Pseudo) {
  const bool IsMain = Pseudo.getOpcode() == Tile::LDCONST_m;
  const MCRegister Reg = Pseudo.getOperand(0).getReg();
  const Operand &Source = Slots[2];
  const OperandKind &Kind = operandKind(OperandId::Word32);
  const SMLoc Loc = Pseudo.getLoc();

  Evaluator::Result R{ExprValue{Source.Value.Constant}};
  if (Source.Value.Symbolic)
    R = Out.evaluator().evaluate(*Source.Value.Symbolic);
  const int64_t Value = R.constant().value_or(0);
  MCInst Low = MCInstBuilder(IsMain ? Tile::SETZI_m : Tile::SETZI_a)
                   .addReg(Reg)
                   .addImm(Value & 0xfffff)
                   .setLoc(Loc);
  MCInst High = MCInstBuilder(IsMain ? Tile::OR_hi : Tile::OR_ahi)
                    .addReg(Reg)
                    .addReg(Reg)
                    .addImm(Value & 0xfff00000)
                    .setLoc(Loc);

  if (Out.OpenBundle.isValid()) {
    Report.error(Mnemonic, "'ldconst' may take two words, so it cannot be "
                           "bundled; use 'setzi', or 'setzi' with MASK_UPPER "
                           "and 'or' with MASK_LOWER");
  } else if (isa_and_nonnull<MCSpecifierExpr>(Source.Value.Symbolic)) {
    Report.error(Source.Text, "'ldconst' takes no variant; use 'setzi'");
  } else if (!R.constant()) {
    if (!R.Failed) {
      Report.error(Source.Text, "the size of 'ldconst' depends on its value, "
                                "which is not known here: " +
                                    describeUnknown(R));
      Report.note(
          "use 'setzi' for an address or any 20-bit value, or else "
          "'setzi' with MASK_UPPER(x) and then 'or' with MASK_LOWER(x)");
    }
  } else if (!Kind.holds(Value)) {
    Report.error(Source.Text, outOfRange(Value, &Kind));
  } else if (checkAvailable(Low)) {
    Code.add(Low);
    if (Value & 0xfff00000)
      Code.add(High);
    return;
  }
  Code.addFaulty(Loc);
}

bool TileAsmParser::matchAndEmitInstruction(SMLoc Loc, unsigned &,
                                            OperandVector &Operands,
                                            MCStreamer &, uint64_t &ErrorInfo,
                                            bool) {
  if (Operands.empty())
    return false;
  MCInst Inst;
  Inst.setLoc(Loc);
  if (MatchInstructionImpl(Operands, Inst, ErrorInfo, false) != Match_Success) {
    reportNoMatch(Operands);
    Code.addFaulty(Loc);
  } else if (Inst.getOpcode() < FirstOpcode) {
    emitLoadConstant(Inst);
  } else if (!checkAvailable(Inst)) {
    Code.addFaulty(Loc);
  } else {
    const Form &F = formOf(Inst);
    if (F.System)
      checkCSRSpace(Inst, Operands);
    if (any_of(Inst, [](const MCOperand &Op) { return Op.isExpr(); }) &&
        Slots.front().Text != F.Mnemonic)
      Inst.setFlags(Inst.getFlags() | FormIsForced);
    Code.add(Inst);
  }
  return false;
}
