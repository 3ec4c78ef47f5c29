//===- SymbolChecks.cpp - Assignments and sizes ---------------------------===//

#include "Streamer/SymbolChecks.h"
#include "Messages.h"
#include "Streamer/LateValues.h"
#include "tessera/Support/Limits.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCSymbolELF.h"

using namespace llvm;
using namespace tessera;

const MCExpr *SymbolChecks::addressOf(const ExprValue &V, SMLoc Loc) {
  return MCBinaryExpr::createAdd(Eval.refer(*V.Add.Symbol, Loc),
                                 MCConstantExpr::create(V.Constant, Ctx), Ctx,
                                 Loc);
}

const MCExpr *SymbolChecks::assign(MCSymbol &Symbol, const MCExpr &Value,
                                   SMLoc Loc) {
  if (Symbol.isCommon())
    Report.error(Loc, "'" + Symbol.getName() + "' is a common symbol");
  if (const auto *Known = dyn_cast<MCConstantExpr>(&Value)) {
    if (!isInt<32>(Known->getValue()))
      Assignments.push_back({&Symbol, &Value, Loc});
    if (NextFromLabels) {
      FromLabels.insert(&Symbol);
      Eval.noteFolded(Symbol, *NextFromLabels);
    }
    return &Value;
  }

  Evaluator::Result R = Eval.evaluate(Value, &Symbol);
  const uint64_t PathsHere = Paths.lookup(&Symbol) + 1;
  for (const MCSymbolRefExpr *Ref : R.Undefined) {
    Paths[&Ref->getSymbol()] += PathsHere;
    if (PathsHere > limits::ExpressionTerms)
      R.Failed = Report.limit(Loc, "too many earlier symbols wait on this one",
                              limits::ExpressionTerms);
  }
  if (R.Failed)
    return MCConstantExpr::create(0, Ctx);

  // Keep a running address such as `.set p, p + 4` from becoming a chain.
  const MCExpr *Simpler = &Value;
  if (R.Value && R.Value->Add && !R.Value->Sub && !isa<MCSymbolRefExpr>(Value))
    Simpler = addressOf(*R.Value, Value.getLoc());
  Assignments.push_back({&Symbol, Simpler, Loc});
  return Simpler;
}

void SymbolChecks::settleAssignment(const Fact &Assignment) {
  const auto &[Symbol, Value, Loc] = Assignment;
  if (!Symbol->isVariable() || Symbol->getVariableValue() != Value)
    return;
  const Evaluator::Result R = Eval.evaluate(*Value);
  // Other objects would see only the 32 bits of the symbol table.
  if (R.Value && isExported(*Symbol))
    checkFits(R.Value->Add.Offset + R.Value->Constant, 4, Loc, Report);
  if (R.constant()) {
    Symbol->setVariableValue(MCConstantExpr::create(*R.constant(), Ctx));
    Eval.noteFolded(*Symbol, R);
  } else if (R.Failed ||
             (!Symbol->isTemporary() && (!R.Value || R.Value->Sub) &&
              Report.error(Value->getLoc(), whyNotRelocatable(R)))) {
    Eval.spoil(*Symbol);
  } else if (R.Redefined && R.Value && !R.Value->Sub) {
    Symbol->setVariableValue(addressOf(*R.Value, Value->getLoc()));
  }
}

void SymbolChecks::settleSize(const Fact &Size) {
  const auto &[Symbol, Value, Loc] = Size;
  const StringRef Name = Symbol->getName();
  if (Symbol->isUndefined() && !Symbol->isCommon())
    return Report.warn(Warning::Size, Loc,
                       "size of '" + Name + "', which is not defined");

  const Evaluator::Result R = Eval.evaluate(*Value);
  const std::optional<int64_t> Bytes = R.constant();
  if (!Bytes || !isUInt<32>(*Bytes)) {
    if (!R.Failed)
      Report.error(Loc, "bad size for '" + Name + "': " +
                            (Bytes ? outOfRange(*Bytes, 0, UINT32_MAX)
                                   : describeUnknown(R)));
    return;
  }
  static_cast<MCSymbolELF *>(Symbol)->setSize(
      MCConstantExpr::create(*Bytes, Ctx));

  // Like PopLibs' own, FN_SIZE counts the `nop` before an entry point.
  if (!Report.isOn(Warning::Size) || Report.isBuiltIn(Loc))
    return;
  const std::optional<ExprValue> Start =
      Eval.evaluate(*MCSymbolRefExpr::create(Symbol, Ctx, Loc)).Value;
  if (!Start || !Start->Add.Section)
    return;
  const int64_t Excess = Start->Add.Offset + Start->Constant + *Bytes -
                         Eval.sizeOf(*Start->Add.Section);
  if (Excess > 0)
    Report.warn(Warning::Size, Loc,
                "size of '" + Name + "' reaches " + Twine(Excess) +
                    " bytes past the end of its section");
}

void SymbolChecks::settleAssignments() {
  for (const Fact &Assignment : Assignments)
    settleAssignment(Assignment);
}

void SymbolChecks::settleSizes() {
  for (const Fact &Size : Sizes)
    settleSize(Size);
  for (const Fact &Function : Functions) {
    const auto &Symbol = static_cast<const MCSymbolELF &>(*Function.Symbol);
    if (!Symbol.isVariable() && Symbol.isDefined() && !Symbol.getSize() &&
        Symbol.getBinding() != ELF::STB_LOCAL)
      Report.warn(Warning::MissingSize, Function.Loc,
                  "global function '" + Symbol.getName() + "' has no size");
  }
}
