//===- Guards.cpp - What keeps LLVM's parser quick and small --------------===//

#include "Parser/Guards.h"
#include "tessera/Support/Limits.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

static uint64_t statementSize(Scanner S) {
  const char *Start = S.position();
  S.skipToEndOfStatement();
  return S.position() - Start;
}

bool Guards::countStatements(uint64_t Count, SMLoc Loc) {
  Statements = SaturatingAdd(Statements, Count);
  return Statements > limits::Statements &&
         Report.limit(Loc, "too many statements", limits::Statements);
}

void Guards::countLabel(SMLoc Loc) {
  if (++Labels > limits::Symbols)
    Report.limit(Loc, "too many symbols", limits::Symbols);
}

// To place a message, LLVM searches all its buffers and copies the line.
void Guards::countStockMessage(const SMDiagnostic &D) {
  constexpr uint64_t Budget = 400'000'000, Overhead = 200;
  MessageCost += Ctx.getSourceManager()->getNumBuffers() +
                 D.getLineContents().size() + Overhead;
  if (MessageCost > Budget)
    Report.limit(D.getLoc(), "too many diagnostics", limits::Errors);
}

bool Guards::checkExpansion(uint64_t Bytes, SMLoc Loc) {
  return SaturatingAdd(Frames.bytes(), Bytes) > limits::ExpansionBytes &&
         Report.limit(Loc, "macros and repetitions expand to too much text",
                      limits::ExpansionBytes, "bytes");
}

uint64_t Guards::substitutions(StringRef Body) const {
  return AltMacro ? Body.size() / 2 : Body.count('\\');
}

/// Warns of `m 4 -1`, which LLVM reads as the one argument `4-1`.
static void checkJoinedArguments(Scanner S, Reporter &Report) {
  S.name();
  bool AfterValue = false;
  for (unsigned Depth = 0; !S.atEndOfStatement();) {
    const char C = S.peek();
    if (!Depth && AfterValue && StringRef("+-~!").contains(C) &&
        isSpace(S.position()[-1]) && !isSpace(S.peek(1)) && S.peek(1) != '=')
      return Report.warn(Warning::JoinedArguments, S.loc(),
                         "this is joined to the argument before it; separate "
                         "them with a comma");
    Depth += (C == '(') - (C == ')' && Depth);
    AfterValue = C == ')' || Scanner::isNameChar(C);
    S.skipToken();
  }
}

/// Under `.altmacro`, LLVM replaces a parameter that has no backslash, and
/// drops a `&` after one that has. The vendor's older LLVM does neither.
static void checkAltMacroBody(Scanner S, const char *End,
                              const StringSet<> &Parameters, Reporter &Report) {
  for (; S.position() < End; S.skipToNextStatement()) {
    if (is_contained({".error", ".warning", ".print"}, S.peekName()))
      continue;
    StringRef Text(S.position(), statementSize(S));
    while (!(Text = Text.drop_until(Scanner::isNameChar)).empty()) {
      const StringRef Name = Text.take_while(Scanner::isNameChar);
      Text = Text.substr(Name.size());
      if (!Parameters.contains(Name))
        continue;
      if (Name.data()[-1] != '\\')
        Report.error(Name,
                     "under '.altmacro', assemblers differ on a "
                     "parameter with no backslash; add one, or rename it");
      else if (Text.starts_with("&"))
        Report.error(Name, "under '.altmacro', assemblers differ on a '&' "
                           "straight after a parameter; put a blank before it");
    }
  }
}

void Guards::enter(const Expansions::Frame &F) {
  ExpandedBytes = Frames.bytes();
  if (!F.Parent)
    return;
  if (F.Depth > limits::Nesting)
    Report.limit(F.Caller,
                 F.File ? "files are included too deeply"
                        : "macros are nested too deeply",
                 limits::Nesting);
  checkExpansion(0, F.Caller);
  if (Report.isOn(Warning::JoinedArguments) && Ctx.lookupMacro(F.Name))
    checkJoinedArguments({F.Parent->Text, F.Caller.getPointer()}, Report);
  if (!AltMacro || F.Body.empty())
    return;

  StringSet<> Parameters;
  if (const MCAsmMacro *Macro = Ctx.lookupMacro(F.Name))
    for (const MCAsmMacroParameter &P : Macro->Parameters)
      Parameters.insert(P.Name);
  else if (F.Name.starts_with_insensitive(".irp"))
    Parameters.insert(Scanner(F.Parent->Text, F.Name.end()).peekName());
  checkAltMacroBody({Frames.frameOf(locOf(F.Body)).Text, F.Body.data()},
                    F.Body.end(), Parameters, Report);
}

void Guards::beginStatement(const Scanner &S, StringRef Name, MacroCall Call) {
  if (Frames.bytes() != ExpandedBytes)
    enter(Frames.current());
  countStatements(1, S.loc());
  if (Ctx.getSymbols().size() > limits::Symbols)
    Report.limit(S.loc(), "too many symbols", limits::Symbols);
  if (!Call.Macro)
    return;

  const StringRef Body = Call.Macro->Body;
  Frames.expect({S.loc(), Name, Call.IsBuiltIn ? StringRef() : Body});
  const uint64_t Size = statementSize(S);
  if (Size > limits::StatementBytes)
    Report.limit(S.loc(), "statement is too long", limits::StatementBytes,
                 "bytes");

  // No argument is longer than the call, or else than its default.
  uint64_t Longest = Size;
  for (const MCAsmMacroParameter &P : Call.Macro->Parameters)
    if (!P.Value.empty())
      Longest =
          std::max<uint64_t>(Longest, P.Value.back().getString().end() -
                                          P.Value.front().getString().begin());
  // Even an unused parameter costs LLVM a little.
  countStatements(Call.Macro->Parameters.size() / 8, S.loc());
  if (Body.size() * Longest > limits::ExpansionBytes)
    checkExpansion(substitutions(Body) * Longest, S.loc());
}

/// True, having reported it, unless \p S holds a constant of 0 or more.
bool Guards::parseCount(Scanner S, uint64_t &Count) {
  const SMLoc Loc = S.loc();
  int64_t Written = 0;
  if (Exprs.parseConstant(S, Written))
    return true;
  Count = Written;
  return Written < 0 &&
         Report.error(Loc, "count " + Twine(Written) + " is negative");
}

/// LLVM takes `name=` to name a macro's parameter, and with no macro faults.
static bool reportNamedArgument(Scanner S, Reporter &Report) {
  while (!S.atEndOfStatement()) {
    if (S.name().empty())
      S.skipToken();
    else if (S.peek() == '=' && S.peek(1) != '=')
      return Report.error(S.loc(),
                          "an argument that holds '=' must be in quotes");
  }
  return false;
}

bool Guards::checkRepetition(StringRef Name, Scanner S,
                             uint64_t ArgumentBytes) {
  const StringRef Body = Scanner(S).skipBody(/*OfMacro=*/false);
  // LLVM has added the last `.endr` of an expansion, and would loop on it.
  const Expansions::Frame &Here = Frames.current();
  if (!Here.File &&
      Here.Text.substr(Body.end() - Here.Text.data()) == ".endr\n")
    return Report.error(Name, "inside another repetition, '" + Name +
                                  "' must begin its statement, in lower case");
  Frames.expect({locOf(Name), Name, Body});
  uint64_t Count = ArgumentBytes, Substituted = 0;
  if (Name.starts_with_insensitive(".rep")) {
    if (parseCount(S, Count))
      return true;
  } else {
    if (reportNamedArgument(S, Report))
      return true;
    Substituted = substitutions(Body) * ArgumentBytes;
    if (Name.equals_insensitive(".irp"))
      Count = count_if(S.rest().take_front(ArgumentBytes),
                       [](char C) { return C == ',' || isSpace(C); });
  }
  return checkExpansion(
             SaturatingMultiplyAdd<uint64_t>(Count, Body.size(), Substituted),
             locOf(Name)) ||
         (Body.empty() && countStatements(Count, locOf(Name)));
}

/// These serve other formats and toolchains, and trust their operands.
static bool isForeign(StringRef Name) {
  return Name.starts_with(".cv_") || Name.starts_with(".lto_") ||
         is_contained({".pseudoprobe", ".cg_profile", ".symver", ".loc_label",
                       ".cfi_label", ".memtag"},
                      Name);
}

/// LLVM takes every hex digit after a `\x`, and keeps only the last two.
static bool reportWideEscape(StringRef Text, Reporter &Report) {
  while ((Text = Text.substr(Text.find('\\'))).size() > 1) {
    const StringRef Digits = Text.substr(2).take_while(isHexDigit);
    if (toLower(Text[1]) == 'x' && Digits.ltrim('0').size() > 2)
      return Report.error(Text.take_front(2 + Digits.size()),
                          "hex escape does not fit in a byte; to end it "
                          "sooner, split the string");
    Text = Text.substr(2);
  }
  return false;
}

/// LLVM keeps only the low byte of each value.
bool Guards::checkBytes(Scanner S) {
  do {
    const SMLoc Loc = S.loc();
    int64_t Value = 0;
    if (Exprs.parseConstant(S, Value) || !checkFits(Value, 1, Loc, Report))
      return true;
  } while (S.consume(','));
  return false;
}

bool Guards::refusesDirective(StringRef Written, const Scanner &Arguments) {
  const uint64_t Size = statementSize(Arguments);
  SmallString<32> Lower;
  transform(Written, std::back_inserter(Lower), toLower);
  const StringRef Name = Lower;
  const SMLoc Loc = locOf(Written);

  const uint64_t Longest =
      Name == ".macro" ? limits::MacroHeaderBytes : limits::StatementBytes;
  if (Size > Longest)
    return Report.limit(Loc, "statement is too long", Longest, "bytes");
  if (Scanner::isRepetition(Name))
    return checkRepetition(Written, Arguments, Size);
  if (isForeign(Name))
    return Report.error(Written,
                        "'" + Written + "' is not supported on the tile");
  if (Name == ".ascii" || Name == ".asciz" || Name == ".string")
    return reportWideEscape(Arguments.rest().take_front(Size), Report);
  if (Name == ".cfi_escape")
    return checkBytes(Arguments);
  if (Name == ".altmacro" || Name == ".noaltmacro")
    AltMacro = Name == ".altmacro";

  const StringRef Family = Name.substr(0, Name.find('.', 1));
  const bool Repeats = Family == ".ds" || Family == ".dcb";
  if (!Repeats && (Name != ".file" || !isDigit(Arguments.peek())))
    return false;
  uint64_t Count = 0;
  if (parseCount(Arguments, Count))
    return true;
  if (Repeats)
    return countStatements(Count, Loc);
  return Count > limits::DebugFiles &&
         Report.limit(Arguments.loc(), "file number is too large",
                      limits::DebugFiles);
}
