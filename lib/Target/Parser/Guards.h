//===- Guards.h - What keeps LLVM's parser quick and small ----------------===//
//
// LLVM expands whatever it is asked to, however large, and trusts the counts in
// its directives. So each statement is looked at here before LLVM acts on it.
// Passing a limit is a located error that ends the assembly.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_GUARDS_H
#define TESSERA_LIB_TARGET_PARSER_GUARDS_H

#include "Parser/CodeletMacros.h"
#include "Parser/ExprParser.h"

namespace tessera {

class Guards {
public:
  Guards(llvm::MCContext &Ctx, Expansions &Frames, ExprParser &Exprs,
         Reporter &Report)
      : Ctx(Ctx), Frames(Frames), Exprs(Exprs), Report(Report) {}

  /// \p S is at the statement's start, which LLVM may yet skip.
  void beginStatement(const Scanner &S, StringRef Name, MacroCall Call);
  /// \p Arguments follow the directive. True if it has been reported.
  bool refusesDirective(StringRef Name, const Scanner &Arguments);

  /// True if it has been reported.
  bool countStatements(uint64_t Count, SMLoc Loc);
  void countLabel(SMLoc Loc);
  void countStockMessage(const llvm::SMDiagnostic &D);

private:
  bool checkExpansion(uint64_t Bytes, SMLoc Loc);
  uint64_t substitutions(StringRef Body) const;
  bool checkBytes(Scanner S);
  bool parseCount(Scanner S, uint64_t &Count);
  bool checkRepetition(StringRef Name, Scanner S, uint64_t ArgumentBytes);
  void enter(const Expansions::Frame &F);

  llvm::MCContext &Ctx;
  Expansions &Frames;
  ExprParser &Exprs;
  Reporter &Report;
  uint64_t Statements = 0, Labels = 0, MessageCost = 0, ExpandedBytes = 0;
  /// After `.altmacro`, any name in a body may be a parameter.
  bool AltMacro = false;
};

} // namespace tessera

#endif
