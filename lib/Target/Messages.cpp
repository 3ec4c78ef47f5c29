//===- Messages.cpp - Explanations that several checks share --------------===//

#include "Messages.h"
#include "Parser/Registers.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;
using namespace tessera;

static std::string describeValue(int64_t Value) {
  return "value " + itostr(Value) +
         (Value > 0xffff ? " (" + hex(Value) + ")" : "");
}

std::string tessera::outOfRange(int64_t Value, int64_t Min, int64_t Max) {
  return describeValue(Value) + " is out of range " + itostr(Min) + " to " +
         itostr(Max);
}

std::string tessera::outOfRange(int64_t Value,
                                ArrayRef<const OperandKind *> Kinds) {
  int64_t Min = 0, Max = 0;
  std::string Hint;
  for (const OperandKind *Kind : Kinds) {
    if (Kind->Shift) {
      Hint = ", and is no 32-bit value with its low 20 bits clear";
      continue;
    }
    Min = std::min(Min, Kind->min());
    Max = std::max(Max, Kind->max());
    if (Kind->Id == OperandId::BodySize)
      Hint = "; a 'rpt' body holds 1 to 256 bundles";
    else if (Kind->isBranchTarget())
      Hint = "; a constant target counts words";
  }
  return outOfRange(Value, Min, Max) + Hint;
}

std::string tessera::targetNames(unsigned Targets) {
  SmallVector<StringRef> Names;
  for (const ArchInfo &Info : Archs)
    if (Targets >> unsigned(Info.Id) & 1)
      Names.push_back(Info.Name);
  return join(Names, " and ");
}

std::string tessera::unknownRegister(StringRef Name, Arch Target) {
  if (const CSR *Elsewhere = findCSR(Name.substr(1)))
    return ("'" + Name + "' does not exist on " + archInfo(Target).Name +
            ", only on " + targetNames(Elsewhere->Targets))
        .str();
  NearestName Nearest(Name);
  // Registers are in lower case, and CSRs in capitals.
  if (Name.lower() == Name || findRegister(Name.substr(1).lower()))
    for (const std::string &Each : allRegisterNames())
      Nearest.consider("$" + Each);
  for (const CSR &Each : allCSRs())
    if (Each.existsOn(Target))
      Nearest.consider(std::string("$") + Each.Name);
  return ("unknown register or CSR '" + Name + "'" + Nearest.suggestion())
      .str();
}

std::string tessera::describeUnknown(const MCSymbol &Symbol) {
  // LLVM makes up such a name for a numbered label.
  if (Symbol.getName().empty() || Symbol.getName().starts_with(".Ltmp"))
    return Symbol.isDefined() ? "this is an address" : "the label comes later";
  return ("'" + Symbol.getName() +
          (Symbol.isDefined() ? "' is an address" : "' is not defined"))
      .str();
}

std::string tessera::describeUnknown(const Evaluator::Result &R) {
  if (!R.Undefined.empty())
    return describeUnknown(R.Undefined.front()->getSymbol());
  if (!R.Value || !R.Value->Add)
    return "it depends on an address, which only the linker knows";
  if (!R.Value->Sub)
    return describeUnknown(*R.Value->Add.Symbol);
  return R.Value->Add.Section && R.Value->Sub.Section
             ? "the two labels are in different sections"
             : "it spans a LEB128 value of unknown size";
}

std::string tessera::notKnownHere(const Evaluator::Result &R) {
  return "this must be a constant that is known here, but " +
         describeUnknown(R);
}

std::string tessera::whyNotRelocatable(const Evaluator::Result &R) {
  return "expected a constant, or an address plus a constant, but " +
         describeUnknown(R) +
         (R.Value ? "; the tile has no relocation for a difference" : "");
}

bool tessera::reportMissingLabels(const Evaluator::Result &R, Arch Target,
                                  Reporter &Report) {
  for (const MCSymbolRefExpr *Ref : R.Undefined) {
    const auto &Symbol = static_cast<const MCSymbolELF &>(Ref->getSymbol());
    const StringRef Name = Symbol.getName();
    const char *Text = Ref->getLoc().getPointer();
    if (Symbol.isTemporary() && Text && isDigit(*Text))
      return Report.error(Ref->getLoc(), "no label '" +
                                             Twine(strtoull(Text, nullptr, 0)) +
                                             ":' follows");
    if (Symbol.isTemporary())
      return Report.error(Ref->getLoc(),
                          "local label '" + Name + "' is not defined");
    if (Name.starts_with("$") && !Symbol.isBindingSet())
      return Report.error(Ref->getLoc(), unknownRegister(Name, Target));
  }
  return false;
}
