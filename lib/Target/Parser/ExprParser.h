//===- ExprParser.h - Expressions and literals ----------------------------===//
//
// The grammar and the 64-bit arithmetic are LLVM's, which are GNU as's. To them
// this adds CSR names, half literals, relocation variants, MASK_LOWER and
// MASK_UPPER. It reads every expression in a source, those of LLVM's own
// directives too, so each is bounded in depth and checked as it is folded.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_EXPRPARSER_H
#define TESSERA_LIB_TARGET_PARSER_EXPRPARSER_H

#include "Streamer/Streamer.h"
#include "llvm/ADT/APFloat.h"

namespace tessera {

/// A constant is known where it is read, without regard to any label.
struct ParsedExpr {
  int64_t Constant = 0;
  const llvm::MCExpr *Symbolic = nullptr;
};

/// Each function returns true, having reported it, on an error.
class ExprParser {
public:
  ExprParser(TileStreamer &Out, Arch Target, Reporter &Report)
      : Out(Out), Ctx(Out.getContext()), Target(Target), Report(Report) {}

  /// Set while CSRs of the other context may be named.
  bool AllowAnyContext = false;

  /// Reads an expression whose value may become a relocation. If it has a
  /// variant, the result is an MCSpecifierExpr.
  bool parseValue(Scanner &S, ParsedExpr &Result);
  /// Reads an expression with no variant, and folds it if its labels are known.
  bool parseFolded(Scanner &S, ParsedExpr &Result);
  /// Reads an expression that must be known here.
  bool parseConstant(Scanner &S, int64_t &Result);

  /// True if a real number or `infh` comes next, perhaps negated.
  static bool atHalf(Scanner S);
  bool parseHalf(Scanner &S, ParsedExpr &Result);

  /// Checks the operands of \p Directive, which LLVM would round to infinity.
  bool checkReals(Scanner S, StringRef Directive,
                  const llvm::fltSemantics &Type);

  const llvm::MCExpr *materialize(const ParsedExpr &E);
  /// Why the last parseFolded gave no constant.
  const Evaluator::Result &lastUnknown() const { return LastUnknown; }

private:
  bool parse(Scanner &S, ParsedExpr &Result);
  bool parseOperators(Scanner &S, unsigned MinPrecedence, SMLoc Start,
                      ParsedExpr &Left);
  bool parseTerm(Scanner &S, ParsedExpr &Result);
  bool parsePrimary(Scanner &S, ParsedExpr &Result);
  bool parseBracketed(Scanner &S, ParsedExpr &Result);
  bool parseNumber(Scanner &S, ParsedExpr &Result);
  bool parseCharacter(Scanner &S, ParsedExpr &Result);
  bool parseDollar(Scanner &S, ParsedExpr &Result);
  bool parseName(Scanner &S, ParsedExpr &Result);
  bool parseVariant(Scanner &S);
  bool combine(llvm::MCBinaryExpr::Opcode Op, SMLoc OpLoc, SMLoc Start,
               ParsedExpr &Left, const ParsedExpr &Right);
  ParsedExpr refer(llvm::MCSymbol &Symbol, SMLoc Loc);

  TileStreamer &Out;
  llvm::MCContext &Ctx;
  Arch Target;
  Reporter &Report;
  Evaluator::Result LastUnknown;

  // Of the expression being read.
  unsigned Depth = 0, SymbolicTerms = 0;
  const RelocInfo *Variant = nullptr;
  StringRef VariantText;
};

} // namespace tessera

#endif
