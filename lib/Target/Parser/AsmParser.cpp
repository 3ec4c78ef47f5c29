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
  Slots.front().IsMnemonic = true;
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

/// Skips to the end of the current buffer. That of an expansion is a directive
/// that LLVM added, and must see in order to return to the caller.
void TileAsmParser::abandon() {
  const Expansions::Frame &F = Frames.follow(getTok().getLoc().getPointer());
  const char *Last = F.File ? F.Text.end() : F.Text.data() + F.Text.rfind('.');
  if (F.contains(getTok().getLoc().getPointer()) &&
      getTok().getLoc().getPointer() < Last)
    resume({F.Text, Last});
}

//===----------------------------------------------------------------------===//
// Statements
//===----------------------------------------------------------------------===//

void TileAsmParser::trackConditional(StringRef Name) {
  if (Name.starts_with_insensitive(".if"))
    Conditionals.push_back(locOf(Name));
  else if (Name.equals_insensitive(".endif") && !Conditionals.empty())
    Conditionals.pop_back();
}

// LLVM asks this first thing in each statement, even in one that it will skip.
bool TileAsmParser::tokenIsStartOfStatement(AsmToken::TokenKind Kind) {
  ErrorsBeforeStatement = Report.errorCount();
  Scanner S = scan();
  StringRef Name = getTok().getString();
  if (Kind == AsmToken::String)
    Name = getTok().getStringContents();
  else if (Kind == AsmToken::Dollar || Kind == AsmToken::At)
    Name = {Name.data(),
            1 + S.rest().substr(1).take_while(Scanner::isNameChar).size()};

  if (Name.starts_with("."))
    trackConditional(Name);
  Guard.beginStatement(S, Name, BuiltIns.lookUp(Name));
  if (Report.isStopped()) {
    abandon();
    return false;
  }
  return Kind == AsmToken::LCurly || Kind == AsmToken::RCurly;
}

void TileAsmParser::onLabelParsed(MCSymbol *) {
  Guard.countLabel(Out.getStartTokLoc());
  if (Report.isStopped())
    abandon();
}

void TileAsmParser::onEndOfFile() {
  ErrorsBeforeStatement = Report.errorCount();
}

bool TileAsmParser::parseOperands(Scanner &S, OperandVector &Operands) {
  if (S.atEndOfInstruction())
    return false;
  do {
    TileOperand &Op = Slots[Operands.size()];
    static_cast<Operand &>(Op) = {};
    Op.IsLenient = AllowInvalidOperands;
    Operands.emplace_back(&Op);
    if (Op.parse(S, Exprs, Report))
      return true;
    if (Operands.size() == Slots.size())
      return false;
  } while (S.consume(','));
  return !S.atEndOfInstruction() &&
         Report.error(S.loc(), "expected ',' or the end of the instruction");
}

bool TileAsmParser::parseInstruction(ParseInstructionInfo &, StringRef Name,
                                     SMLoc Loc, OperandVector &Operands) {
  if (Name == "{" || Name == "}") {
    Name == "{" ? Code.open(Loc) : Code.close(Loc);
    return false;
  }
  Mnemonic = {Loc.getPointer(), Name.size()};
  Slots.front().Text = Name;
  Operands.emplace_back(&Slots.front());

  Scanner S = scan();
  // A misspelt macro's arguments need not be operands at all.
  if (isMnemonic(Name) ? parseOperands(S, Operands) : reportUnknownMnemonic()) {
    Code.addFaulty(Loc);
    Operands.clear();
  }
  endStatement(S);
  return false;
}

//===----------------------------------------------------------------------===//
// Operands of LLVM's own directives
//===----------------------------------------------------------------------===//

// This reads a whole expression, which leaves LLVM no operator to apply.
bool TileAsmParser::parsePrimaryExpr(const MCExpr *&Result, SMLoc &End) {
  Scanner S = scan();
  ParsedExpr E;
  if (Exprs.parseFolded(S, E))
    return true;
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
