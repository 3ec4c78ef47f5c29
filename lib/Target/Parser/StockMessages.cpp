//===- StockMessages.cpp - LLVM's own diagnostics, relocated and sharpened ===//
//
// LLVM places these in its expansion buffers, and some of them describe only a
// symptom. The Reporter moves them to the user's lines; the cause is added
// here.
//
//===----------------------------------------------------------------------===//

#include "Messages.h"
#include "Parser/AsmParser.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

static constexpr StringLiteral CommonDirectives[] = {
    ".worker",
    ".supervisor",
    ".allow_optimizations",
    ".allow_invalid_repeat",
    ".allow_invalid_operands",
    ".error_on_invalid_operands",
    ".allow_invalid_execution_mode",
    ".error_on_invalid_execution_mode",
    ".warn_on_invalid_bundles",
    ".error_on_invalid_bundles",
    ".half",
    ".word",
    ".byte",
    ".short",
    ".int",
    ".long",
    ".quad",
    ".float",
    ".ascii",
    ".asciz",
    ".space",
    ".fill",
    ".zero",
    ".align",
    ".balign",
    ".p2align",
    ".section",
    ".pushsection",
    ".popsection",
    ".text",
    ".data",
    ".bss",
    ".globl",
    ".global",
    ".weak",
    ".type",
    ".size",
    ".set",
    ".equ",
    ".macro",
    ".endm",
    ".rept",
    ".endr",
    ".if",
    ".ifc",
    ".else",
    ".elseif",
    ".endif",
    ".include",
    ".error"};

/// Reports the first \p End in \p Text that LLVM has passed over, if any.
static bool reportMissedEnd(StringRef Text, StringRef End, Reporter &Report) {
  for (Scanner S(Text, Text.data()); !S.rest().empty();
       S.skipToNextStatement()) {
    for (bool IsFirst = true; !S.atEndOfStatement(); IsFirst = false) {
      const StringRef Found = S.peekName();
      if (Found.starts_with_insensitive(End) && !Found.starts_with(End))
        return Report.error(Found, "'" + Found +
                                       "' ends nothing, because it must be in "
                                       "lower case: write '" +
                                       Found.lower() + "'");
      if (Found == End && !IsFirst)
        return Report.error(Found, "'" + Found +
                                       "' ends nothing, because it must begin "
                                       "its statement; put ';' before it");
      S.skipToken();
    }
  }
  return false;
}

static unsigned sizeOfDatum(StringRef Statement) {
  const std::string Name = Statement.take_while(Scanner::isNameChar).lower();
  if (Name == ".byte" || Name == ".dc.b")
    return 1;
  return is_contained({".short", ".2byte", ".value", ".dc", ".dc.w"}, Name) ? 2
                                                                            : 4;
}

void TileAsmParser::relayError(SMLoc Loc, StringRef Message) {
  const StringRef Text = scanFrom(Loc).rest();
  const StringRef Word = Text.take_while(Scanner::isNameChar);
  if (Message == "unknown directive") {
    NearestName Nearest(Word);
    for (const StringRef Each : CommonDirectives)
      Nearest.consider(Each);
    Report.error(Word,
                 "unknown directive '" + Word + "'" + Nearest.suggestion());
  } else if (Message.starts_with("no matching '.end")) {
    const StringRef End = Message.contains(".endr") ? ".endr" : ".endm";
    if (!reportMissedEnd(Text, End, Report))
      Report.error(Word, "'" + Word + "' has no '" + End + "'");
    // LLVM has read to the end looking for it, and past any `.endif`.
    Conditionals.clear();
  } else if (Message == "unmatched .ifs or .elses") {
    if (!Conditionals.empty())
      Report.error(Conditionals.back(), "this conditional has no '.endif'");
    else if (!Report.errorCount())
      Report.error(Loc, Message);
  } else if (Message == "unmatched '.endr' directive") {
    if (!Report.errorCount())
      Report.error(Loc, Message);
  } else if (Message == "Unfinished frame!") {
    Report.error(Loc, "a '.cfi_startproc' has no '.cfi_endproc'");
  } else if (Message == "unexpected token in macro instantiation" &&
             Text.starts_with("=")) {
    Report.error(Loc, "a macro argument that holds '=' must be in quotes");
  } else if (Message.starts_with("expected absolute expression")) {
    Report.error(Loc, notKnownHere(Exprs.lastUnknown()));
  } else if (Message != "out of range literal value" ||
             checkFits(LastDatum,
                       sizeOfDatum(scanFrom(Out.getStartTokLoc()).rest()), Loc,
                       Report)) {
    Report.error(Loc, Message);
  }
}

void TileAsmParser::relay(const SMDiagnostic &D) {
  const SMLoc Loc = D.getLoc().isValid() ? D.getLoc() : Out.getStartTokLoc();
  const StringRef Message = D.getMessage();
  // Where LLVM warns that it has changed a value, that is an error here.
  const bool IsWarning = D.getKind() == SourceMgr::DK_Warning &&
                         !Message.contains("truncated") &&
                         !Message.starts_with("ignoring non-zero");
  Guard.countStockMessage(D);
  // Notes trace macro calls, as the Reporter does better, and any error after a
  // statement's first is a consequence of that one.
  if (IsWarning) {
    Report.warn(Warning::Unnamed, Loc, Message);
  } else if (D.getKind() != SourceMgr::DK_Note &&
             Report.errorCount() == ErrorsBeforeStatement) {
    if (!reportSwallowedBrace())
      relayError(Loc, Message);
    skipBody();
  }
  if (Report.isStopped())
    abandon();
}
