//===- SymbolChecks.h - Assignments and sizes -----------------------------===//
//
// LLVM evaluates these as it writes the symbol table, where a bad one is fatal
// or hangs. They are checked here first, and where possible made constants.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_STREAMER_SYMBOLCHECKS_H
#define TESSERA_LIB_TARGET_STREAMER_SYMBOLCHECKS_H

#include "Streamer/Evaluator.h"
#include "llvm/ADT/DenseSet.h"

namespace tessera {

class SymbolChecks {
public:
  SymbolChecks(llvm::MCContext &Ctx, Evaluator &Eval, Reporter &Report)
      : Ctx(Ctx), Eval(Eval), Report(Report) {}

  /// Returns what to assign instead of \p Value: the same, or simpler.
  const llvm::MCExpr *assign(llvm::MCSymbol &Symbol, const llvm::MCExpr &Value,
                             SMLoc Loc);
  /// Set if the value about to be assigned was folded from labels. The vendor
  /// counts such a symbol as symbolic, which changes what a branch to it means.
  const Evaluator::Result *NextFromLabels = nullptr;
  bool isFromLabels(const llvm::MCSymbol &Symbol) const {
    return FromLabels.contains(&Symbol);
  }

  void noteSize(llvm::MCSymbol &Symbol, const llvm::MCExpr &Size, SMLoc Loc) {
    Sizes.push_back({&Symbol, &Size, Loc});
  }
  void noteFunction(llvm::MCSymbol &Symbol, SMLoc Loc) {
    if (Report.isOn(Warning::MissingSize))
      Functions.push_back({&Symbol, nullptr, Loc});
  }

  void settleAssignments();
  void settleSizes();

private:
  struct Fact {
    llvm::MCSymbol *Symbol;
    const llvm::MCExpr *Value;
    SMLoc Loc;
  };

  const llvm::MCExpr *addressOf(const ExprValue &V, SMLoc Loc);
  void settleAssignment(const Fact &Assignment);
  void settleSize(const Fact &Size);

  llvm::MCContext &Ctx;
  Evaluator &Eval;
  Reporter &Report;
  std::vector<Fact> Assignments, Sizes, Functions;
  llvm::DenseSet<const llvm::MCSymbol *> FromLabels;
  /// How many paths lead from assigned symbols to each one not yet defined.
  llvm::DenseMap<const llvm::MCSymbol *, uint64_t> Paths;
};

} // namespace tessera

#endif
