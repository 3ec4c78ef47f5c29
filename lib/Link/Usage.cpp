//===- Usage.cpp - Where a tile's memory went -----------------------------===//

#include "tessera/Link/Usage.h"
#include "Passes.h"
#include "tessera/ABI/ELF.h"

using namespace llvm;
using namespace tessera;

/// How much of \p Begin to \p End is in \p Range.
static uint64_t overlap(uint64_t Begin, uint64_t End, AddressRange Range) {
  return std::clamp<uint64_t>(End, Range.Begin, Range.End) -
         std::clamp<uint64_t>(Begin, Range.Begin, Range.End);
}

MemoryUsage tessera::measureUsage(const LinkedTile &Tile) {
  const ArchInfo &Memory = archInfo(Tile.In.target());
  const AddressRange Regions[] = {{Memory.UsableBase, Memory.Region1Base},
                                  {Memory.Region1Base, Memory.UsableEnd}};
  MemoryUsage Usage;
  for (auto [Region, Range] : zip(Usage.Regions, Regions)) {
    Region.Size = Range.size();
    for (const AddressRange Reserved : Tile.Options.Reserved)
      Region.Size -= overlap(Reserved.Begin, Reserved.End, Range);
  }
  for (const OutputSection &Out : Tile.Memory.Outputs) {
    const uint64_t InRegion0 =
        Out.isCode() ? Out.Size
                     : overlap(Out.Address, Out.Address + Out.Size, Regions[0]);
    Usage.Regions[0].Used += InRegion0;
    Usage.Regions[1].Used += Out.Size - InRegion0;
    Usage.Padding += Out.Size;
  }
  for (const auto [Index, B] : enumerate(Tile.Memory.Blocks))
    (B.Leader != Index            ? Usage.Folded
     : B.isCode()                 ? Usage.Code
     : B.Kind == BlockKind::Stack ? Usage.Stacks
                                  : Usage.Data) += B.Size;
  Usage.Padding -= Usage.Code + Usage.Data + Usage.Stacks;
  return Usage;
}

/// The codelet that a section holds. Of several, one that was asked for.
static StringRef codeletIn(const LinkedTile &Tile, SectionId Id) {
  if (const LiveReason &Reason = Tile.Live.reasonFor(Id);
      Reason.From == NoId && !Reason.Symbol.empty())
    return Reason.Symbol;
  const InputSection &S = Tile.In.section(Id);
  for (const uint32_t Index : S.Symbols) {
    const Symbol &Each = Tile.In.symbol({S.File, Index});
    if (!Each.isLocal() &&
        (Each.Name.starts_with(CodeletPrefix) || Each.Name == "main"))
      return Each.Name;
  }
  return "";
}

std::vector<StringRef> tessera::findOwners(const LinkedTile &Tile) {
  // Each block goes from unreached to one owner to shared, so is visited at
  // most twice. An owner is the block that holds the codelet.
  constexpr uint32_t Unreached = NoId, Shared = NoId - 1;
  const ArrayRef<SectionId> Sections = Tile.Live.sections();
  std::vector<StringRef> Names(Tile.Memory.Blocks.size());
  std::vector<uint32_t> Owners(Sections.size(), Unreached), Pending;
  for (const auto [Index, Id] : enumerate(Sections))
    if (Names[Index] = codeletIn(Tile, Id); !Names[Index].empty())
      Pending.push_back(Owners[Index] = Index);

  while (!Pending.empty()) {
    const uint32_t From = Pending.back();
    Pending.pop_back();
    auto Reach = [&](SectionId Id) {
      const uint32_t To = Tile.Live.indexOf(Id);
      if (To == NoId || is_contained({To, Owners[From], Shared}, Owners[To]))
        return;
      Owners[To] = Owners[To] == Unreached ? Owners[From] : Shared;
      Pending.push_back(To);
    };
    const InputSection &S = Tile.In.section(Sections[From]);
    for (const Relocation &R : S.Header->Relocations)
      if (const Definition D = Tile.Symbols.target(S.File, R);
          D.Is == Definition::InSection && D.Section != Sections[From])
        Reach(D.Section);
    for_each(Tile.In.dependentsOf(Sections[From]), Reach);
  }
  for (const auto [Index, Owner] : enumerate(Owners))
    if (Owner < Shared)
      Names[Index] = Names[Owner];
  return Names;
}

/// Notes what takes most room among the code, or among everything.
static void noteLargest(const LinkedTile &Tile, ArrayRef<StringRef> Owners,
                        bool CodeOnly, Diagnostics &Diags) {
  constexpr size_t NumShown = 5;
  std::vector<std::pair<uint64_t, uint32_t>> Sizes; // With one of its blocks.
  DenseMap<StringRef, size_t> ByOwner;
  for (const uint32_t Index : Tile.Memory.Order) {
    const Block &B = Tile.Memory.Blocks[Index];
    if (!B.Size || (CodeOnly && !B.isCode()))
      continue;
    const size_t Slot =
        Owners[Index].empty()
            ? Sizes.size()
            : ByOwner.try_emplace(Owners[Index], Sizes.size()).first->second;
    if (Slot == Sizes.size())
      Sizes.emplace_back(0, Index);
    Sizes[Slot].first += B.Size;
  }
  std::ranges::stable_sort(Sizes, std::greater(),
                           [](const auto &Each) { return Each.first; });
  for (const auto &[Size, Index] : ArrayRef(Sizes).take_front(NumShown))
    Diags.note(Twine(Size) + " bytes are for " +
               (Owners[Index].empty()
                    ? describeBlock(Tile.In, Tile.Memory.Blocks[Index])
                    : ("'" + Owners[Index] + "'").str()));
}

void tessera::reportOverflows(const LinkedTile &Tile, Diagnostics &Diags) {
  for (const Overflow &Each : Tile.Memory.Overflows) {
    Diags.error(Twine(Each.Region ? "data" : "code") + " overflows region " +
                Twine(Each.Region) + " by " + Twine(Each.Bytes) +
                (Each.Bytes == 1 ? " byte; " : " bytes; ") +
                describeBlock(Tile.In, Tile.Memory.Blocks[Each.FirstBlock]) +
                " is the first that does not fit");
    noteLargest(Tile, findOwners(Tile), /*CodeOnly=*/!Each.Region, Diags);
  }
}
