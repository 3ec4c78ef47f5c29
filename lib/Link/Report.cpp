//===- Report.cpp - The memory and stack report, as one page --------------===//
//
// Report/Report.js draws everything from one JSON value, and describes it.
//
//===----------------------------------------------------------------------===//

#include "tessera/Link/Report.h"
#include "tessera/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

/// The template, and then the files that it names in double braces.
static constexpr std::pair<const char *, StringRef> Parts[] = {
#include "ReportPage.inc"
};

/// With no `<` in the data, no name can end its element or begin another.
static void appendValue(std::string &Out, StringRef Text) {
  std::string Quoted;
  appendJSONString(Quoted, Text);
  Out += join(split(Quoted, '<'), "\\u003c");
}
static void appendValue(std::string &Out, std::integral auto Number) {
  Out += std::to_string(Number);
}
static void appendValue(std::string &Out, std::optional<uint32_t> Size) {
  Out += Size ? std::to_string(*Size) : "null";
}

/// Appends each value and a comma.
static void appendValues(std::string &Out, const auto &...Values) {
  ((appendValue(Out, Values), Out.push_back(',')), ...);
}

static void appendRanges(std::string &Out, ArrayRef<AddressRange> Ranges) {
  Out += '[';
  ListSeparator Comma(",");
  for (const AddressRange Range : Ranges)
    Out += (StringRef(Comma) + "[" + Twine(Range.Begin) + "," +
            Twine(Range.End) + "]")
               .str();
  Out += "],";
}

/// Five bits to a character, the lowest first: `?` to `^` if more follow, but
/// with `#` for the backslash, and `_` to `~` for the last.
static void appendPacked(std::string &Out, uint64_t Number) {
  for (; Number >= 32; Number /= 32) {
    const char Digit = char('?' + Number % 32);
    Out.push_back(Digit == '\\' ? '#' : Digit);
  }
  Out.push_back(char('_' + Number));
}

Report::Page::Page(const LinkedTile &Tile)
    : In(&Tile.In), Reserved(Tile.Options.Reserved), Memory(Tile.Memory),
      Usage(measureUsage(Tile)), Owners(findOwners(Tile)),
      Entries(Tile.Stacks.Metadata.Entries) {}

uint32_t Report::internName(StringRef Name) {
  const auto [It, IsNew] = NameIds.try_emplace(Name, NameIds.size());
  if (IsNew)
    appendValues(Names, Name);
  return It->second;
}

uint32_t Report::internBlock(const Page &P, uint32_t Index) {
  const Block &B = P.Memory.Blocks[Index];
  const bool IsStack = B.Section == NoId;
  const auto [It, IsNew] =
      BlockIds.try_emplace({Make_64(B.Section, uint32_t(B.Kind)), B.Size,
                            IsStack ? B.OutputName : P.Owners[Index]},
                           BlockIds.size());
  if (!IsNew)
    return It->second;
  const InputSection *S = IsStack ? nullptr : &P.In->section(B.Section);
  appendValues(Blocks, unsigned(B.Kind), B.Size);
  for (const StringRef Name :
       {S ? S->Header->Name : B.OutputName,
        S ? P.In->file(S->File).Object.name() : "", P.Owners[Index]})
    appendValues(Blocks, internName(Name));
  return It->second;
}

uint32_t Report::internEntry(const StackEntry &Entry) {
  auto &Known = EntryIds[Entry.Name];
  for (const auto &[Other, Id] : Known)
    if (Other == Entry)
      return Id;
  Known.emplace_back(Entry, NumEntries);
  appendValues(Entries += '[', internName(Entry.Name),
               contextName(Entry.RunsIn), Entry.Stack, Entry.Declared,
               statusName(Entry.Status));
  for (const StringRef Name : Entry.Path)
    appendValues(Entries, internName(Name));
  Entries.back() = ']';
  Entries += ',';
  return NumEntries++;
}

void Report::add(const TileSet &Tiles, const Page &P) {
  const auto &[Region0, Region1] = P.Usage.Regions;
  if (Chip.empty()) {
    const ArchInfo &Arch = archInfo(P.In->target());
    appendValues(Chip, StringRef(Arch.Name), ElementBytes, Arch.MemoryBase,
                 Arch.Region1Base, Arch.MemoryEnd, P.Memory.Limits[0],
                 P.Memory.Limits[1], Region0.Size, Region1.Size);
    SmallVector<AddressRange> Reserved = {{Arch.MemoryBase, Arch.UsableBase},
                                          {Arch.UsableEnd, Arch.MemoryEnd}};
    append_range(Reserved, P.Reserved);
    appendRanges(Chip, Reserved);
  }

  appendValues(Pages += '[', Tiles.str(), P.Memory.Overflows.size(),
               Region0.Used, Region1.Used, P.Usage.Code, P.Usage.Padding,
               P.Usage.Folded);
  appendRanges(Pages, P.Memory.Fetched);
  Pages += '"';
  uint64_t End = 0;
  for (const uint32_t Index : P.Memory.Order) {
    const Block &B = P.Memory.Blocks[Index];
    if (B.Address != End) {
      appendPacked(Pages, 0);
      appendPacked(Pages, B.Address);
    }
    appendPacked(Pages, 1 + internBlock(P, Index));
    End = B.end();
  }
  Pages += "\",\"";
  for (const StackEntry &Entry : P.Entries)
    appendPacked(Pages, internEntry(Entry));
  Pages += "\"],";
}

void Report::print(const TileSet &AllTiles, const Diagnostics &Diags,
                   raw_ostream &OS) const {
  std::string Messages, Head;
  raw_string_ostream MessagesOS(Messages);
  Diags.print(MessagesOS, "tile-ld");
  appendValues(Head, Messages, AllTiles.str());

  for (StringRef Rest = Parts[0].second; !Rest.empty();) {
    const auto [Before, From] = Rest.split("{{");
    const auto [Name, After] = From.split("}}");
    OS << Before;
    for (const auto &[File, Contents] : Parts)
      if (Name == File)
        OS << Contents;
    if (Name == "data") {
      OS << '[' << Head;
      ListSeparator Comma(",");
      for (const std::string *List : {&Chip, &Names, &Blocks, &Entries, &Pages})
        OS << Comma << '[' << StringRef(*List).rtrim(',') << ']';
      OS << ']';
    }
    Rest = After;
  }
}
