//===- Matcher.cpp - Operands to an instruction ---------------------------===//

#include "Messages.h"
#include "Parser/AsmParser.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstBuilder.h"

using namespace llvm;
using namespace tessera;

#define GET_MATCHER_IMPLEMENTATION
#include "TileGenAsmMatcher.inc"

static bool isPseudo(unsigned Opcode) { return Opcode < FirstOpcode; }

auto TileAsmParser::spellingsOf(StringRef Mnemonic) -> ArrayRef<Spelling> {
  static const auto Rows = [] {
    StringMap<SmallVector<Spelling, 8>, BumpPtrAllocator> Rows(
        std::size(MatchTable0));
    for (const auto &[Row, Entry] : enumerate(MatchTable0))
      Rows[Entry.getMnemonic()].push_back(Row);
    return Rows;
  }();
  const auto Found = Rows.find(Mnemonic);
  return Found == Rows.end() ? ArrayRef<Spelling>() : Found->second;
}

bool TileAsmParser::matches(Spelling Row) {
  const auto &Classes = MatchTable0[Row].Classes;
  static_assert(std::size(MatchTable0[0].Classes) == MostOperands);
  if (NumOperands > MostOperands ||
      (NumOperands < MostOperands && Classes[NumOperands] != InvalidMatchClass))
    return false;
  // From the last, which is the one that most often tells two forms apart.
  for (unsigned I = NumOperands; I--;)
    if (validateOperandClass(*Slots[I + 1], MatchClassKind(Classes[I]), *STI) !=
        Match_Success)
      return false;
  return true;
}

bool TileAsmParser::reportUnknownMnemonic() {
  NearestName Nearest(Mnemonic);
  for (const MatchEntry &Entry : MatchTable0)
    Nearest.consider(Entry.getMnemonic());
  BuiltIns.suggest(Nearest);
  return Report.error(Mnemonic, "unknown instruction or macro '" + Mnemonic +
                                    "'" + Nearest.suggestion());
}

bool TileAsmParser::reportNoMatch() {
  SmallVector<Signature> Signatures;
  for (const Spelling Row : Spellings) {
    Signature &Kinds = Signatures.emplace_back();
    for (const uint8_t Class : MatchTable0[Row].Classes) {
      // The table knows an operand's kind only as the question that it asks.
      TileOperand Probe;
      validateOperandClass(Probe, MatchClassKind(Class), getSTI());
      if (Class != InvalidMatchClass)
        Kinds.push_back(&operandKind(Probe.Asked));
    }
  }
  SmallVector<const Operand *> Written;
  for (unsigned I = 0; I < NumOperands; ++I)
    Written.push_back(&operand(I));
  reportMismatch(Mnemonic, Written, Signatures, Target, Report);
  return true;
}

bool TileAsmParser::reportUnavailable(const Form &F) {
  if (F.existsOn(Target) && (F.runsIn(Out.Mode) || Exprs.AllowAnyContext))
    return false;

  const bool HasOtherForms = any_of(Spellings, [&](Spelling Row) {
    const unsigned Other = MatchTable0[Row].Opcode;
    return isPseudo(Other) ||
           (formOf(Other).existsOn(Target) && formOf(Other).runsIn(Out.Mode));
  });
  const std::string Subject =
      ((HasOtherForms ? "this form of '" : "'") + Mnemonic + "'").str();
  if (!F.existsOn(Target))
    return Report.error(Mnemonic, Subject + " does not exist on " +
                                      archInfo(Target).Name + ", only on " +
                                      targetNames(F.Targets));
  const StringRef Needed = F.InWorker ? "worker" : "supervisor";
  return Report.error(Mnemonic, Subject + " is a " + Needed +
                                    " instruction, but this is " +
                                    contextName(Out.Mode) + " code; '." +
                                    Needed + "' switches");
}

/// A CSR's name is only its index, so in the wrong space it means another CSR.
void TileAsmParser::checkCSRSpace(const Form &F) {
  if (NumOperands != 2)
    return;
  const StringRef Text = operand(F.NumResults).Text;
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

bool TileAsmParser::emitLoadConstant(const MCInst &Pseudo) {
  const bool IsMain = Pseudo.getOpcode() == Tile::LDCONST_m;
  const MCRegister Reg = Pseudo.getOperand(0).getReg();
  const Operand &Source = operand(1);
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
  } else if (!reportUnavailable(formOf(Low))) {
    Code.add(Low);
    if (Value & 0xfff00000)
      Code.add(High);
    return false;
  }
  return true;
}

bool TileAsmParser::matchAndEmit() {
  const auto *Row = find_if(Spellings, [&](Spelling S) { return matches(S); });
  if (Row == Spellings.end())
    return reportNoMatch();
  const MatchEntry &Entry = MatchTable0[*Row];
  MCInst Inst;
  Inst.setLoc(locOf(Mnemonic));
  convertToMCInst(Entry.ConvertFn, Inst, Entry.Opcode, Slots);
  if (isPseudo(Entry.Opcode))
    return emitLoadConstant(Inst);

  const Form &F = formOf(Inst);
  if (reportUnavailable(F))
    return true;
  if (F.System)
    checkCSRSpace(F);
  if (Inst.getFlags() & IsSymbolic && Entry.getMnemonic() != F.Mnemonic)
    Inst.setFlags(Inst.getFlags() | FormIsForced);
  Code.add(Inst);
  return false;
}
