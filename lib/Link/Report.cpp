//===- Report.cpp - The memory and stack report, as one page --------------===//
//
// Report/Report.js draws everything from one JSON value, and describes its form.
//
//===----------------------------------------------------------------------===//

#include "tessera/Link/Report.h"
#include "tessera/Link/Usage.h"
#include "tessera/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace tessera;

static constexpr std::pair<const char *, StringRef> Parts[] = {
#include "ReportPage.inc"
};

static void appendValue(std::string &Out, StringRef Text) {
  appendJSONString(Out, Text);
}
static void appendValue(std::string &Out, uint64_t Number) {
  Out += std::to_string(Number);
}
static void appendValue(std::string &Out, std::optional<uint32_t> Size) {
  Out += Size ? std::to_string(*Size) : "null";
}

/// Appends each value and a comma.
template <typename... Ts>
static void appendValues(std::string &Out, const Ts &...Values) {
  ((appendValue(Out, Values), Out.push_back(',')), ...);
}

/// Ends a list, in place of its last comma if it has one.
static std::string &close(std::string &List) {
  if (List.back() == ',')
    List.pop_back();
  return List += ']';
}

static std::string describeMemory(const LinkedTile &Tile, const MemoryUsage &Usage) {
  const ArchInfo &Memory = archInfo(Tile.In.target());
  
  auto Ranges = [](ArrayRef<AddressRange> All) {
    json::Array List;
    for (const AddressRange Range : All)
      List.push_back(json::Array{Range.Begin, Range.End});
    return List;
  };
  SmallVector<AddressRange> Reserved = {{Memory.MemoryBase, Memory.UsableBase},
                                        {Memory.UsableEnd, Memory.MemoryEnd}};
  append_range(Reserved, Tile.Options.Reserved);
  std::string Text;
  raw_string_ostream(Text) << json::Value(json::Object{
      {"target", StringRef(Memory.Name)},
      {"bounds",
       json::Array{Memory.MemoryBase, Memory.Region1Base, Memory.MemoryEnd}},
      {"element", ElementBytes},
      {"reserved", Ranges(Reserved)},
      {"fetched", Ranges(Tile.Memory.Fetched)},
      {"limits", json::Array{Memory.Region1Base, Memory.UsableEnd}},
      {"size", json::Array{Usage.Regions[0].Size, Usage.Regions[1].Size}}});
  return Text;
}

Report::Page Report::describe(const LinkedTile &Tile) {
  const MemoryUsage Usage = measureUsage(Tile);
Page P{describeMemory(Tile, Usage), {Usage.Regions[0].Used, Usage.Regions[1].Used}};
  const std::vector<StringRef> Owners = findOwners(Tile);
  for (const uint32_t Index : Tile.Memory.Order) {
    const Block &B = Tile.Memory.Blocks[Index];
    const bool IsStack = B.Section == NoId;
    std::string &Record = P.Blocks.emplace_back("[", B.Address).first;
    appendValues(
        Record, uint64_t(B.Kind), B.Size,
        IsStack ? B.OutputName : Tile.In.header(B.Section).Name,
        IsStack ? ""
                : Tile.In.file(Tile.In.section(B.Section).File).Object.name(),
        Owners[Index]);
    close(Record);
  }
  for (const StackEntry &Entry : Tile.Stacks.Metadata.Entries) {
    std::string &Record = P.Entries.emplace_back("[");
    appendValues(Record, Entry.Name, contextName(Entry.RunsIn), Entry.Stack,
                 Entry.Declared, statusName(Entry.Status));
    for (const StringRef Name : Entry.Path)
      appendValues(Record, Name);
    close(Record);
  }
  return P;
}

size_t Report::intern(StringRef JSON) {
  const auto [It, IsNew] = RecordIds.try_emplace(JSON, RecordIds.size());
  if (IsNew)
    Records.append(JSON).push_back(',');
  return It->second;
}

void Report::add(const TileSet &Tiles, const Page &P) {
  appendValues(Pages += '[', Tiles.str(), uint64_t(intern(P.Memory)), P.Used[0], P.Used[1]);
  Pages += '[';
  for (const auto &[Record, Address] : P.Blocks)
    appendValues(Pages, uint64_t(intern(Record)), Address);
  close(Pages) += ",[";
  for (const std::string &Record : P.Entries)
    appendValues(Pages, uint64_t(intern(Record)));
  close(Pages) += "],";
}

std::string Report::toHTML(const Diagnostics &Diags) const {
  std::string Messages;
  raw_string_ostream OS(Messages);
  Diags.print(OS, "tile-ld");
  std::string Data = "[";
  appendValues(Data, Messages);
  close(Data.append("[").append(Records)) += ",[";
  close(Data.append(Pages)) += ']';

  // With no `<` in the data, no name can end its element or begin another.
  std::string Safe = join(split(Data, '<'), "\\u003c");
  std::string HTML;
  // The template names each part in double braces.
  for (StringRef Rest = Parts[0].second; !Rest.empty();) {
    const auto [Before, From] = Rest.split("{{");
    const auto [Name, After] = From.split("}}");
    HTML += Before;
    if (Name == "data")
      HTML += Safe;
    for (const auto &[File, Contents] : Parts)
      if (Name == File)
        HTML += Contents;
    Rest = After;
  }
  return HTML;
}
