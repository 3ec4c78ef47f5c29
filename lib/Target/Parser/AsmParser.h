//===- AsmParser.h - The target's side of LLVM's assembly parser ----------===//
//
// LLVM reads labels, macros, conditionals and the common directives. It calls
// this before each statement, for each expression, and for each instruction or
// directive. A brace is a statement of its own, so a bundle may span lines,
// macros and conditionals.
//
// Errors go straight to the Reporter, and LLVM is told that all went well: its
// own recovery would swallow the `}` that ends a faulty instruction.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_ASMPARSER_H
#define TESSERA_LIB_TARGET_PARSER_ASMPARSER_H

#include "Code/Bundler.h"
#include "Parser/CodeletMacros.h"
#include "Parser/Guards.h"
#include "Parser/Includes.h"
#include "Parser/Mismatch.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

namespace tessera {

using llvm::FeatureBitset;
using llvm::MCInst;
using llvm::OperandVector;

class TileAsmParser final : public llvm::MCTargetAsmParser {
public:
  TileAsmParser(llvm::MCAsmParser &Parser, TileStreamer &Out, Bundler &Code,
                Includes &Files, Expansions &Frames, Arch Target,
                Reporter &Report);

  /// Takes a diagnostic of LLVM's own.
  void relay(const llvm::SMDiagnostic &D);

  bool tokenIsStartOfStatement(llvm::AsmToken::TokenKind Kind) override;
  void onLabelParsed(llvm::MCSymbol *Symbol) override;
  void onEndOfFile() override;

  bool parsePrimaryExpr(const llvm::MCExpr *&Result, SMLoc &End) override;
  bool parseDataExpr(const llvm::MCExpr *&Result) override;
  bool parseRegister(llvm::MCRegister &Reg, SMLoc &Start, SMLoc &End) override;
  llvm::ParseStatus tryParseRegister(llvm::MCRegister &Reg, SMLoc &Start,
                                     SMLoc &End) override;

  llvm::ParseStatus parseDirective(llvm::AsmToken Directive) override;

  using MCTargetAsmParser::parseInstruction;
  bool parseInstruction(llvm::ParseInstructionInfo &Info, StringRef Name,
                        SMLoc Loc, OperandVector &Operands) override;
  /// parseInstruction has left nothing to do.
  bool matchAndEmitInstruction(SMLoc, unsigned &, OperandVector &,
                               llvm::MCStreamer &, uint64_t &, bool) override {
    return false;
  }

private:
  /// One way to write a mnemonic: a row of the generated table.
  using Spelling = uint16_t;

#define GET_ASSEMBLER_HEADER
#include "TileGenAsmMatcher.inc"

  // AsmParser.cpp
  Scanner scan();
  void resume(const Scanner &S);
  void endStatement(Scanner &S);
  bool trackConditional(StringRef Name);
  void finishStatement();
  bool parseOperands(Scanner &S);
  void parseCode(Scanner &S);
  bool beginsCode(Scanner &S);
  bool continuesCode(Scanner &S);

  // Matcher.cpp. Each bool is true, having reported it, on an error.
  static ArrayRef<Spelling> spellingsOf(StringRef Mnemonic);
  bool matches(Spelling Row);
  bool matchAndEmit();
  bool emitLoadConstant(const MCInst &Pseudo);
  bool reportUnknownMnemonic();
  bool reportNoMatch();
  bool reportUnavailable(const Form &F);
  void checkCSRSpace(const Form &F);

  // Recovery.cpp
  Scanner scanFrom(SMLoc Loc);
  void skipTo(const char *To);
  void abandon();
  void skipBody();
  bool reportSwallowedBrace();
  void recover();

  // StockMessages.cpp
  void relayError(SMLoc Loc, StringRef Message);

  // Directives.cpp
  bool parseSwitch(StringRef Name);
  bool parseHalves(Scanner &S);
  bool parseStackRecord(Scanner &S);
  bool enterSection(llvm::MCSectionELF &Section, StringRef Name, unsigned Flags,
                    bool Push);
  bool parseWorkerSection(Scanner &S, bool Push);
  bool parseLinkedSection(Scanner &S, bool Push);
  bool parseIncbin(Scanner &S);
  bool parseOrg(Scanner &S);
  bool parsePrint(Scanner &S);

  TileStreamer &Out;
  Bundler &Code;
  Includes &Files;
  Expansions &Frames;
  Arch Target;
  Reporter &Report;
  ExprParser Exprs;
  Guards Guard;
  CodeletMacros BuiltIns;

  bool AllowInvalidOperands = false;
  /// The last statement that LLVM told of, and the last that has a condition.
  SMLoc LastStatement, LastCondition;
  unsigned ErrorsBeforeStatement = 0;
  int64_t LastDatum = 0;
  /// Each `.if` that is open, for want of a place in LLVM's error.
  SmallVector<SMLoc> Conditionals;

  bool MacroHidesMnemonic = false;

  // The instruction being read.
  static constexpr unsigned MostOperands = 5;
  StringRef Mnemonic;
  ArrayRef<Spelling> Spellings;
  SmallVector<std::unique_ptr<llvm::MCParsedAsmOperand>> Slots;
  unsigned NumOperands = 0;
  Operand &operand(unsigned I) {
    return static_cast<TileOperand &>(*Slots[I + 1]);
  }
};

} // namespace tessera

#endif
