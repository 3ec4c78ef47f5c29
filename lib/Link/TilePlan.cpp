//===- TilePlan.cpp - Reading a tiles file --------------------------------===//

#include "tessera/Link/Tiles.h"
#include "tessera/Support/JSON.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <set>
#include <sys/mman.h>

using namespace llvm;
using namespace tessera;

void TileSet::normalize() {
  std::ranges::sort(Ranges);
  decltype(Ranges) Joined;
  for (const auto &[First, Last] : Ranges) {
    if (!Joined.empty() && First <= Joined.back().second + 1)
      Joined.back().second = std::max(Joined.back().second, Last);
    else
      Joined.emplace_back(First, Last);
  }
  Ranges = std::move(Joined);
}

size_t TileSet::size() const {
  size_t Count = 0;
  for (const auto &[First, Last] : Ranges)
    Count += Last - First + 1;
  return Count;
}

static std::string spell(std::pair<uint32_t, uint32_t> Range) {
  return utostr(Range.first) +
         (Range.first == Range.second ? "" : "-" + utostr(Range.second));
}

std::string TileSet::str() const { return join(map_range(Ranges, spell), ","); }

std::string TileSet::describe() const {
  constexpr size_t MostShown = 100;
  const auto Front = ArrayRef(Ranges).drop_back().take_front(MostShown);
  const std::string Text = (size() == 1 ? "tile " : "tiles ") +
                           join(map_range(Front, spell), ", ") +
                           (Front.empty() ? "" : " and ");
  if (Front.size() + 1 == Ranges.size())
    return Text + spell(Ranges.back());
  return Text + "others, " + utostr(size()) + " in all";
}

namespace {

class PlanReader {
public:
  explicit PlanReader(const MemoryBuffer &File)
      : File(File), Path(File.getBufferIdentifier()), Text(File.getBuffer()),
        JSON(Text) {}

  std::optional<TilePlan> read(Diagnostics &Diags);

private:
  void readGroup();
  void releaseText();
  void readTiles(TileSet &Tiles);
  void addRange(StringRef Range, size_t Position, TileSet &Tiles);
  uint32_t readObject();
  Assignment readAssignment(StringRef Name);

  static uint32_t intern(StringRef Name, StringMap<uint32_t> &Ids,
                         std::vector<std::string> &Names) {
    const auto [It, IsNew] = Ids.try_emplace(Name, Names.size());
    if (IsNew)
      Names.emplace_back(Name);
    return It->second;
  }

  struct ByContents {
    const TilePlan &Plan;
    auto key(uint32_t Index) const {
      const TileGroup &G = Plan.Groups[Index];
      return std::tie(G.Codelets, G.Objects, G.Assignments);
    }
    bool operator()(uint32_t A, uint32_t B) const { return key(A) < key(B); }
  };

  const MemoryBuffer &File;
  StringRef Path, Text;
  JSONReader JSON;
  size_t Released = 0;
  TilePlan Plan;
  StringMap<uint32_t> CodeletIds, ObjectIds;
  std::set<uint32_t, ByContents> Distinct{{Plan}};
  std::vector<uint32_t> ListedAt; ///< For each tile, a position in Text, or 0.
};

} // namespace

void PlanReader::addRange(StringRef Range, size_t Position, TileSet &Tiles) {
  const auto [Low, High] = Range.split('-');
  uint32_t First = 0, Last = 0;
  if (Low.trim().getAsInteger(10, First) ||
      (Range.contains('-') ? High : Low).trim().getAsInteger(10, Last) ||
      First > Last || Last >= limits::Tiles)
    return JSON.fail(Position, "'" + Range + "' is not a tile from 0 to " +
                                   Twine(limits::Tiles - 1) +
                                   ", or a rising range such as 0-735");
  ListedAt.resize(std::max<size_t>(ListedAt.size(), Last + 1));
  for (uint32_t Tile = First; Tile <= Last; ++Tile)
    if (const uint32_t Before = std::exchange(ListedAt[Tile], Position))
      return JSON.fail(Position,
                       "tile " + Twine(Tile) +
                           " is listed twice; the first time is on line " +
                           Twine(Text.take_front(Before).count('\n') + 1));
  Tiles.add(First, Last);
}

void PlanReader::readTiles(TileSet &Tiles) {
  const size_t Position = JSON.position();
  const std::string List = Position < Text.size() && isDigit(Text[Position])
                               ? itostr(JSON.integer(0, limits::Tiles - 1))
                               : JSON.string().str();
  if (List.empty())
    JSON.fail(Position, "the list of tiles is empty");
  for (const StringRef Range : split(List, ','))
    if (!JSON.failed())
      addRange(Range, Position, Tiles);
}

uint32_t PlanReader::readObject() {
  const size_t Position = JSON.position();
  const StringRef Name = JSON.string();
  if (Name.empty() || Name.contains('\0'))
    JSON.fail(Position, "this is not a file's name");
  SmallString<128> Whole(
      sys::path::is_absolute(Name) ? "" : sys::path::parent_path(Path));
  sys::path::append(Whole, Name);
  return intern(Whole, ObjectIds, Plan.Objects);
}

Assignment PlanReader::readAssignment(StringRef Name) {
  const size_t Position = JSON.position();
  Expected<Assignment> Parsed = Assignment::parse(
      Name, JSON.nextIsString() ? JSON.string().str()
                                : itostr(JSON.integer(INT32_MIN, UINT32_MAX)));
  if (Parsed)
    return std::move(*Parsed);
  JSON.fail(Position, toString(Parsed.takeError()));
  return {};
}

void PlanReader::readGroup() {
  TileGroup Group;
  JSON.object({"tiles", "codelets", "objects", "defsym"}, 2,
              [&](StringRef Key) {
                if (Key == "tiles")
                  readTiles(Group.Tiles);
                else if (Key == "codelets")
                  JSON.array([&] {
                    Group.Codelets.push_back(
                        intern(JSON.string(), CodeletIds, Plan.Codelets));
                  });
                else if (Key == "objects")
                  JSON.array([&] { Group.Objects.push_back(readObject()); });
                else
                  JSON.object({}, 0, [&](StringRef Name) {
                    Group.Assignments.push_back(readAssignment(Name));
                  });
              });
  // Of the three lists, only the order of the objects affects the image.
  std::ranges::sort(Group.Codelets);
  Group.Codelets.erase(unique(Group.Codelets), Group.Codelets.end());
  std::ranges::stable_sort(Group.Assignments, {}, &Assignment::Name);

  Plan.Groups.push_back(std::move(Group));
  if (const auto [Equal, IsNew] = Distinct.insert(Plan.Groups.size() - 1);
      !IsNew) {
    Plan.Groups[*Equal].Tiles.add(Plan.Groups.back().Tiles);
    Plan.Groups.pop_back();
  }
}

/// A pod's file is larger than all else in memory, so what has been read of it
/// is let go. MemoryBuffer::dontNeedIfMmap does nothing under glibc.
void PlanReader::releaseText() {
  constexpr size_t Window = 16 << 20;
  if (File.getBufferKind() != MemoryBuffer::MemoryBuffer_MMap)
    return;
  for (; Released + Window <= JSON.position(); Released += Window)
    madvise(const_cast<char *>(Text.data()) + Released, Window, MADV_DONTNEED);
}

std::optional<TilePlan> PlanReader::read(Diagnostics &Diags) {
  JSON.object({"format", "tiles"}, 2, [&](StringRef Key) {
    if (Key == "format")
      return void(JSON.integer(1, 1));
    const size_t Position = JSON.position();
    JSON.array([&] {
      readGroup();
      releaseText();
    });
    if (Plan.Groups.empty())
      JSON.fail(Position, "the list of tiles is empty");
  });
  JSON.end();
  if (JSON.failed()) {
    Diags.report(JSON.fault(Path));
    return std::nullopt;
  }
  for (TileGroup &Group : Plan.Groups)
    Group.Tiles.normalize();
  return std::move(Plan);
}

std::optional<TilePlan> TilePlan::parse(const MemoryBuffer &File,
                                        Diagnostics &Diags) {
  return PlanReader(File).read(Diags);
}
