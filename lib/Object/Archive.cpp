//===- Archive.cpp - Reading and writing `ar` archives --------------------===//
//
// After the magic, each member is a text header and its bytes, padded to an
// even length. GNU's member `/` is the symbol index, and `//` holds the names
// that a header has no room for. BSD puts such a name before the member's
// bytes.
//
//===----------------------------------------------------------------------===//

#include "tessera/Object/Archive.h"
#include "tessera/Object/ObjectFile.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Path.h"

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

static void writeMember(raw_ostream &OS, const Twine &Field,
                        StringRef Contents) {
  // The date, owner and group are 0.
  OS << format("%-16s%-12u%-6u%-6u%-8u%-10zu", Field.str().c_str(), 0, 0, 0,
               644, Contents.size())
     << HeaderEnd << Contents;
  if (Contents.size() % 2)
    OS << '\n';
}

static size_t memberBytes(size_t Size) {
  return HeaderBytes + alignTo(Size, 2);
}

Error tessera::writeArchive(raw_ostream &OS,
                            ArrayRef<MemoryBufferRef> Objects) {
  std::vector<std::string> Fields;
  std::string LongNames, SymbolNames;
  std::vector<uint64_t> Offsets; // Of each symbol's member, from the first.
  uint64_t Offset = 0;
  for (const MemoryBufferRef &Buffer : Objects) {
    const std::string Name =
        sys::path::filename(Buffer.getBufferIdentifier()).str();
    const bool IsLong = Name.size() >= NameBytes;
    Fields.push_back(IsLong ? "/" + std::to_string(LongNames.size())
                            : Name + "/");
    if (IsLong)
      LongNames += Name + "/\n";
    Expected<ObjectFile> Object = ObjectFile::read(Buffer);
    if (!Object)
      return Object.takeError();
    for (const Symbol &S : Object->symbols()) {
      if (S.isLocal() || !S.isDefined())
        continue;
      SymbolNames.append(S.Name).push_back('\0');
      Offsets.push_back(Offset);
    }
    Offset += memberBytes(Buffer.getBufferSize());
  }

  const uint64_t First =
      Magic.size() + memberBytes(4 + 4 * Offsets.size() + SymbolNames.size()) +
      (LongNames.empty() ? 0 : memberBytes(LongNames.size()));
  if (First + Offset > UINT32_MAX)
    return createStringError("an indexed archive cannot be larger than 4 GiB");
  std::string Index;
  raw_string_ostream IndexOS(Index);
  support::endian::write<uint32_t>(IndexOS, Offsets.size(), endianness::big);
  for (const uint64_t At : Offsets)
    support::endian::write<uint32_t>(IndexOS, First + At, endianness::big);
  IndexOS << SymbolNames;

  OS << Magic;
  writeMember(OS, "/", Index);
  if (!LongNames.empty())
    writeMember(OS, "//", LongNames);
  for (const auto [Field, Buffer] : zip(Fields, Objects))
    writeMember(OS, Field, Buffer.getBuffer());
  return Error::success();
}

ArchiveStream::ArchiveStream(raw_ostream &OS) : OS(OS) { OS << Magic; }

void ArchiveStream::add(StringRef Name, StringRef Contents) {
  assert(Name.size() < NameBytes && "the name does not fit a header");
  writeMember(OS, Name + "/", Contents);
}
