//===- Image.cpp - What a linked image holds beside code and data ---------===//

#include "tessera/ABI/Image.h"
#include "tessera/ABI/ELF.h"
#include "llvm/ADT/StringExtras.h"

using namespace tessera;

std::string tessera::codeletSymbol(StringRef ClassName) {
  std::string Name = CodeletPrefix.str();
  bool InArguments = false;
  for (StringRef Rest = ClassName.trim(); !Rest.empty();) {
    // A word, then the punctuation and blanks up to the next one.
    const StringRef Word = Rest.take_front(Rest.find_first_of(":<>, \t"));
    Rest = Rest.drop_front(Word.size());
    const StringRef Gap = Rest.take_front(Rest.find_first_not_of(":<>, \t"));
    Rest = Rest.drop_front(Gap.size());

    for (const char C : Word)
      Name.append(C == '_' && InArguments ? 3 : 1, C);
    if (!Gap.empty() && Gap.trim().empty())
      Name += '_';
    for (const char C : Gap)
      Name += C == '<' ? "___" : C == ':' || C == ',' ? "_" : "";
    InArguments |= Gap.contains('<');
  }
  return Name;
}
