//===- Diagnostics.cpp - Errors, warnings and notes as values -------------===//

#include "tessera/Support/Diagnostics.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace tessera;

std::string SourcePos::shown(StringRef Text) {
  constexpr size_t Longest = 1000;
  const StringRef Line = Text.take_front(Longest + 1).split('\n').first;
  return Line.size() > Longest ? "" : Line.rtrim('\r').str();
}

SourcePos SourcePos::inText(StringRef File, StringRef Contents, size_t Offset) {
  const StringRef Before = Contents.take_front(Offset);
  const size_t Start = Before.rfind('\n') + 1;
  return {File.str(), unsigned(Before.count('\n') + 1),
          unsigned(Before.size() - Start + 1), shown(Contents.substr(Start))};
}

SourcePos SourcePos::inFile(StringRef File, unsigned Line, unsigned Column) {
  SourcePos Pos{File.str(), Line, Column};
  // The name comes from an object, so it may be that of a pipe or a device.
  if (!Line || !sys::fs::is_regular_file(File))
    return Pos;
  if (auto Contents = expectedToOptional(readText(File))) {
    StringRef Rest = (*Contents)->getBuffer();
    for (unsigned I = 1; I < Line && !Rest.empty(); ++I)
      Rest = Rest.split('\n').second;
    Pos.Text = shown(Rest);
  }
  return Pos;
}

void Diagnostic::print(raw_ostream &OS, StringRef Tool) const {
  const SourceMgr::DiagKind Kind =
      Level == Severity::Error     ? SourceMgr::DK_Error
      : Level == Severity::Warning ? SourceMgr::DK_Warning
                                   : SourceMgr::DK_Note;
  std::string Place = Where.File;
  if (Place.empty() && Level != Severity::Note)
    Place = Tool;
  if (Where.Line)
    Place += ":" + utostr(Where.Line);
  if (Where.Line && Where.Column)
    Place += ":" + utostr(Where.Column);
  SMDiagnostic(Place, Kind, Message).print(nullptr, OS);

  const StringRef Text = Where.Text;
  if (Text.empty())
    return;
  OS << Text << '\n';
  if (!Where.Column)
    return;
  // Tabs are repeated and UTF-8 continuation bytes skipped, so that the caret
  // lines up on any terminal.
  for (const char C : Text.take_front(Where.Column - 1))
    if ((C & 0xc0) != 0x80)
      OS << (C == '\t' ? C : ' ');
  const size_t Length = Text.substr(Where.Column - 1, Where.Length).size();
  WithColor(OS, raw_ostream::GREEN, /*Bold=*/true)
      << '^' << std::string(Length ? Length - 1 : 0, '~');
  OS << '\n';
}

bool Diagnostics::isFull() const { return NumErrors > limits::Errors; }

void Diagnostics::report(Diagnostic D) {
  if (isFull())
    return;
  NumErrors += D.Level == Severity::Error;
  if (isFull())
    D = {Severity::Error,
         {D.Where.File, D.Where.Line, D.Where.Column},
         "too many errors; stopping after " + utostr(limits::Errors)};
  List.push_back(std::move(D));
}

bool Diagnostics::check(Error E) {
  if (!E)
    return true;
  handleAllErrors(
      std::move(E),
      [&](const FileError &F) {
        error({F.getFileName().str()}, F.messageWithoutFileInfo());
      },
      [&](const ErrorInfoBase &Other) { error(Other.message()); });
  return false;
}

void Diagnostics::append(const Diagnostics &Other) {
  append_range(List, Other.List);
  NumErrors += Other.NumErrors;
}

void Diagnostics::print(raw_ostream &OS, StringRef Tool) const {
  for (const Diagnostic &D : List)
    D.print(OS, Tool);
}

std::string tessera::hex(int64_t Value) {
  return (Value < 0 ? "-0x" : "0x") +
         utohexstr(AbsoluteValue(Value), /*LowerCase=*/true);
}

std::string tessera::pastLimit(const Twine &What, uint64_t Limit,
                               StringRef Unit) {
  if (Unit == "bytes") {
    Unit = Limit >> 20 ? "MiB" : "KiB";
    Limit >>= Limit >> 20 ? 20 : 10;
  }
  return (What + " (the limit is " + Twine(Limit) + (Unit.empty() ? "" : " ") +
          Unit + ")")
      .str();
}

void NearestName::consider(StringRef Candidate) {
  if (Candidate == Typo || (!Best.empty() && Best.size() == Typo.size() &&
                            Typo.equals_insensitive(Best)))
    return;
  unsigned Distance = Typo.edit_distance_insensitive(
      Candidate, /*AllowReplacements=*/true, std::max(Limit, 2U));
  // Two letters that have changed places are one slip.
  if (Distance == 2 && std::ranges::is_permutation(Typo, Candidate))
    Distance = 1;
  if (Distance > Limit || Distance >= Typo.size())
    return;
  Best = Candidate;
  Limit = Distance ? Distance - 1 : 0;
}

std::string NearestName::suggestion() const {
  return Best.empty() ? "" : "; did you mean '" + Best + "'?";
}
