//===- Names.cpp - From C++ names to those of assembly --------------------===//

#include "Frontend.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::defs;

Expected<NamedType> NamedType::parse(StringRef Text) {
  const auto [Spelling, Rest] = Text.rsplit('=');
  // An `=` before a closing bracket is part of the type.
  if (Spelling == Text || Rest.find_first_of(">)]") != StringRef::npos)
    return NamedType{Text.trim().str()};
  const StringRef Prefix = Rest.trim();
  if (Prefix.empty() || isDigit(Prefix.front()) ||
      !all_of(Prefix, [](char C) { return isAlnum(C) || C == '_'; }))
    return createStringError("--type '" + Text +
                             "': the prefix after '=' must be an identifier");
  return NamedType{Spelling.trim().str(), Prefix.str()};
}

/// The last part of a qualified name: `Entry` in `ns::Meta<ns::T>::Entry`.
static StringRef unqualified(StringRef Spelling) {
  Spelling = Spelling.trim();
  int Depth = 0;
  for (size_t I = Spelling.size(); I--;) {
    Depth += (Spelling[I] == '>') - (Spelling[I] == '<');
    if (!Depth && (Spelling[I] == ':' || Spelling[I] == ' '))
      return Spelling.drop_front(I + 1);
  }
  return Spelling;
}

std::string defs::ownName(StringRef Spelling) {
  SmallVector<StringRef> Words;
  SplitString(unqualified(Spelling), Words, " <>,:*&()[]=+-'.{}\"\\");
  return join(Words, "_");
}
