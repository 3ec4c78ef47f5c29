//===- Recovery.cpp - Going on after a faulty directive -------------------===//
//
// One mistake should give one error. So what a faulty statement would have
// defined or opened must not be missed by the statements after it.
//
//===----------------------------------------------------------------------===//

#include "Parser/AsmParser.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

Scanner TileAsmParser::scanFrom(SMLoc Loc) {
  return {Frames.frameOf(Loc).Text, Loc.getPointer()};
}

/// Moves on to \p To, if that is ahead in the current buffer. The last
/// statement of an expansion is a directive that LLVM added, and must see in
/// order to return to the caller.
void TileAsmParser::skipTo(const char *To) {
  const char *Here = getTok().getLoc().getPointer();
  const Expansions::Frame &F = Frames.follow(Here);
  const char *Last = F.File ? F.Text.end() : F.Text.data() + F.Text.rfind('.');
  if (F.contains(Here) && F.contains(To) && Here < std::min(To, Last))
    resume({F.Text, std::min(To, Last)});
}

void TileAsmParser::abandon() {
  skipTo(Frames.follow(getTok().getLoc().getPointer()).Text.end());
}

/// Skips the body of the statement, if it would have opened one.
void TileAsmParser::skipBody() {
  Scanner S = scanFrom(Out.getStartTokLoc());
  const std::string Name = S.peekName().lower();
  if (Name != ".macro" && !Scanner::isRepetition(Name))
    return;
  S.skipBody(/*OfMacro=*/Name == ".macro");
  if (!S.name().empty())
    skipTo(S.position());
}

/// Reports a `}` that LLVM has taken for part of the statement.
bool TileAsmParser::reportSwallowedBrace() {
  if (!Out.OpenBundle.isValid())
    return false;
  Scanner S = scanFrom(Out.getStartTokLoc());
  S.skipToEndOfInstruction();
  if (S.peek() != '}')
    return false;
  Code.closeFaulty(S.loc());
  return Report.error(S.loc(), "a macro call or a directive does not end at "
                               "'}'; put ';' before it");
}

/// Follows a statement that had an error, and was no instruction.
void TileAsmParser::recover() {
  Code.spoilLayout();
  if (!LastStatement.isValid())
    return;
  Scanner S = scanFrom(LastStatement);
  StringRef Name = S.name();
  if (is_contained({".set", ".equ", ".equiv"}, Name.lower()))
    Name = S.name();
  else if (S.peek() != '=')
    return;
  if (!Name.empty())
    Out.evaluator().spoil(*getContext().getOrCreateSymbol(Name));
}
