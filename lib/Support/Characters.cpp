//===- Characters.cpp - Naming characters that look like others -----------===//

#include "tessera/Support/Characters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

std::string tessera::describeStrayCharacter(StringRef Text) {
  if (Text.empty() || (Text.front() && isASCII(Text.front())))
    return "";
  const UTF8 *Next = Text.bytes_begin();
  UTF32 Code = *Next; // Latin-1, unless it is UTF-8.
  if (convertUTF8Sequence(&Next, Text.bytes_end(), &Code, strictConversion))
    Code = Text.bytes_begin()[0];

  StringRef Name = "non-ASCII character", Advice;
  if (!Code) {
    Name = "NUL";
    Advice = "; is this a text file, and not UTF-16?";
  } else if (Code == 0xa0 || Code == 0x2007 || Code == 0x202f) {
    Name = "no-break space";
    Advice = "; use a plain space";
  } else if (Code >= 0x2018 && Code <= 0x201f) {
    Name = "curly quote";
    Advice = "; use a straight quote";
  } else if ((Code >= 0x2010 && Code <= 0x2015) || Code == 0x2212) {
    Name = "typographic dash";
    Advice = "; use '-'";
  } else if (Code == 0xfeff) {
    Name = "byte order mark";
  }
  return (Name + " (U+" + utohexstr(Code, false, 4) + ") in code" + Advice)
      .str();
}
