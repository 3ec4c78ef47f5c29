//===- ExprParser.cpp - Expressions and literals --------------------------===//

#include "Parser/ExprParser.h"
#include "Messages.h"
#include "Parser/Registers.h"
#include "tessera/Support/Limits.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Support/SaveAndRestore.h"
#include <charconv>

using namespace llvm;
using namespace tessera;

//===----------------------------------------------------------------------===//
// Literals
//===----------------------------------------------------------------------===//

/// The real number that \p Text begins with, or nothing. It may begin with its
/// point, though that is an error.
static StringRef realPrefix(StringRef Text) {
  const bool IsHex = Text.starts_with_insensitive("0x");
  const auto IsDigit = IsHex ? isHexDigit : isDigit;
  const StringRef Digits = Text.substr(IsHex ? 2 : 0);
  StringRef Rest = Digits.drop_while(IsDigit);
  const bool HasWhole = Rest.size() < Digits.size();
  bool IsReal = Rest.consume_front(".");
  if (!HasWhole && (!IsReal || Rest.empty() || !IsDigit(Rest.front())))
    return {};
  Rest = Rest.drop_while(IsDigit);
  if (StringRef Exponent = Rest;
      Exponent.consume_front_insensitive(IsHex ? "p" : "e")) {
    if (!Exponent.consume_front("-"))
      Exponent.consume_front("+");
    if (!Exponent.empty() && isDigit(Exponent.front())) {
      Rest = Exponent.drop_while(isDigit);
      IsReal = true;
    }
  }
  // `.5x` is a symbol.
  const StringRef Suffix = Rest.take_while(Scanner::isNameChar);
  if (!IsReal || (!HasWhole && !Suffix.empty() && Suffix != "h"))
    return {};
  return Text.drop_back(Rest.size());
}

bool ExprParser::atHalf(Scanner S) {
  S.consume('-');
  if (S.peek() == 'i')
    return S.peekName() == "infh";
  // Most operands are decimal integers, which are quick to tell apart.
  size_t Digits = 0;
  while (isDigit(S.peek(Digits)))
    ++Digits;
  return (Digits ? Scanner::isNameChar(S.peek(Digits)) : S.peek() == '.') &&
         !realPrefix(S.rest()).empty();
}

bool ExprParser::parseHalf(Scanner &S, ParsedExpr &Result) {
  const bool Negative = S.consume('-');
  // It must start as zero: an underflow keeps the exponent that it had.
  APFloat Value(APFloat::IEEEhalf());
  const StringRef Real = realPrefix(S.rest());
  S.advance(Real.size());
  if (const StringRef Suffix = S.name(); Real.empty()) {
    Value = APFloat::getInf(APFloat::IEEEhalf());
  } else {
    if (Real.front() == '.')
      return Report.error(Real,
                          "a half literal needs a digit before its point");
    if (Suffix != "h")
      return Report.error(Real, "a real number needs the suffix 'h', for half "
                                "precision; write a single as its bits");
    const auto Status = expectedToOptional(
        Value.convertFromString(Real, APFloat::rmNearestTiesToEven));
    if (!Status)
      return Report.error(Real, "malformed real number");
    if (*Status & APFloat::opOverflow)
      return Report.error(Real, "value " + Real +
                                    " is out of range for a half, -65504 to "
                                    "65504; infinity is 'infh'");
  }
  if (Negative)
    Value.changeSign();
  Result = {int64_t(Value.bitcastToAPInt().getZExtValue())};
  return false;
}

bool ExprParser::checkReals(Scanner S, StringRef Directive,
                            const fltSemantics &Type) {
  for (; !S.atEndOfStatement(); S.skipToken()) {
    StringRef Real = realPrefix(S.rest());
    if (Real.empty())
      Real = S.peekName();
    if (expectedToOptional(
            APFloat(Type).convertFromString(Real, APFloat::rmNearestTiesToEven))
            .value_or(APFloat::opOK) &
        APFloat::opOverflow)
      return Report.error(Real, "value " + Real + " is out of range for '" +
                                    Directive + "'; infinity is 'inf'");
  }
  return false;
}

bool ExprParser::parseNumber(Scanner &S, ParsedExpr &Result) {
  const StringRef Text = S.peekName();
  const char *Digits = Text.data();
  unsigned Radix = 10;
  if (Text.size() > 1 && Text[0] == '0') {
    const char Kind = toLower(Text[1]);
    Radix = Kind == 'x' ? 16 : Kind == 'b' && Text.size() > 2 ? 2 : 8;
    Digits += Radix == 8 ? 0 : 2;
  }
  uint64_t Value = 0;
  const auto [End, Status] = std::from_chars(Digits, Text.end(), Value, Radix);
  StringRef Suffix(End, Text.end() - End);
  if (!Suffix.empty() && !realPrefix(S.rest()).empty())
    return Report.error(Text, "a real number cannot be part of an expression; "
                              "a half literal must be the whole operand");
  if (Status == std::errc::result_out_of_range)
    return Report.error(Text, "number does not fit in 64 bits");

  S.advance(Text.size());
  if (Suffix.empty() && (S.peek() == 'f' || S.peek() == 'b') &&
      S.peekName().size() == 1)
    Suffix = S.name();
  Result = {int64_t(Value)};
  if (Status == std::errc() && (Suffix == "f" || Suffix == "b")) {
    MCSymbol *Label = Ctx.getDirectionalLocalSymbol(Value, Suffix == "b");
    Result = refer(*Label, locOf(Text));
    return Suffix == "b" && Label->isUndefined() &&
           Report.error(Text, "no label '" + Twine(Value) + ":' comes before");
  }

  if (Suffix.empty() && Status == std::errc())
    return false;
  // C's suffixes are ignored, so that a header's constants can be shared.
  Suffix.consume_front_insensitive("u");
  if (Status == std::errc() && Suffix.size() <= 2 && Suffix.ltrim("lL").empty())
    return false;
  return Report.error(Text, Suffix == "h" ? "a half literal needs a point or "
                                            "an exponent, as in '1.0h'"
                                          : "malformed number");
}

bool ExprParser::parseCharacter(Scanner &S, ParsedExpr &Result) {
  const bool Escaped = S.peek(1) == '\\';
  const size_t Size = Escaped ? 4 : 3;
  if (S.rest().size() < Size || S.peek(Size - 1) != '\'')
    return Report.error(S.loc(), "malformed character literal");
  const char C = S.peek(Size - 2);
  const size_t Escape = Escaped ? StringRef("tnbfr").find(C) : StringRef::npos;
  Result = {Escape == StringRef::npos ? C : "\t\n\b\f\r"[Escape]};
  S.advance(Size);
  return false;
}

//===----------------------------------------------------------------------===//
// Names
//===----------------------------------------------------------------------===//

ParsedExpr ExprParser::refer(MCSymbol &Symbol, SMLoc Loc) {
  if (Symbol.isVariable() && !Out.symbols().isFromLabels(Symbol))
    if (const auto *Known = dyn_cast<MCConstantExpr>(Symbol.getVariableValue()))
      return {Known->getValue()};
  return {0, Out.evaluator().refer(Symbol, Loc)};
}

// A register, then a CSR, and otherwise an ordinary symbol.
bool ExprParser::parseDollar(Scanner &S, ParsedExpr &Result) {
  const char *Start = S.position();
  S.advance(1);
  const StringRef Name = S.name(), Text = S.since(Start);
  if (Name.empty())
    return Report.error(Text, "expected a name after '$'");
  if (findRegister(Name))
    return Report.error(Text, "expected a value, but this is a register");

  const CSR *Register = findCSR(Name);
  if (!Register || !Register->existsOn(Target)) {
    Result = refer(*Ctx.getOrCreateSymbol("$" + Name), locOf(Text));
    return false;
  }
  Result = {Register->Index % 256};
  const bool InWorker = Out.Mode == Context::Worker;
  if (AllowAnyContext ||
      (InWorker ? Register->InWorker : Register->InSupervisor))
    return false;
  return Report.error(
      Text, "'$" + Name + "' is a " + (InWorker ? "supervisor" : "worker") +
                " CSR, but this is " + contextName(Out.Mode) + " code");
}

bool ExprParser::parseName(Scanner &S, ParsedExpr &Result) {
  const SMLoc Loc = S.loc();
  if (S.peek() == '.' && !realPrefix(S.rest()).empty())
    return Report.error(Loc, "a real number cannot be part of an expression");
  const StringRef Name = S.name();
  if (Name == ".") {
    MCSymbol *Here = Ctx.createTempSymbol();
    Out.emitLabel(Here);
    Result = refer(*Here, Loc);
    return false;
  }
  if (S.peek() == '(' && (Name == "MASK_LOWER" || Name == "MASK_UPPER"))
    return parseBracketed(S, Result) ||
           combine(MCBinaryExpr::And, Loc, Loc, Result,
                   {Name == "MASK_UPPER" ? 0xfffff : ~0xfffff});
  if (Name == "infh")
    return Report.error(Name, "a half literal must be the whole operand");
  Result = refer(*Ctx.getOrCreateSymbol(Name), Loc);
  return false;
}

bool ExprParser::parseVariant(Scanner &S) {
  const char *Start = S.position();
  std::string Name;
  while (S.consume('@'))
    Name += "@" + S.name().lower();
  VariantText = S.since(Start);
  if (Variant)
    return Report.error(VariantText, "an expression takes only one variant");
  if (Name == "@abs21") // As the vendor's assembler prints it.
    Name = "@abs@21";

  SmallVector<StringRef> Known;
  for (const RelocInfo &R : Relocs) {
    if (R.Variant == Name)
      Variant = &R;
    if (!R.Variant.empty())
      Known.push_back(R.Variant);
  }
  return !Variant &&
         Report.error(VariantText, "unknown variant '" + VariantText +
                                       "'; the variants are " +
                                       join(Known, ", "));
}

//===----------------------------------------------------------------------===//
// Grammar
//===----------------------------------------------------------------------===//

const MCExpr *ExprParser::materialize(const ParsedExpr &E) {
  return E.Symbolic ? E.Symbolic : MCConstantExpr::create(E.Constant, Ctx);
}

// bracketed ::= '(' expression ')' | '[' expression ']'
bool ExprParser::parseBracketed(Scanner &S, ParsedExpr &Result) {
  const char Close = S.peek() == '(' ? ')' : ']';
  S.advance(1);
  const SMLoc Start = S.loc();
  if (parseTerm(S, Result) || parseOperators(S, 1, Start, Result))
    return true;
  return !S.consume(Close) &&
         Report.error(S.loc(), "expected '" + Twine(Close) + "'");
}

// primary ::= number | character | name | string | bracketed | unary term
bool ExprParser::parsePrimary(Scanner &S, ParsedExpr &Result) {
  const char C = S.peek();
  const SMLoc Loc = S.loc();
  if (isDigit(C))
    return parseNumber(S, Result);
  if (C == '$')
    return parseDollar(S, Result);
  if (Scanner::isNameChar(C))
    return parseName(S, Result);
  if (C == '(' || C == '[')
    return parseBracketed(S, Result);
  if (C == '\'')
    return parseCharacter(S, Result);
  if (const StringRef Quoted = C == '"' ? S.peekString() : "";
      Quoted.size() > 2) {
    S.advance(Quoted.size());
    Result = refer(*Ctx.parseSymbol(Quoted.drop_front().drop_back()), Loc);
    return false;
  }

  const size_t Unary = StringRef("!-~+").find(C);
  if (Unary == StringRef::npos)
    return Report.error(Loc, C == '\\' ? "no macro parameter has this name"
                                       : "expected an expression");
  static constexpr MCUnaryExpr::Opcode Ops[] = {
      MCUnaryExpr::LNot, MCUnaryExpr::Minus, MCUnaryExpr::Not,
      MCUnaryExpr::Plus};
  S.advance(1);
  if (parseTerm(S, Result))
    return true;
  if (Result.Symbolic)
    Result.Symbolic =
        MCUnaryExpr::create(Ops[Unary], Result.Symbolic, Ctx, Loc);
  else
    Result.Constant = Evaluator::apply(Ops[Unary], Result.Constant);
  return false;
}

// term ::= primary variant?
bool ExprParser::parseTerm(Scanner &S, ParsedExpr &Result) {
  const SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > limits::Nesting)
    return Report.limit(S.loc(), "expression is nested too deeply",
                        limits::Nesting);
  return !Out.evaluator().countTerm(S.loc()) || parsePrimary(S, Result) ||
         (S.peek() == '@' && parseVariant(S));
}

namespace {
struct Operator {
  MCBinaryExpr::Opcode Op;
  unsigned Precedence; ///< 0 for no operator.
  unsigned Size;
};
} // namespace

static Operator peekOperator(const Scanner &S) {
  using enum MCBinaryExpr::Opcode;
  const char Next = S.peek() ? S.peek(1) : '\0';
  // clang-format off
  switch (S.peek()) {
  case '*': return {Mul, 6, 1};
  case '/': return {Div, Next == '/' || Next == '*' ? 0U : 6U, 1};
  case '%': return {Mod, 6, 1};
  case '^': return {Xor, 5, 1};
  case '+': return {Add, 4, 1};
  case '-': return {Sub, 4, 1};
  case '=': return {EQ, Next == '=' ? 3U : 0U, 2};
  case '&': return Next == '&' ? Operator{LAnd, 2, 2} : Operator{And, 5, 1};
  case '|': return Next == '|' ? Operator{LOr, 1, 2}  : Operator{Or, 5, 1};
  case '!': return Next == '=' ? Operator{NE, 3, 2}   : Operator{OrNot, 5, 1};
  case '<': return Next == '<' ? Operator{Shl, 6, 2}  :
                   Next == '=' ? Operator{LTE, 3, 2}  :
                   Next == '>' ? Operator{NE, 3, 2}   : Operator{LT, 3, 1};
  case '>': return Next == '>' ? Operator{LShr, 6, 2} :
                   Next == '=' ? Operator{GTE, 3, 2}  : Operator{GT, 3, 1};
  default:  return {};
  }
  // clang-format on
}

bool ExprParser::combine(MCBinaryExpr::Opcode Op, SMLoc OpLoc, SMLoc Start,
                         ParsedExpr &Left, const ParsedExpr &Right) {
  if (!Left.Symbolic && !Right.Symbolic) {
    const std::optional<int64_t> Value =
        Out.evaluator().apply(Op, Left.Constant, Right.Constant, OpLoc);
    Left.Constant = Value.value_or(0);
    return !Value;
  }
  if (++SymbolicTerms > limits::ExpressionTerms)
    return Report.limit(OpLoc, "too many terms in this expression",
                        limits::ExpressionTerms);
  Left.Symbolic = MCBinaryExpr::create(Op, materialize(Left),
                                       materialize(Right), Ctx, Start);
  return false;
}

// expression ::= term (operator term)*
bool ExprParser::parseOperators(Scanner &S, unsigned MinPrecedence, SMLoc Start,
                                ParsedExpr &Left) {
  for (Operator Next = peekOperator(S); Next.Precedence >= MinPrecedence;
       Next = peekOperator(S)) {
    const SMLoc OpLoc = S.loc();
    S.advance(Next.Size);
    const SMLoc RightStart = S.loc();
    ParsedExpr Right;
    if (parseTerm(S, Right) ||
        parseOperators(S, Next.Precedence + 1, RightStart, Right) ||
        combine(Next.Op, OpLoc, Start, Left, Right))
      return true;
  }
  return false;
}

bool ExprParser::parse(Scanner &S, ParsedExpr &Result) {
  Variant = nullptr;
  SymbolicTerms = 0;
  const SMLoc Start = S.loc();
  return parseTerm(S, Result) || parseOperators(S, 1, Start, Result);
}

bool ExprParser::parseValue(Scanner &S, ParsedExpr &Result) {
  const SMLoc Start = S.loc();
  if (parse(S, Result))
    return true;
  if (Variant)
    Result.Symbolic = MCSpecifierExpr::create(
        materialize(Result), uint16_t(Variant->Type), Ctx, Start);
  return false;
}

bool ExprParser::parseFolded(Scanner &S, ParsedExpr &Result) {
  if (parse(S, Result))
    return true;
  if (Variant)
    return Report.error(VariantText, "a variant belongs only in an "
                                     "instruction's operand or in data");
  Out.symbols().NextFromLabels = Result.Symbolic ? &LastUnknown : nullptr;
  if (!Result.Symbolic)
    return false;
  LastUnknown = Out.evaluator().evaluate(*Result.Symbolic);
  if (const std::optional<int64_t> Value = LastUnknown.constant())
    Result = {*Value};
  return LastUnknown.Failed;
}

bool ExprParser::parseConstant(Scanner &S, int64_t &Result) {
  const char *Start = S.position();
  ParsedExpr E;
  if (parseFolded(S, E))
    return true;
  Result = E.Constant;
  return E.Symbolic && Report.error(S.since(Start), notKnownHere(LastUnknown));
}
