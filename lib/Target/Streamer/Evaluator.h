//===- Evaluator.h - Checked evaluation, with offsets known at once -------===//
//
// No instruction is ever relaxed and TileStreamer writes padding as it goes, so
// a label's offset is final as soon as it is defined. That is what lets
// `.if (. - label) & 7` work whatever lies in between.
//
// LLVM's own evaluator cannot use those offsets. It also traps on an
// overflowing division, wraps shift counts and recurses without bound, so it is
// given only expressions that have passed through this one.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_STREAMER_EVALUATOR_H
#define TESSERA_LIB_TARGET_STREAMER_EVALUATOR_H

#include "Source/Reporter.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCSection.h"
#include "llvm/MC/MCSymbolELF.h"

namespace tessera {

/// Add - Sub + Constant.
struct ExprValue {
  struct Term {
    const llvm::MCSymbol *Symbol = nullptr;
    const llvm::MCSection *Section = nullptr; ///< Null if Offset is unknown.
    uint64_t Offset = 0;
    /// A local alias means this very place, even if Symbol is replaced.
    bool IsPinned = false;

    explicit operator bool() const { return Symbol; }
  };

  int64_t Constant = 0;
  Term Add, Sub;

  bool isAbsolute() const { return !Add && !Sub; }
};

/// True if \p Symbol has been declared global or weak.
bool isExported(const llvm::MCSymbol &Symbol);

class Evaluator {
public:
  struct Result {
    /// Empty if an operator was applied to an address, or on an error.
    std::optional<ExprValue> Value;
    /// An error has been reported.
    bool Failed = false;
    /// A division of something symbolic left a remainder.
    bool Inexact = false;
    /// A symbol was set again after it was named. LLVM would miss that.
    bool Redefined = false;
    /// The greatest offset of any label that was read.
    uint64_t LastLabel = 0;
    /// The references to symbols that are not defined, or not yet.
    SmallVector<const llvm::MCSymbolRefExpr *, 2> Undefined;

    std::optional<int64_t> constant() const {
      return Value && Value->isAbsolute() ? std::optional(Value->Constant)
                                          : std::nullopt;
    }
  };

  Evaluator(llvm::MCContext &Ctx, Reporter &Report)
      : Ctx(Ctx), Report(Report) {}

  /// Names \p Symbol's present value or, if it has none yet, its last one.
  const llvm::MCExpr *refer(const llvm::MCSymbol &Symbol, SMLoc Loc);

  /// It is an error if \p E depends on \p Defining, which it is to define.
  Result evaluate(const llvm::MCExpr &E,
                  const llvm::MCSymbol *Defining = nullptr);

  /// Says that \p Symbol has been given the constant of \p R.
  void noteFolded(const llvm::MCSymbol &Symbol, const Result &R) {
    if (R.Inexact)
      Rounded[&Symbol] = R.LastLabel;
  }
  /// Says that the definition of \p Symbol had an error. Its uses get none.
  void spoil(const llvm::MCSymbol &Symbol) { Spoilt.insert(&Symbol); }

  /// Empty, having reported why at \p Loc, if the operation has no result.
  std::optional<int64_t> apply(llvm::MCBinaryExpr::Opcode Op, int64_t L,
                               int64_t R, SMLoc Loc);
  static int64_t apply(llvm::MCUnaryExpr::Opcode Op, int64_t Value);

  /// Counts a term against the file's limit. False once that is passed.
  bool countTerm(SMLoc Loc);

  /// Empty after a LEB128 whose value, and so size, is not yet known.
  std::optional<uint64_t> offsetOf(const llvm::MCFragment &F);
  /// For use once every LEB128 is known.
  uint64_t sizeOf(const llvm::MCSection &Section);

private:
  const llvm::MCSymbol &symbolOf(const llvm::MCSymbolRefExpr &E) const;
  std::optional<ExprValue> visit(const llvm::MCExpr &E, Result &Out);
  std::optional<ExprValue> visitVariable(const llvm::MCSymbolELF &Symbol,
                                         Result &Out);
  std::optional<ExprValue> visitSymbol(const llvm::MCSymbolRefExpr &E,
                                       Result &Out);
  std::optional<ExprValue> visitBinary(const llvm::MCBinaryExpr &E,
                                       Result &Out);

  llvm::MCContext &Ctx;
  Reporter &Report;
  SMLoc Start;
  const llvm::MCSymbol *Defining = nullptr;
  uint64_t Terms = 0, TermsAtStart = 0;

  /// The references that were made to a symbol after it was set.
  llvm::DenseSet<const llvm::MCExpr *> Backward;
  llvm::DenseSet<const llvm::MCSymbol *> Spoilt;
  /// The LastLabel of each symbol whose value was Inexact.
  llvm::DenseMap<const llvm::MCSymbol *, uint64_t> Rounded;

  llvm::DenseMap<const llvm::MCFragment *, uint64_t> Offsets;
  /// The last fragment of each section that has an offset.
  llvm::DenseMap<const llvm::MCSection *, const llvm::MCFragment *> Frontier;
};

} // namespace tessera

#endif
