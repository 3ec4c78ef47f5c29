//===- Archive.cpp - Reading `ar` archives, and streaming one -------------===//
//
// After the magic, each member is a text header and its bytes, padded to an
// even length. GNU's member `/` is the symbol index, and `//` holds the names
// that a header has no room for. BSD puts such a name before the member's
// bytes.
//
// LLVM's reader is not used, because it reads such a name even past the end of
// a file that is cut short.
//
//===----------------------------------------------------------------------===//

#include "tessera/Object/Archive.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace tessera;

static constexpr StringLiteral Magic = "!<arch>\n";
static constexpr StringLiteral ThinMagic = "!<thin>\n";
static constexpr StringLiteral HeaderEnd = "`\n";
static constexpr size_t HeaderBytes = 60, NameBytes = 16;
static constexpr size_t SizeOffset = 48, SizeBytes = 10;
static constexpr size_t LongestName = 4096;

bool tessera::isArchive(StringRef Contents) {
  return Contents.starts_with(Magic) || Contents.starts_with(ThinMagic);
}

/// Decodes a header's name field. A BSD name is taken off \p Contents.
static std::optional<StringRef> memberName(StringRef Field, StringRef LongNames,
                                           StringRef &Contents) {
  size_t Number = 0;
  if (Field.consume_front("#1/")) {
    if (Field.getAsInteger(10, Number) || Number > Contents.size())
      return std::nullopt;
    const StringRef Name = Contents.take_front(Number).rtrim('\0');
    Contents = Contents.drop_front(Number);
    return Name;
  }
  if (!Field.consume_front("/"))
    return Field.rtrim('/');
  if (Field.getAsInteger(10, Number) || Number >= LongNames.size())
    return std::nullopt;
  return LongNames.substr(Number, LongestName).split('\n').first.rtrim('/');
}

Expected<std::vector<Member>> tessera::readMembers(MemoryBufferRef Buffer) {
  const StringRef Path = Buffer.getBufferIdentifier(), All = Buffer.getBuffer();
  if (!isArchive(All))
    return std::vector<Member>{{Path.str(), All}};
  if (All.starts_with(ThinMagic))
    return createFileError(
        Path,
        createStringError(
            "thin archives are not supported; make this one without ar's T"));

  std::vector<Member> Members;
  StringRef LongNames;
  for (size_t Offset = Magic.size(), Size = 0; Offset < All.size();
       Offset += HeaderBytes + alignTo(Size, 2)) {
    auto Fail = [&](const Twine &Message) {
      return createFileError(Path,
                             createStringError("member at offset " +
                                               hex(Offset) + ": " + Message));
    };
    const StringRef Header = All.substr(Offset, HeaderBytes);
    if (Header.size() < HeaderBytes || !Header.ends_with(HeaderEnd))
      return Fail("its header is cut short or malformed");
    if (Header.substr(SizeOffset, SizeBytes).rtrim().getAsInteger(10, Size))
      return Fail("ar_size is not a number");
    StringRef Contents = All.substr(Offset + HeaderBytes, Size);
    if (Contents.size() < Size)
      return Fail("ar_size " + Twine(Size) + " is past the end of the file");

    const StringRef Field = Header.take_front(NameBytes).rtrim();
    if (Field == "//")
      LongNames = Contents;
    if (Field == "/" || Field == "//" || Field == "/SYM64/")
      continue;
    const std::optional<StringRef> Name =
        memberName(Field, LongNames, Contents);
    if (!Name)
      return Fail("ar_name refers to no long name");
    if (!Name->starts_with("__.SYMDEF"))
      Members.push_back({(Path + "(" + *Name + ")").str(), Contents});
  }
  return Members;
}

ArchiveStream::ArchiveStream(raw_ostream &OS) : OS(OS) { OS << Magic; }

void ArchiveStream::add(StringRef Name, StringRef Contents) {
  assert(Name.size() < NameBytes && "the name does not fit a header");
  // The date, owner and group are 0.
  OS << format("%-16s%-12u%-6u%-6u%-8u%-10zu", (Name + "/").str().c_str(), 0, 0,
               0, 644, Contents.size())
     << HeaderEnd << Contents << (Contents.size() % 2 ? "\n" : "");
}
