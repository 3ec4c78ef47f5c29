//===- Expansions.cpp - Where each of LLVM's buffers came from ------------===//

#include "Source/Expansions.h"

using namespace llvm;
using namespace tessera;

Expansions::Expansions(const SourceMgr &Buffers, SourceMap &Main)
    : Buffers(Buffers) {
  Current = &Frames.emplace_back(Frame{{{}, {}, {}, &Main}, Main.text()});
}

void Expansions::catchUp() {
  while (Frames.size() < Buffers.getNumBuffers()) {
    const StringRef Text =
        Buffers.getMemoryBuffer(Frames.size() + 1)->getBuffer();
    Current = &Frames.emplace_back(
        Frame{Expected, Text, Current, Current->Depth + 1});
    Bytes += Text.size();
  }
}

void Expansions::move(const char *P) {
  catchUp();
  while (Current->Parent && !Current->contains(P))
    Current = Current->Parent;
}

const Expansions::Frame &Expansions::frameOf(SMLoc Loc) {
  catchUp();
  const char *P = Loc.getPointer();
  if (Frames.front().contains(P))
    return Frames.front();
  if (Current->contains(P))
    return *Current;
  for (size_t I = ByStart.size(); I < Frames.size(); ++I)
    ByStart.emplace(Frames[I].Text.data(), &Frames[I]);
  auto After = ByStart.upper_bound(P);
  return After == ByStart.begin() || !std::prev(After)->second->contains(P)
             ? Frames.front()
             : *std::prev(After)->second;
}

const LineIndex &Expansions::linesOf(StringRef Text) {
  return Lines.try_emplace({Text.data(), Text.size()}, Text).first->second;
}

/// Drops a run of `\name`, `\@`, `\+` and `\()` from the front of \p Body.
static StringRef dropSubstitutions(StringRef Body) {
  while (Body.consume_front("\\"))
    if (!Body.consume_front("()") && !Body.consume_front("@") &&
        !Body.consume_front("+"))
      Body = Body.drop_while(Scanner::isNameChar);
  return Body;
}

/// Finds the part of \p Body that became \p P in \p Line, by matching up the
/// literal text between the substitutions.
static const char *alignLine(StringRef Body, StringRef Line, const char *P) {
  const char *Substitution = Body.data();
  while (true) {
    const StringRef Literal = Body.substr(0, Body.find('\\'));
    const bool IsLast = Literal.size() == Body.size();
    const size_t At = IsLast ? Line.rfind(Literal) : Line.find(Literal);
    if (At == StringRef::npos || P < Line.data() + At)
      return Substitution;
    const size_t Column = P - Line.data() - At;
    if (IsLast || Column < Literal.size())
      return Literal.data() + std::min(Column, Literal.size());
    Substitution = Literal.end();
    Body = dropSubstitutions(Body.substr(Literal.size()));
    Line = Line.substr(At + Literal.size());
  }
}

// An argument holds no newline, so line N of the text is line N of the body,
// counting round again for each repetition.
const char *Expansions::inBody(const Frame &F, const char *P) {
  const LineIndex &Text = linesOf(F.Text), &Body = linesOf(F.Body);
  const size_t Number = Text.lineAt(P - F.Text.data());
  const size_t Period = Body.size() - 1;
  if (!Period && !F.Body.contains('\\'))
    return F.Body.data() + (P - F.Text.data()) % F.Body.size();
  return alignLine(Body[Period ? Number % Period : 0].ltrim(" \t"),
                   Text[Number].ltrim(" \t"), P);
}

Expansions::Place Expansions::origin(SMLoc Loc) {
  while (true) {
    const Frame &F = frameOf(Loc);
    const char *P = Loc.getPointer();
    if (F.File)
      return {F.File, F.contains(P) ? size_t(P - F.Text.data()) : 0};
    Loc = F.Body.empty() ? F.Caller : SMLoc::getFromPointer(inBody(F, P));
  }
}
