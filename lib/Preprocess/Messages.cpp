//===- Messages.cpp - clang's places and diagnostics, as ours -------------===//

#include "Messages.h"
#include "tessera/Support/Characters.h"
#include "tessera/Support/Limits.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace tessera;
using clang::DiagnosticsEngine;
using clang::SourceLocation;
using clang::SourceManager;

SourceLine tessera::lineOf(const SourceManager &SM, SourceLocation Loc) {
  const clang::PresumedLoc Place = SM.getPresumedLoc(SM.getFileLoc(Loc));
  if (Place.isInvalid())
    return {};
  return {Place.getFilename(), Place.getLine(), Place.getColumn()};
}

SourcePos tessera::positionOf(const SourceManager &SM, SourceLocation Loc) {
  const SourceLine Place = lineOf(SM, Loc);
  if (!Place.Line)
    return {};
  const auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  StringRef Text = SM.getBufferData(File).substr(Offset + 1 - Place.Column);
  unsigned Column = Place.Column;
  if (Place.Column == Offset + 1 && Offset >= ByteOrderMark.size() &&
      Text.consume_front(ByteOrderMark))
    Column -= ByteOrderMark.size();
  return {Place.File.str(), Place.Line, Column, SourcePos::shown(Text)};
}

void tessera::traceOrigin(const SourceManager &SM, SourceLocation Loc,
                          Diagnostics &Diags) {
  constexpr size_t MostShown = 6;
  SmallVector<SourceLocation> Bodies;
  for (; Loc.isMacroID(); Loc = SM.getImmediateMacroCallerLoc(Loc))
    if (!SM.isMacroArgExpansion(Loc))
      Bodies.push_back(Loc);

  for (const SourceLocation Body :
       llvm::reverse(ArrayRef(Bodies).take_front(MostShown))) {
    // What `##` pasted is spelt in no file; show the `##` instead.
    const StringRef Name = clang::Lexer::getImmediateMacroNameForDiagnostics(
        Body, SM, clang::LangOptions());
    const SourceLocation Spelling = SM.getSpellingLoc(Body);
    if (!Name.empty() && !SM.isWrittenInScratchSpace(Spelling))
      Diags.note(positionOf(SM, Spelling),
                 "expanded from macro '" + Name + "'");
  }

  for (size_t Shown = 0; Shown < MostShown; ++Shown) {
    Loc = SM.getIncludeLoc(SM.getFileID(Loc));
    if (Loc.isInvalid() || SM.isWrittenInCommandLineFile(Loc))
      break;
    Diags.note(positionOf(SM, Loc), "in the file included here");
    Loc = SM.getFileLoc(Loc);
  }
}

/// The word after the `#` of a line such as `# if we get here`.
static StringRef wordOfComment(StringRef Line) {
  Line = Line.ltrim();
  if (!Line.consume_front("#") || Line == Line.ltrim())
    return {};
  return Line.ltrim().take_while(llvm::isAlpha);
}

void MessageRelay::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                    const clang::Diagnostic &Info) {
  const SourceManager &SM = Info.getSourceManager();
  const SourceLocation Loc = Info.getLocation();
  const bool IsError = Level >= DiagnosticsEngine::Error;
  const StringRef Flag =
      Info.getDiags()->getDiagnosticIDs()->getWarningOptionForDiag(
          Info.getID());
  if (Level != DiagnosticsEngine::Note)
    Dropped =
        Diags.isFull() ||
        (!IsError && (!Options.isOn(Flag) || ++Warnings > limits::Warnings));
  if (Dropped)
    return;

  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  SourcePos Where = positionOf(SM, Loc);
  if (Level == DiagnosticsEngine::Note)
    return Diags.note(std::move(Where), Message);

  const StringRef Line = Where.Text;
  const std::string Cause =
      describeStrayCharacter(Line.substr(Where.Column - 1));
  if (IsError) {
    const std::pair Place(lineOf(SM, Loc).File, Where.Line);
    Dropped = llvm::is_contained(FaultyLines, Place);
    if (Dropped)
      return;
    FaultyLines.push_back(Place);
    Diags.error(Where, Cause.empty() ? Message.str() : Cause);
  } else {
    Diags.report(Options.make(Flag, Where, Message));
  }

  if (const StringRef Word = wordOfComment(Line);
      !Word.empty() && Info.getID() != clang::diag::err_pp_file_not_found)
    Diags.note("'# " + Word +
               "' was read as a directive; if it is a comment, begin it with "
               "'//'");
  if (Loc.isValid())
    traceOrigin(SM, Loc, Diags);
}
