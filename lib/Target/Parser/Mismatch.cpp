//===- Mismatch.cpp - Why no form of an instruction matched ---------------===//
//
// The forms that agree with the operands for longest, values aside, are the
// ones that the user most likely meant.
//
//===----------------------------------------------------------------------===//

#include "Parser/Mismatch.h"
#include "Messages.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace tessera;

static void listForms(StringRef Mnemonic, ArrayRef<Signature> Signatures,
                      Reporter &Report) {
  std::string Forms =
      Signatures.size() == 1 ? "the form is:" : "the forms are:";
  for (const Signature &S : Signatures) {
    Forms += "\n  " + Mnemonic.lower();
    for (const auto &[I, Kind] : enumerate(S))
      Forms += (I ? ", " : " ") + std::string(Kind->Syntax);
  }
  Report.note(Forms);
}

static std::string whyWrongShape(const Operand &Op,
                                 ArrayRef<const OperandKind *> Wanted,
                                 Arch Target) {
  if (const auto *Ref = dyn_cast_or_null<MCSymbolRefExpr>(Op.Value.Symbolic)) {
    const StringRef Name = Ref->getSymbol().getName();
    if (Name.starts_with("$") && !Ref->getSymbol().isDefined())
      return unknownRegister(Name, Target);
    if (findRegister(Name))
      return ("a register needs its '$': write '$" + Name + "'").str();
  }
  SmallSetVector<StringRef, 4> Names;
  for (const OperandKind *Kind : Wanted) {
    if (Kind->isRegister() && Op.hasRegisters(*Kind))
      return *Kind->Suffix ? "this operand needs the suffix '" +
                                 std::string(Kind->Suffix) + "'"
                           : "this operand takes no suffix";
    Names.insert(Kind->Syntax);
  }
  return "invalid operand; expected " + join(Names, " or ");
}

/// The forms in \p Best have the right shape, so some value is out of range.
static void reportRange(ArrayRef<const Operand *> Operands,
                        ArrayRef<const Signature *> Best, Reporter &Report) {
  for (const auto &[I, Op] : enumerate(Operands)) {
    SmallVector<const OperandKind *> Kinds;
    for (const Signature *S : Best)
      Kinds.push_back((*S)[I]);
    if (none_of(Kinds, [Op = Op](const auto *K) { return Op->suits(*K); })) {
      Report.error(Op->Text, outOfRange(Op->Value.Constant, Kinds));
      return;
    }
  }
}

void tessera::reportMismatch(StringRef Mnemonic,
                             ArrayRef<const Operand *> Operands,
                             ArrayRef<Signature> Signatures, Arch Target,
                             Reporter &Report) {
  // Of forms that agree equally far, those of the right length are better.
  std::pair<size_t, bool> BestScore;
  SmallVector<const Signature *> Best;
  for (const Signature &S : Signatures) {
    std::pair<size_t, bool> Score{0, S.size() == Operands.size()};
    for (const auto &[Op, Kind] : zip(Operands, S)) {
      if (!Op->hasShape(*Kind))
        break;
      ++Score.first;
    }
    if (Score > BestScore)
      Best.clear();
    BestScore = std::max(Score, BestScore);
    if (Score == BestScore)
      Best.push_back(&S);
  }

  const auto [Agreed, RightLength] = BestScore;
  if (Agreed == Operands.size() && RightLength)
    return reportRange(Operands, Best, Report);

  SmallVector<const OperandKind *> Wanted;
  for (const Signature *S : Best)
    if (Agreed < S->size())
      Wanted.push_back((*S)[Agreed]);
  if (Agreed == Operands.size())
    Report.error(Mnemonic, "too few operands for '" + Mnemonic + "'");
  else if (Wanted.empty())
    Report.error(Operands[Agreed]->Text,
                 "too many operands for '" + Mnemonic + "'");
  else
    Report.error(Operands[Agreed]->Text,
                 whyWrongShape(*Operands[Agreed], Wanted, Target));
  listForms(Mnemonic, Signatures, Report);
}
