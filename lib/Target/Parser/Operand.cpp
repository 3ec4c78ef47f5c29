//===- Operand.cpp - One parsed operand -----------------------------------===//
//
//   operand  ::= register (':' (number | 'B' | 'BL' | 'BU'))? suffix?
//              | half | expression
//   suffix   ::= '+=' | '++' | '>>' | '@'
//
//===----------------------------------------------------------------------===//

#include "Parser/Operand.h"

using namespace llvm;
using namespace tessera;

bool Operand::parseGroup(StringRef Last, StringRef Whole, Reporter &Report) {
  const bool IsMain = Registers.File == RegFile::M;
  unsigned End = 0;
  if (Last.getAsInteger(10, End))
    return Report.error(Whole, "expected the last register's number, or 'B', "
                               "'BL' or 'BU', after ':'");
  const unsigned Count = End + 1 - Registers.First;
  if (End > 15 || (Count != 2 && (IsMain || Count != 4)))
    return Report.error(Whole, IsMain ? "a group of $m registers is a pair, "
                                        "such as $m2:3"
                                      : "a group is a pair or a quad, such as "
                                        "$a2:3 or $a4:7");
  if (Registers.First % Count && !IsLenient)
    return Report.error(
        Whole, Twine("misaligned register ") + (Count == 2 ? "pair" : "quad") +
                   ": its first number must be a multiple of " + Twine(Count));
  Registers.Count = Count;
  Registers.First &= -Count;
  return false;
}

bool Operand::parseRegisterTail(Scanner &S, Reporter &Report) {
  if (Registers.Count == 1 && S.consume(':')) {
    const StringRef After = S.name();
    Spread = After == "B"    ? Broadcast::Word
             : After == "BL" ? Broadcast::Low
             : After == "BU" ? Broadcast::High
                             : Broadcast::None;
    if (Spread == Broadcast::None &&
        parseGroup(After, S.since(Text.data()), Report))
      return true;
  }
  const char First = S.peek(), Second = First ? S.peek(1) : '\0';
  if (First == '@' || (First == '+' && (Second == '=' || Second == '+')) ||
      (First == '>' && Second == '>')) {
    Suffix[0] = First;
    Suffix[1] = First == '@' ? '\0' : Second;
    S.advance(First == '@' ? 1 : 2);
  }
  return false;
}

bool Operand::parse(Scanner &S, ExprParser &Exprs, Reporter &Report) {
  Text = {S.position(), 0};
  if (S.consume('$'))
    Registers = findRegister(S.name());
  if (!Registers)
    S.rewind(Text.data());
  IsHalf = !Registers && ExprParser::atHalf(S);
  const bool Failed = Registers ? parseRegisterTail(S, Report)
                      : IsHalf  ? Exprs.parseHalf(S, Value)
                                : Exprs.parseValue(S, Value);
  Text = S.since(Text.data());
  return Failed;
}
