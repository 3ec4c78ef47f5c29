//===- Directives.cpp - The target's directives ---------------------------===//
//
// Each parsing function returns true, having reported it, on an error.
//
//===----------------------------------------------------------------------===//

#include "Parser/AsmParser.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSectionELF.h"

using namespace llvm;
using namespace tessera;

/// Applies a directive that takes no arguments. False if \p Name is none.
bool TileAsmParser::parseSwitch(StringRef Name) {
  if (Name == ".worker" || Name == ".supervisor")
    Out.Mode = Name == ".worker" ? Context::Worker : Context::Supervisor;
  else if (Name == ".allow_optimizations")
    Code.allowOptimizations();
  else if (Name == ".allow_invalid_repeat")
    Code.allowInvalidRepeats();
  else if (Name == ".warn_on_invalid_bundles" ||
           Name == ".error_on_invalid_bundles")
    Code.AllowInvalidBundles = Name.starts_with(".warn");
  else if (Name == ".allow_invalid_operands" ||
           Name == ".error_on_invalid_operands")
    AllowInvalidOperands = Name.starts_with(".allow");
  else if (Name == ".allow_invalid_execution_mode" ||
           Name == ".error_on_invalid_execution_mode")
    Exprs.AllowAnyContext = Name.starts_with(".allow");
  else
    return false;
  return true;
}

// .half value (',' value)*
bool TileAsmParser::parseHalves(Scanner &S) {
  do {
    const char *Start = S.position();
    ParsedExpr E;
    if (ExprParser::atHalf(S) ? Exprs.parseHalf(S, E) : Exprs.parseValue(S, E))
      return true;
    if (E.Symbolic)
      Out.emitValue(E.Symbolic, 2, SMLoc::getFromPointer(Start));
    else if (checkFits(E.Constant, 2, S.since(Start), Report))
      Out.emitInt16(E.Constant);
  } while (S.consume(','));
  return false;
}

static bool expectComma(Scanner &S, Reporter &Report) {
  return !S.consume(',') && Report.error(S.loc(), "expected ','");
}

/// Reads a name, or a string, which must hold no escape.
static bool parseNameOrString(Scanner &S, StringRef &Name, const Twine &What,
                              Reporter &Report) {
  const SMLoc Loc = S.loc();
  Name = S.peek() == '"' ? S.peekString() : S.peekName();
  S.advance(Name.size());
  if (Name.starts_with("\""))
    Name = Name.drop_front().drop_back();
  return (Name.empty() || Name.contains('\\')) &&
         Report.error(Loc, "expected " + What);
}

// .stack_record ('total' | 'own') ',' size ',' (symbol | section)
bool TileAsmParser::parseStackRecord(Scanner &S) {
  const StringRef Kind = S.name();
  if (Kind != "total" && Kind != "own")
    return Report.error(Kind, "expected 'total' or 'own'");
  ParsedExpr Size;
  StringRef Name;
  if (expectComma(S, Report) || Exprs.parseFolded(S, Size) ||
      expectComma(S, Report) ||
      parseNameOrString(S, Name, "the name of a function or a section", Report))
    return true;
  if (!S.atEndOfStatement())
    return Report.error(
        S.loc(), "a stack is declared for a plain name, but more follows '" +
                     Name + "'");
  Out.emitStackRecord(*getContext().getOrCreateSymbol(Name),
                      *Exprs.materialize(Size), Kind == "total", locOf(Name));
  return false;
}

static bool expectProgbits(Scanner &S, Reporter &Report) {
  return (!(S.consume('@') || S.consume('%')) || S.name() != "progbits") &&
         Report.error(S.loc(), "expected '@progbits'");
}

bool TileAsmParser::enterSection(MCSectionELF &Section, StringRef Name,
                                 unsigned Flags, bool Push) {
  if (Push)
    Out.pushSection();
  Out.switchSection(&Section);
  return Section.getFlags() != Flags &&
         Report.error(Name, "changed section flags for " + Name +
                                ", expected: " + hex(Section.getFlags()));
}

/// True if the flags operand of the `.section` at \p S is FUNCTION_IS_WORKER.
static bool isWorkerSection(Scanner S) {
  S.advance(S.peek() == '"' ? S.peekString().size() : S.peekName().size());
  return S.consume(',') && S.peekName() == "FUNCTION_IS_WORKER";
}

// .section name ',' 'FUNCTION_IS_WORKER' (',' '@progbits')?
bool TileAsmParser::parseWorkerSection(Scanner &S, bool Push) {
  constexpr unsigned Flags =
      WorkerSectionFlag | ELF::SHF_ALLOC | ELF::SHF_EXECINSTR;
  StringRef Name;
  if (parseNameOrString(S, Name, "the name of a section", Report) ||
      expectComma(S, Report))
    return true;
  S.name();
  return (S.consume(',') && expectProgbits(S, Report)) ||
         enterSection(
             *getContext().getELFSection(Name, ELF::SHT_PROGBITS, Flags), Name,
             Flags, Push);
}

/// True if the `.section` at \p S names its group before its linked symbol, as
/// the vendor's compiler does. LLVM has since swapped the two.
static bool isGroupFirst(Scanner S) {
  SmallVector<StringRef, 8> Operands;
  while (!S.atEndOfStatement())
    if (S.consume(','))
      Operands.push_back(S.peekName());
    else
      S.skipToken();
  return Operands.size() > 4 && Operands[3] == "comdat" &&
         Operands[4] != "unique";
}

// .section name ',' flags ',' '@progbits' ',' group ',' 'comdat' ',' linked
//          (',' 'unique' ',' id)?
bool TileAsmParser::parseLinkedSection(Scanner &S, bool Push) {
  StringRef Name, Letters, Group, Linkage, Linked;
  if (parseNameOrString(S, Name, "the name of a section", Report) ||
      expectComma(S, Report) ||
      parseNameOrString(S, Letters, "the section's flags", Report) ||
      expectComma(S, Report) || expectProgbits(S, Report) ||
      expectComma(S, Report) ||
      parseNameOrString(S, Group, "the name of a group", Report) ||
      expectComma(S, Report) ||
      parseNameOrString(S, Linkage, "'comdat'", Report) ||
      expectComma(S, Report) ||
      parseNameOrString(S, Linked, "the linked symbol", Report))
    return true;
  if (!Letters.contains('G') || !Letters.contains('o') ||
      !Letters.ltrim("Goawx").empty())
    return Report.error(Letters, "expected the flags 'Go', and any of 'awx'");
  const auto *To =
      static_cast<MCSymbolELF *>(getContext().lookupSymbol(Linked));
  if (!To || !To->isInSection())
    return Report.error(Linked, "'" + Linked + "' is not in a section");

  int64_t Id = MCSection::NonUniqueID;
  if (S.consume(',')) {
    const SMLoc Loc = S.loc();
    const bool IsUnique = S.name() == "unique" && S.consume(',');
    if (IsUnique && Exprs.parseConstant(S, Id))
      return true;
    if (uint64_t(Id) >= MCSection::NonUniqueID)
      return Report.error(Loc, "expected 'unique,' and a 32-bit number");
  }
  const unsigned Flags = ELF::SHF_GROUP | ELF::SHF_LINK_ORDER |
                         (Letters.contains('a') ? ELF::SHF_ALLOC : 0U) |
                         (Letters.contains('w') ? ELF::SHF_WRITE : 0U) |
                         (Letters.contains('x') ? ELF::SHF_EXECINSTR : 0U);
  return enterSection(*getContext().getELFSection(Name, ELF::SHT_PROGBITS,
                                                  Flags, 0, Group,
                                                  /*IsComdat=*/true, Id, To),
                      Name, Flags, Push);
}

// .incbin string (',' skip? (',' count)?)?
bool TileAsmParser::parseIncbin(Scanner &S) {
  StringRef Name;
  if (parseNameOrString(S, Name, "the name of a file", Report))
    return true;
  const std::unique_ptr<MemoryBuffer> File = Files.readBinary(Name);
  if (!File)
    return true;

  StringRef Bytes = File->getBuffer();
  for (const bool IsSkip : {true, false}) {
    if (!S.consume(',') || (IsSkip && S.peek() == ','))
      continue;
    const SMLoc Loc = S.loc();
    int64_t Count = 0;
    if (Exprs.parseConstant(S, Count))
      return true;
    if (uint64_t(Count) > Bytes.size())
      return Report.error(Loc, Twine("cannot ") + (IsSkip ? "skip " : "take ") +
                                   Twine(Count) + " bytes of the " +
                                   Twine(Bytes.size()) + " left in the file");
    Bytes = IsSkip ? Bytes.drop_front(Count) : Bytes.take_front(Count);
  }
  Out.emitBytes(Bytes);
  return false;
}

// .org offset (',' fill)?
bool TileAsmParser::parseOrg(Scanner &S) {
  const SMLoc Loc = S.loc();
  ParsedExpr Offset;
  int64_t Fill = 0;
  if (Exprs.parseFolded(S, Offset) ||
      (S.consume(',') && Exprs.parseConstant(S, Fill)) ||
      !checkFits(Fill, 1, Loc, Report))
    return true;
  Out.emitValueToOffset(Exprs.materialize(Offset), Fill, Loc);
  return false;
}

static const fltSemantics *typeOfReals(StringRef Directive) {
  return StringSwitch<const fltSemantics *>(Directive)
      .CasesLower({".float", ".single", ".dc.s", ".dcb.s"},
                  &APFloat::IEEEsingle())
      .CasesLower({".double", ".dc.d", ".dcb.d"}, &APFloat::IEEEdouble())
      .Default(nullptr);
}

// LLVM would write to standard output, where the object may be going.
bool TileAsmParser::parsePrint(Scanner &S) {
  const StringRef Text = S.peek() == '"' ? S.peekString() : "";
  if (Text.empty())
    return Report.error(S.loc(), "expected a string");
  S.advance(Text.size());
  Report.print(locOf(Text), Text.drop_front().drop_back());
  return false;
}

ParseStatus TileAsmParser::parseDirective(AsmToken Directive) {
  if (Report.isStopped())
    return ParseStatus::NoMatch;
  const StringRef Name = Directive.getIdentifier();
  Scanner S = scan();

  bool Failed = false;
  const fltSemantics *Reals = typeOfReals(Name);
  if (Guard.refusesDirective(Name, S) ||
      (Reals && Exprs.checkReals(S, Name, *Reals))) {
    Failed = true;
  } else if (Name.equals_insensitive(".org")) {
    Failed = parseOrg(S);
  } else if (Name == ".half") {
    Failed = parseHalves(S);
  } else if (Name == ".stack_record") {
    Failed = parseStackRecord(S);
  } else if (Name == ".section" || Name == ".pushsection") {
    if (isWorkerSection(S))
      Failed = parseWorkerSection(S, Name == ".pushsection");
    else if (isGroupFirst(S))
      Failed = parseLinkedSection(S, Name == ".pushsection");
    else
      return ParseStatus::NoMatch;
  } else if (Name.equals_insensitive(".incbin")) {
    Failed = parseIncbin(S);
  } else if (Name.equals_insensitive(".print")) {
    Failed = parsePrint(S);
  } else if (Name.equals_insensitive(".include")) {
    StringRef File;
    Failed = parseNameOrString(S, File, "the name of a file", Report) ||
             !Files.prepareInclude(File, Directive.getLoc());
    if (!Failed)
      return ParseStatus::NoMatch;
  } else if (!parseSwitch(Name)) {
    if (Name.equals_insensitive(".macro")) {
      BuiltIns.makeWayFor(S.peekName());
      MacroHidesMnemonic |=
          S.peek() == '"' || !spellingsOf(S.peekName()).empty();
    }
    // LLVM closes the conditionals that the macro has opened.
    while (Name.equals_insensitive(".exitm") && !Conditionals.empty() &&
           Frames.current().contains(Conditionals.back().getPointer()))
      Conditionals.pop_back();
    return ParseStatus::NoMatch;
  }

  if (!Failed && !S.atEndOfInstruction())
    Report.error(S.loc(),
                 "expected the end of the statement after '" + Name + "'");
  endStatement(S);
  if (Failed)
    skipBody();
  return ParseStatus::Success;
}
