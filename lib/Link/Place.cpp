//===- Place.cpp - Giving every block an address --------------------------===//
//
// Sections with a `--section-start` go first. Code then fills region 0 from the
// bottom: the entry, the supervisor's, the workers'. A load or store faults if
// it meets instruction fetch in one element, so stacks and data take what is
// left outside the elements that fetch can touch, running on into region 1.
// Interleaved data comes last, so that it never cuts a large array's room in
// two. If that overflows, the largest blocks are given first choice.
//
//===----------------------------------------------------------------------===//

#include "FreeSpace.h"
#include "Passes.h"

using namespace llvm;
using namespace tessera;

/// How far past an instruction's start the supervisor fetches. A worker fetches
/// less far, but a supervisor may call any code that is legal for it.
static constexpr uint64_t FetchAhead = 64;

namespace {

/// Blocks are placed in the order of these. Those that differ only in the last
/// three members form a group, whose order is free.
struct Turn {
  uint32_t Start; ///< An index into the section starts, or NoId.
  bool IsData;
  bool IsLinkOrdered; ///< It follows the order of what is placed before it.
  bool IsInterleaved;
  bool IsNotEntry;
  BlockKind Kind;
  uint32_t Name;
  int8_t Looseness; ///< Stricter alignments come first...
  bool IsRagged;    ///< ...and sizes that keep the alignment before others.
  uint32_t Index;

  auto group() const {
    return std::tie(Start, IsData, IsLinkOrdered, IsInterleaved, IsNotEntry,
                    Kind, Name);
  }
  auto operator<=>(const Turn &) const = default;
};

/// The addresses that a `--section-start` came to cover.
struct Extent {
  StringRef Name;
  uint64_t Begin, End;
};

class Placer {
public:
  Placer(const LinkedTile &Tile, Layout &Out);
  void run(Diagnostics &Diags);

private:
  Turn turnOf(uint32_t Index, uint32_t Entry);
  void findReaches();
  bool isWithinReach() const;
  bool fits() const;

  void putLargestFirst();
  void layOut();
  void placeAll(bool NearFirst);
  void placeCode(ArrayRef<Turn> Code);
  void placeData(ArrayRef<Turn> Data, bool NearFirst);
  uint64_t placeGroups(ArrayRef<Turn> Groups, FreeSpace &Space, bool InOrder);
  uint64_t placeGroup(ArrayRef<Turn> Group, FreeSpace &Space, uint64_t Floor);
  uint64_t place(Block &B, FreeSpace &Space, uint64_t Floor);
  FreeSpace freeSpace(uint64_t Limit) const;
  void findFetched();

  void checkStarts(Diagnostics &Diags) const;
  void checkFixed(const Block &B, Diagnostics &Diags) const;

  const LinkedTile &Tile;
  const ArchInfo &Memory;
  Layout &Out;
  std::vector<Turn> Turns;
  ArrayRef<Turn> Fixed;
  SmallDenseMap<StringRef, uint32_t> Names;
  /// The highest address at which short relocations still reach a block.
  MapVector<uint32_t, int64_t> Reaches;
  SmallVector<Extent> Extents;
};

} // namespace

Turn Placer::turnOf(uint32_t Index, uint32_t Entry) {
  const Block &B = Out.Blocks[Index];
  uint32_t Start = NoId;
  for (const auto [I, Each] : enumerate(Tile.Options.SectionStarts))
    if (Each.Name == B.OutputName)
      Start = I;
  const bool IsData = !B.isCode();
  const bool IsLinkOrdered =
      IsData && B.Section != NoId && Tile.In.section(B.Section).isLinkOrdered();
  return {Start,
          IsData,
          IsLinkOrdered,
          B.IsInterleaved,
          Index != Entry,
          B.Kind,
          IsData ? Names.try_emplace(B.OutputName, Names.size()).first->second
                 : 0,
          int8_t(-countr_zero(B.Alignment)),
          alignTo(B.Size, 4) % B.Alignment != 0,
          Index};
}

Placer::Placer(const LinkedTile &Tile, Layout &Out)
    : Tile(Tile), Memory(archInfo(Tile.In.target())), Out(Out) {
  Out.Limits = {Memory.Region1Base, Memory.UsableEnd};
  for (uint32_t &Limit : Out.Limits)
    for (const AddressRange Range : reverse(Tile.Options.Reserved))
      if (Range.contains(Limit - 1))
        Limit = std::max(Range.Begin, Memory.UsableBase);

  const Definition Entry = Tile.Symbols.entry();
  const uint32_t EntryBlock =
      Entry.Is == Definition::InSection
          ? Out.Blocks[Tile.Live.indexOf(Entry.Section)].Leader
          : NoId;
  Turns.reserve(Out.Blocks.size());
  for (const auto [Index, B] : enumerate(Out.Blocks))
    if (B.Leader == Index)
      Turns.push_back(turnOf(Index, EntryBlock));
  std::ranges::sort(Turns, std::less());
  Fixed =
      ArrayRef(Turns).take_while([](const Turn &T) { return T.Start != NoId; });
  findReaches();
}

void Placer::findReaches() {
  for (const SectionId Id : Tile.Live.sections()) {
    const InputSection &S = Tile.In.section(Id);
    for (const Relocation &R : S.Header->Relocations) {
      if (R.Type != Reloc::Relative16S2 && R.Type != Reloc::Run &&
          R.Type != Reloc::Abs16S3)
        continue;
      const Definition Target = Tile.Symbols.target(S.File, R);
      if (Target.Is != Definition::InSection ||
          Tile.In.header(Target.Section).isCode())
        continue;
      const uint32_t Index =
          Out.Blocks[Tile.Live.indexOf(Target.Section)].Leader;
      int64_t &Reach = Reaches.try_emplace(Index, INT64_MAX).first->second;
      Reach = std::min(Reach, relocRange(relocInfo(R.Type), Memory.Id).Max -
                                  Target.Value);
    }
  }
}

bool Placer::isWithinReach() const {
  return all_of(Reaches, [&](const auto &Each) {
    return int64_t(Out.Blocks[Each.first].Address) <= Each.second;
  });
}

bool Placer::fits() const {
  return none_of(Out.Blocks, [&](const Block &B) {
    return B.Size && B.Address && B.end() > Out.Limits[!B.isCode()];
  });
}

/// Returns the end of what it took.
uint64_t Placer::place(Block &B, FreeSpace &Space, uint64_t Floor) {
  const FreeSpace::Spot Spot = Space.find(
      B.Size, B.Alignment,
      std::max<uint64_t>(Floor, B.IsInterleaved ? Memory.Region1Base : 0));
  B.Address = Spot.Address;
  if (!B.Size)
    return Floor;
  Space.take(Spot, B.Size);
  return B.end();
}

/// Among 4- and 8-aligned blocks, padding arises only where an 8-aligned one
/// finds the address 4 short. A 4-aligned block with an odd number of words
/// puts that right, so those are held back for the purpose. Each ragged
/// 8-aligned block but the last needs one, and no order needs fewer.
uint64_t Placer::placeGroup(ArrayRef<Turn> Group, FreeSpace &Space,
                            uint64_t Floor) {
  SmallVector<Block *, 64> Rest, Fillers;
  for (const Turn &T : Group)
    Rest.push_back(&Out.Blocks[T.Index]);
  if (Group.front().IsLinkOrdered)
    std::ranges::stable_sort(Rest, {}, [&](const Block *B) {
      const InputSection &S = Tile.In.section(B->Section);
      const uint32_t Index =
          Tile.Live.indexOf(Tile.In.file(S.File).sectionId(S.Header->Link));
      return Index == NoId ? 0 : Out.Blocks[Index].Address;
    });
  else
    copy_if(reverse(Rest), std::back_inserter(Fillers), [](const Block *B) {
      return B->Alignment <= 4 && alignTo(B->Size, 4) % 8;
    });

  uint64_t End = Floor;
  const uint64_t Lowest = std::max<uint64_t>(
      Floor, Group.front().IsInterleaved ? Memory.Region1Base : 0);
  for (Block *B : Rest) {
    if (!Fillers.empty() && B->Size && B->Alignment >= 8 &&
        Space.find(B->Size, B->Alignment, Lowest).Padding & 4)
      End = std::max(End, place(*Fillers.pop_back_val(), Space, Floor));
    if (!B->Address)
      End = std::max(End, place(*B, Space, Floor));
  }
  return End;
}

/// With \p InOrder, no group goes into a hole that an earlier one left.
uint64_t Placer::placeGroups(ArrayRef<Turn> Groups, FreeSpace &Space,
                             bool InOrder) {
  uint64_t End = 0;
  while (!Groups.empty()) {
    const ArrayRef<Turn> Group = Groups.take_while(
        [&](const Turn &T) { return T.group() == Groups.front().group(); });
    End = std::max(End, placeGroup(Group, Space, InOrder ? End : 0));
    Groups = Groups.drop_front(Group.size());
  }
  return End;
}

FreeSpace Placer::freeSpace(uint64_t Limit) const {
  FreeSpace Space(Memory.UsableBase, Limit);
  for (const AddressRange Range : Tile.Options.Reserved)
    Space.exclude(Range.Begin, Range.End);
  for (const Extent &Each : Extents)
    Space.exclude(Each.Begin, Each.End);
  return Space;
}

void Placer::placeCode(ArrayRef<Turn> Code) {
  FreeSpace Space = freeSpace(Out.Limits[0]);
  for (const Turn &T : Fixed)
    if (const Block &B = Out.Blocks[T.Index];
        T.IsData && B.Size && B.Address < Memory.Region1Base)
      Space.exclude(std::max(alignDown(B.Address, ElementBytes), FetchAhead) -
                        FetchAhead,
                    alignTo(B.end(), ElementBytes));
  placeGroups(Code, Space, /*InOrder=*/true);
}

void Placer::findFetched() {
  uint64_t Elements = 0; // A bit for each, counted from address 0.
  for (const Turn &T : Turns) {
    const Block &B = Out.Blocks[T.Index];
    const uint64_t End =
        std::min<uint64_t>(B.end() + FetchAhead, Memory.Region1Base);
    for (uint64_t I = B.Address / ElementBytes;
         !T.IsData && B.Size && I * ElementBytes < End; ++I)
      Elements |= uint64_t(1) << I;
  }
  Out.Fetched.clear();
  for (uint32_t Begin = 0; Elements; Begin += ElementBytes, Elements >>= 1) {
    if (!(Elements & 1))
      continue;
    if (Out.Fetched.empty() || Out.Fetched.back().End != Begin)
      Out.Fetched.push_back({Begin, Begin});
    Out.Fetched.back().End += ElementBytes;
  }
}

void Placer::placeData(ArrayRef<Turn> Data, bool NearFirst) {
  FreeSpace Space = freeSpace(Out.Limits[1]);
  for (const AddressRange Range : Out.Fetched)
    Space.exclude(Range.Begin, Range.End);
  for (const Turn &T : Turns)
    if (const Block &B = Out.Blocks[T.Index];
        !T.IsData && B.Size && B.end() > Memory.Region1Base)
      Space.exclude(Memory.Region1Base, B.end());

  if (NearFirst) {
    // The block that must end soonest goes first.
    SmallVector<std::pair<int64_t, uint32_t>> Deadlines;
    for (const auto &[Index, Reach] : Reaches)
      Deadlines.emplace_back(Reach + Out.Blocks[Index].Size, Index);
    std::ranges::sort(Deadlines);
    for (const auto &[Deadline, Index] : Deadlines)
      if (!Out.Blocks[Index].Address)
        place(Out.Blocks[Index], Space, 0);
  }
  std::vector<Turn> Rest;
  copy_if(Data, std::back_inserter(Rest),
          [&](const Turn &T) { return !Out.Blocks[T.Index].Address; });
  placeGroups(Rest, Space, /*InOrder=*/false);
}

void Placer::placeAll(bool NearFirst) {
  Extents.clear();
  for (ArrayRef<Turn> Rest = Fixed; !Rest.empty();) {
    const ArrayRef<Turn> Run = Rest.take_while(
        [&](const Turn &T) { return T.Start == Rest.front().Start; });
    Rest = Rest.drop_front(Run.size());
    const SectionStart &Start = Tile.Options.SectionStarts[Run.front().Start];
    for (const Turn &T : Run)
      Out.Blocks[T.Index].Address = 0;
    FreeSpace Space(Start.Address, /*Limit=*/0);
    Extents.push_back(
        {Start.Name, Start.Address,
         std::max<uint64_t>(Start.Address,
                            placeGroups(Run, Space, /*InOrder=*/true))});
  }

  const ArrayRef<Turn> Free = ArrayRef(Turns).drop_front(Fixed.size());
  for (const Turn &T : Free)
    Out.Blocks[T.Index].Address = 0;
  const ArrayRef<Turn> Code =
      Free.take_while([](const Turn &T) { return !T.IsData; });
  placeCode(Code);
  findFetched();
  placeData(Free.drop_front(Code.size()), NearFirst);
}

void Placer::checkFixed(const Block &B, Diagnostics &Diags) const {
  if (B.isCode() || !B.Size)
    return;
  for (const AddressRange Range : Out.Fetched)
    if (B.Address < Range.End && B.end() > Range.Begin)
      return Diags.error(
          "--section-start puts " + describeBlock(Tile.In, B) + " at " +
          hex(B.Address) +
          ", in a memory element that instruction fetch touches (" +
          hex(Range.Begin) + " to " + hex(Range.End) + ")");
}

void Placer::checkStarts(Diagnostics &Diags) const {
  SmallVector<std::pair<std::string, Extent>> Taken;
  for (const AddressRange Range : Tile.Options.Reserved)
    Taken.push_back({"--reserve", {"", Range.Begin, Range.End}});
  for (const Extent &Each : Extents) {
    if (Each.Begin == Each.End)
      continue;
    const Block &B = Out.Blocks[*find_if(Out.Order, [&](uint32_t Index) {
      return Out.Blocks[Index].OutputName == Each.Name;
    })];
    const std::string What =
        ("--section-start " + Each.Name + "=" + hex(Each.Begin)).str();
    if (B.isCode() && Each.Begin >= Memory.Region1Base)
      Diags.error(What + " puts code outside region 0, which ends at " +
                  hex(Memory.Region1Base));
    else if (B.IsInterleaved && Each.Begin < Memory.Region1Base)
      Diags.error(What +
                  " puts interleaved data outside region 1, which begins at " +
                  hex(Memory.Region1Base));
    else if (B.Address != Each.Begin)
      Diags.error(What + " is not a multiple of " + Twine(B.Alignment) +
                  ", the alignment of " + describeBlock(Tile.In, B));
    for (const auto &[Other, Range] : Taken)
      if (Each.Begin < Range.End && Range.Begin < Each.End)
        Diags.error(Twine(What) + ", which ends at " + hex(Each.End) +
                    ", overlaps " + Other + " (" + hex(Range.Begin) + " to " +
                    hex(Range.End) + ")");
    Taken.emplace_back(("section '" + Each.Name + "'").str(), Each);
  }
  for (const Turn &T : Fixed)
    checkFixed(Out.Blocks[T.Index], Diags);
}

/// Gives up the order of the kinds of data, which is only a convention.
void Placer::putLargestFirst() {
  const MutableArrayRef<Turn> Free =
      MutableArrayRef(Turns).drop_front(Fixed.size());
  for (Turn &T : Free)
    if (T.IsData && !T.IsLinkOrdered) {
      T.Kind = BlockKind::Data;
      T.Name = 0;
    }
  std::ranges::stable_sort(Free, {}, [&](const Turn &T) {
    return std::pair(T.group(), ~Out.Blocks[T.Index].Size);
  });
}

void Placer::layOut() {
  placeAll(/*NearFirst=*/false);
  // A link-ordered section with a start went before what it follows had places.
  const bool NearFirst = !isWithinReach();
  if (NearFirst || any_of(Fixed, [](const Turn &T) { return T.IsLinkOrdered; }))
    placeAll(NearFirst);
}

void Placer::run(Diagnostics &Diags) {
  layOut();
  if (!fits()) {
    // Small blocks may have taken the only hole that a large one fits.
    Layout Usual = Out;
    putLargestFirst();
    layOut();
    if (!fits() || !isWithinReach())
      Out = std::move(Usual);
  }
  makeOutputs(Tile.Options.Reserved, Out);
  checkStarts(Diags);
  if (!Diags.hasErrors())
    findOverflows(Out);
}

Layout tessera::placeBlocks(const LinkedTile &Tile, std::vector<Block> Blocks,
                            Diagnostics &Diags) {
  Layout Out{std::move(Blocks)};
  Placer(Tile, Out).run(Diags);
  return Out;
}
