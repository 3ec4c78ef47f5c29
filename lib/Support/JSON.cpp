//===- JSON.cpp - Reading and writing JSON as a stream --------------------===//

#include "tessera/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace tessera;

/// True if \p Text stands for itself between quotes. It has no early exit, so
/// that the compiler checks many bytes at once.
static bool isPlain(StringRef Text) {
  uint8_t Special = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    const auto C = int8_t(Text.data()[I]);
    Special |= uint8_t(C < ' ') | uint8_t(C == '"') | uint8_t(C == '\\');
  }
  return !Special;
}

void tessera::appendJSONString(std::string &Out, StringRef Text) {
  if (!isPlain(Text)) {
    raw_string_ostream(Out)
        << json::Value(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
    return;
  }
  Out.push_back('"');
  Out.append(Text).push_back('"');
}

size_t JSONReader::position() {
  while (!Rest.empty() && isSpace(Rest.front()))
    Rest = Rest.drop_front();
  return Text.size() - Rest.size();
}

char JSONReader::peek() {
  return position() < Text.size() ? Rest.front() : '\0';
}

void JSONReader::fail(size_t Position, const Twine &Message) {
  if (failed())
    return;
  Fault = Message.str();
  FaultPosition = Position;
  Rest = Text.take_back(0);
}

void JSONReader::failExpecting(StringRef What) {
  const size_t Position = position();
  const StringRef Found =
      Rest.empty()                 ? ", but the text ends"
      : Rest.starts_with("\u00a0") ? ", not a no-break space (U+00A0)"
      : Rest.starts_with("\u201c") || Rest.starts_with("\u201d") ||
              Rest.starts_with("\u2018") || Rest.starts_with("\u2019")
          ? ", not a curly quote"
      : Rest.starts_with("//") || Rest.starts_with("/*") ||
              Rest.starts_with("#")
          ? "; JSON has no comments"
      : Rest.starts_with('\0')
          ? ", not a NUL; if the file is UTF-16, save it as UTF-8"
          : "";
  fail(Position, "expected " + What + Found);
}

bool JSONReader::accept(char C) {
  if (peek() != C)
    return false;
  Rest = Rest.drop_front();
  return true;
}

bool JSONReader::expect(char C, StringRef What) {
  if (!accept(C))
    failExpecting(What);
  return !failed();
}

void JSONReader::object(ArrayRef<StringRef> Keys, size_t NumRequired,
                        function_ref<void(StringRef)> ReadValue) {
  const size_t Begin = position();
  StringSet<> Seen;
  if (expect('{', "an object") && !accept('}')) {
    do {
      const size_t Position = position();
      const auto [Entry, IsNew] = Seen.insert(string());
      const StringRef Key = Entry->getKey();
      if (!Keys.empty() && !is_contained(Keys, Key))
        fail(Position, "unknown key '" + Key + "'; the keys here are " +
                           join(Keys, ", "));
      if (!IsNew)
        fail(Position, "key '" + Key + "' is given twice");
      if (expect(':', "':'"))
        ReadValue(Key);
    } while (accept(','));
    expect('}', "',' or '}'");
  }
  for (const StringRef Key : Keys.take_front(NumRequired))
    if (!Seen.contains(Key))
      fail(Begin, "key '" + Key + "' is missing");
}

void JSONReader::array(function_ref<void()> ReadElement) {
  if (!expect('[', "a list") || accept(']'))
    return;
  do
    ReadElement();
  while (accept(','));
  expect(']', "',' or ']'");
}

StringRef JSONReader::string() {
  const size_t Begin = position();
  if (!expect('"', "a string"))
    return "";
  size_t Size = Rest.find('"');
  if (Size != StringRef::npos && isPlain(Rest.take_front(Size))) {
    Rest = Rest.drop_front(Size + 1);
    return Text.substr(Begin + 1, Size);
  }
  for (Size = 0; Size < Rest.size() && Rest[Size] != '"';)
    Size += Rest[Size] == '\\' ? 2 : 1;
  Rest = Rest.substr(Size + 1);
  Expected<std::string> Value =
      json::parse<std::string>(Text.substr(Begin, Size + 2));
  if (!Value) {
    // LLVM's message begins with a position within the string.
    fail(
        Begin,
        "malformed string: " +
            StringRef(toString(Value.takeError())).split("]: ").second.lower());
    return "";
  }
  return Unescaped = std::move(*Value);
}

int64_t JSONReader::integer(int64_t Min, int64_t Max) {
  const size_t Begin = position();
  const StringRef Digits = Rest.take_while(
      [](char C) { return isAlnum(C) || C == '-' || C == '+' || C == '.'; });
  int64_t Value = 0;
  if (Digits.getAsInteger(10, Value) || Value < Min || Value > Max) {
    failExpecting(Min == Max ? itostr(Min)
                             : "a decimal integer from " + itostr(Min) +
                                   " to " + itostr(Max));
    return 0;
  }
  if (Digits.ltrim('-').size() > 1 && Digits.ltrim('-').starts_with('0'))
    fail(Begin, "a JSON number cannot begin with 0");
  Rest = Rest.substr(Digits.size());
  return Value;
}

bool JSONReader::null() { return peek() && Rest.consume_front("null"); }

void JSONReader::end() {
  if (position() < Text.size())
    failExpecting("the end of the text");
}
