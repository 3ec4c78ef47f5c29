//===- Scanner.cpp - Reading a statement straight from its buffer ---------===//

#include "Source/Scanner.h"

using namespace tessera;

void Scanner::skipComments() {
  while (rest().starts_with("/*")) {
    const size_t Close = rest().find("*/", 2);
    if (Close == StringRef::npos)
      return;
    Cur = rest().substr(Close + 2).ltrim(" \t").data();
  }
}

StringRef Scanner::peekString() const {
  for (const char *P = Cur + 1; P < End; P += *P == '\\' ? 2 : 1)
    if (*P == '"')
      return {Cur, size_t(P + 1 - Cur)};
  return {};
}

void Scanner::skipToken() {
  size_t Length = 1;
  // Like LLVM's lexer, give an unclosed string or comment the rest of the text.
  if (*Cur == '"')
    Length = peekString().empty() ? rest().size() : peekString().size();
  else if (rest().starts_with("/*"))
    Length = rest().size();
  else if (*Cur == '\'')
    Length = std::min<size_t>(Cur[1] == '\\' ? 4 : 3, rest().size());
  else if (isNameChar(*Cur))
    Length = peekName().size();
  advance(Length);
}

void Scanner::skipToEndOfInstruction() {
  while (!atEndOfInstruction())
    skipToken();
}

void Scanner::skipToEndOfStatement() {
  while (!atEndOfStatement())
    skipToken();
}

void Scanner::skipToNextStatement() {
  skipToEndOfStatement();
  if (*Cur != ';' && *Cur != '\n')
    Cur += std::min(rest().find_first_of("\r\n"), rest().size());
  advance(rest().starts_with("\r\n") ? 2 : Cur != End);
}

StringRef Scanner::skipBody(bool OfMacro) {
  skipToNextStatement();
  const char *Start = Cur;
  for (unsigned Depth = 0; Cur != End; skipToNextStatement()) {
    const StringRef Name = peekName();
    if ((OfMacro ? Name == ".endm" || Name == ".endmacro" : Name == ".endr") &&
        !Depth--)
      break;
    Depth += OfMacro ? Name == ".macro" : isRepetition(Name);
  }
  return {Start, size_t(Cur - Start)};
}
