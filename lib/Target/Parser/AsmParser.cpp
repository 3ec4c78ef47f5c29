//===- AsmParser.cpp - Statements, and the hooks that LLVM calls ----------===//

#include "Parser/AsmParser.h"
#include "Messages.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

TileAsmParser::TileAsmParser(MCAsmParser &Parser, TileStreamer &Out,
                             Bundler &Code, Includes &Files, Expansions &Frames,
                             Arch Target, Reporter &Report)
    : MCTargetAsmParser({}, MCDesc::get().Subtarget,
                        MCDesc::get().Instructions),
      Out(Out), Code(Code), Files(Files), Frames(Frames), Target(Target),
      Report(Report), Exprs(Out, Target, Report),
      Guard(Out.getContext(), Frames, Exprs, Report),
      BuiltIns(Out.getContext()) {
  // The generated matcher keeps the first place for the mnemonic.
  for (unsigned I = 0; I < MostOperands + 2; ++I)
    Slots.push_back(std::make_unique<TileOperand>());
  Parser.addAliasForDirective(".word", ".4byte");
  Parser.getLexer().setAllowAtInIdentifier(false);
  Parser.setTargetParser(*this);
}

//===----------------------------------------------------------------------===//
// Between LLVM's lexer and a Scanner
//===----------------------------------------------------------------------===//

Scanner TileAsmParser::scan() {
  const char *Here = getTok().getLoc().getPointer();
  return {Frames.follow(Here).Text, Here};
}

void TileAsmParser::resume(const Scanner &S) {
  if (S.loc() == getTok().getLoc())
    return;
  getLexer().setBuffer(Frames.current().Text, S.position());
  getLexer().Lex();
}

/// Drops whatever is left of the statement, up to any `}`.
void TileAsmParser::endStatement(Scanner &S) {
  S.skipToEndOfInstruction();
  resume(S);
  if (getTok().is(AsmToken::EndOfStatement))
    Lex();
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

/// True if the directive \p Name is followed by a condition.
bool TileAsmParser::trackConditional(StringRef Name) {
  const bool Opens =
      Name.starts_with_insensitive(".if") &&
      is_contained({"", "eq", "ne", "ge", "gt", "le", "lt", "b", "nb", "c",
                    "nc", "eqs", "nes", "def", "ndef", "notdef"},
                   Name.substr(3).lower());
  if (Opens)
    Conditionals.push_back(locOf(Name));
  else if (Name.equals_insensitive(".endif") && !Conditionals.empty())
    Conditionals.pop_back();
  return Opens || Name.equals_insensitive(".elseif");
}

void TileAsmParser::finishStatement() {
  if (Report.errorCount() != ErrorsBeforeStatement)
    recover();
  ErrorsBeforeStatement = Report.errorCount();
}

// LLVM asks this first thing in each statement, even in one that it will skip.
bool TileAsmParser::tokenIsStartOfStatement(AsmToken::TokenKind Kind) {
  finishStatement();
  Scanner S = scan();
  LastStatement = S.loc();
  StringRef Name = getTok().getString();
  if (Kind == AsmToken::String)
    Name = getTok().getStringContents();
  else if (Kind == AsmToken::Dollar || Kind == AsmToken::At)
    Name = {Name.data(),
            1 + S.rest().substr(1).take_while(Scanner::isNameChar).size()};

  if (Name.starts_with(".") && trackConditional(Name))
    LastCondition = LastStatement;
  Guard.beginStatement(S, Name, BuiltIns.lookUp(Name));
  if (Report.isStopped()) {
    abandon();
    return false;
  }
  // Whether it is skipped or comes back to us, LLVM need not lex the operands.
  if (Kind == AsmToken::Identifier && Name.front() != '.' && beginsCode(S)) {
    S.skipToEndOfStatement();
    getLexer().setBuffer(Frames.current().Text, S.position());
  }
  return Kind == AsmToken::LCurly || Kind == AsmToken::RCurly;
}

void TileAsmParser::onLabelParsed(MCSymbol *) {
  Guard.countLabel(Out.getStartTokLoc());
  if (Report.isStopped())
    abandon();
}

void TileAsmParser::onEndOfFile() { finishStatement(); }

bool TileAsmParser::parseOperands(Scanner &S) {
  NumOperands = 0;
  if (S.atEndOfInstruction())
    return false;
  do {
    Operand &Op = operand(NumOperands++) = Operand();
    Op.IsLenient = AllowInvalidOperands;
    if (Op.parse(S, Exprs, Report))
      return true;
    if (NumOperands > MostOperands)
      return false;
  } while (S.consume(','));
  return !S.atEndOfInstruction() &&
         Report.error(S.loc(), "expected ',' or the end of the instruction");
}

/// Assembles the brace or instruction whose first word has just been read.
void TileAsmParser::parseCode(Scanner &S) {
  const SMLoc Loc = locOf(Mnemonic);
  if (Mnemonic == "{" || Mnemonic == "}")
    return Mnemonic == "{" ? Code.open(Loc) : Code.close(Loc);

  // A misspelt macro's arguments need not be operands at all.
  if ((Spellings.empty() ? reportUnknownMnemonic() : parseOperands(S)) ||
      matchAndEmit())
    Code.addFaulty(Loc);
  S.skipToEndOfInstruction();
}

/// Reads the first word of a statement. True if it is plainly a brace or a
/// mnemonic, and no label, assignment or macro.
bool TileAsmParser::beginsCode(Scanner &S) {
  const bool IsBrace = S.peek() == '{' || S.peek() == '}';
  Mnemonic = IsBrace ? S.rest().take_front() : S.peekName();
  S.advance(Mnemonic.size());
  Spellings = IsBrace ? ArrayRef<Spelling>() : spellingsOf(Mnemonic);
  return (IsBrace || !Spellings.empty()) && S.peek() != ':' &&
         S.peek() != '=' && !MacroHidesMnemonic;
}

bool TileAsmParser::continuesCode(Scanner &S) {
  Scanner Next = S;
  while (Next.atEndOfStatement() && !Next.rest().empty())
    Next.skipToNextStatement();
  if (!beginsCode(Next) || Guard.countStatements(1, locOf(Mnemonic)) ||
      Report.isStopped())
    return false;
  S = Next;
  return true;
}

// This takes a whole run of instructions, because LLVM spends longer finding
// that a statement is one than we do assembling it.
bool TileAsmParser::parseInstruction(ParseInstructionInfo &, StringRef Name,
                                     SMLoc Loc, OperandVector &) {
  const bool IsQuoted = *Loc.getPointer() == '"';
  Mnemonic = {Loc.getPointer() + IsQuoted, Name.size()};
  Spellings = spellingsOf(Name);
  Scanner S(Frames.follow(Mnemonic.data()).Text, Mnemonic.end() + IsQuoted);
  do
    parseCode(S);
  while (continuesCode(S));
  resume(S);
  ErrorsBeforeStatement = Report.errorCount();
  return false;
}

//===----------------------------------------------------------------------===//
// Operands of LLVM's own directives
//===----------------------------------------------------------------------===//

// This reads a whole expression, which leaves LLVM no operator to apply.
bool TileAsmParser::parsePrimaryExpr(const MCExpr *&Result, SMLoc &End) {
  Scanner S = scan();
  ParsedExpr E;
  if (Out.getStartTokLoc() != LastCondition) {
    if (Exprs.parseFolded(S, E))
      return true;
  } else if (Exprs.parseConstant(S, E.Constant)) {
    // Told of the error, LLVM would assemble both branches.
    S.skipToEndOfStatement();
  }
  Result = Exprs.materialize(E);
  End = S.loc();
  resume(S);
  return false;
}

bool TileAsmParser::parseDataExpr(const MCExpr *&Result) {
  Scanner S = scan();
  ParsedExpr E;
  if (Exprs.parseValue(S, E))
    return true;
  LastDatum = E.Constant;
  Result = Exprs.materialize(E);
  resume(S);
  return false;
}

ParseStatus TileAsmParser::tryParseRegister(MCRegister &Reg, SMLoc &Start,
                                            SMLoc &End) {
  Scanner S = scan();
  Start = S.loc();
  const RegisterGroup Found =
      S.consume('$') ? findRegister(S.name()) : RegisterGroup();
  if (Found.Count != 1)
    return ParseStatus::NoMatch;
  Reg = registerOf(
      operandKind(Found.File == RegFile::M ? OperandId::MReg : OperandId::AReg),
      Found.First);
  End = S.loc();
  resume(S);
  return ParseStatus::Success;
}

bool TileAsmParser::parseRegister(MCRegister &Reg, SMLoc &Start, SMLoc &End) {
  return !tryParseRegister(Reg, Start, End).isSuccess() &&
         Report.error(Start, "expected a single register");
}
