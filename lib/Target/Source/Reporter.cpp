//===- Reporter.cpp - Diagnostics at the user's own lines -----------------===//

#include "Source/Reporter.h"
#include "tessera/Support/Characters.h"
#include "tessera/Support/Limits.h"

using namespace llvm;
using namespace tessera;

/// Past this many, even repeats of one error end the assembly.
static constexpr unsigned MostErrors = 5000;

SourcePos Reporter::position(Span Where) {
  const auto [File, Offset] = Frames.origin(Where.Start);
  SourcePos Pos = File->position(Offset);
  if (Where.Size > 1) {
    const auto [LastFile, LastOffset] = Frames.origin(
        SMLoc::getFromPointer(Where.Start.getPointer() + Where.Size - 1));
    const SourceLine Last = LastFile->line(LastOffset);
    if (Last.File == Pos.File && Last.Line == Pos.Line &&
        Last.Column > Pos.Column)
      Pos.Length = Last.Column - Pos.Column + 1;
  }
  return Pos;
}

void Reporter::traceCalls(SMLoc Loc) {
  constexpr unsigned ShownAtEachEnd = 4;
  const auto [File, Offset] = Frames.origin(Loc);
  File->explain(Offset, Diags);

  const Expansions::Frame *Innermost = &Frames.frameOf(Loc);
  for (const auto *F = Innermost; F->Parent; F = F->Parent) {
    const unsigned FromInside = Innermost->Depth - F->Depth;
    if (FromInside >= ShownAtEachEnd && F->Depth > ShownAtEachEnd) {
      if (FromInside == ShownAtEachEnd)
        Diags.note("(skipping " + Twine(F->Depth - ShownAtEachEnd) +
                   " expansions)");
    } else if (F->File) {
      Diags.note(position(F->Caller), "in the file included here");
    } else if (!F->Body.empty()) {
      Diags.note(position(F->Caller), "in expansion of '" + F->Name + "'");
    }
  }
}

void Reporter::report(Diagnostic D, SMLoc Loc) {
  const SourcePos &Pos = D.Where;
  // A built-in macro is one statement to its user, and so gets one error.
  const std::string Kind =
      D.Level == Severity::Error && isBuiltIn(Loc) ? "" : D.Message;
  Dropped = Stopped || !Reported
                            .insert((Pos.File + ":" + Twine(Pos.Line) + ":" +
                                     Twine(Pos.Column) + ":" + Kind)
                                        .str())
                            .second;
  Errors += D.Level == Severity::Error;
  if (!Dropped) {
    Diags.report(std::move(D));
    traceCalls(Loc);
  }
  Stopped |= Diags.isFull() || Errors > MostErrors;
}

bool Reporter::error(Span Where, const Twine &Message) {
  if (Stopped)
    return Dropped = true;
  // Whatever was expected there, the character is the cause.
  const char *P = Where.Start.getPointer();
  const StringRef Text = Frames.frameOf(Where.Start).Text;
  std::string Cause;
  if (P >= Text.begin() && P < Text.end())
    Cause = describeStrayCharacter(Text.substr(P - Text.begin()));
  report(
      {Severity::Error, position(Where), Cause.empty() ? Message.str() : Cause},
      Where.Start);
  return true;
}

bool Reporter::consequence() {
  Stopped |= ++Errors > MostErrors;
  return Dropped = true;
}

void Reporter::warn(Warning W, Span Where, const Twine &Message) {
  Dropped = Stopped || !isOn(W) || ++Warnings > limits::Warnings;
  if (!Dropped)
    report(Options.make(W, position(Where), Message), Where.Start);
}

void Reporter::note(Span Where, const Twine &Message) {
  if (!Dropped)
    Diags.note(position(Where), Message);
}

void Reporter::note(const Twine &Message) {
  if (!Dropped)
    Diags.note(Message);
}

void Reporter::print(Span Where, const Twine &Message) {
  Dropped = ++Warnings > limits::Warnings;
  note(Where, Message);
}

bool Reporter::limit(Span Where, const Twine &What, uint64_t Limit,
                     StringRef Unit) {
  error(Where, pastLimit(What, Limit, Unit));
  return Stopped = true;
}
