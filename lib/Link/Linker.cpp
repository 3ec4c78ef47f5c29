//===- Linker.cpp - The list of passes ------------------------------------===//

#include "Passes.h"

using namespace llvm;
using namespace tessera;

static std::string describeReserve(AddressRange Range) {
  return "--reserve " + hex(Range.Begin) + ":" + hex(Range.End);
}

static void checkReserved(const ArchInfo &Memory, ArrayRef<AddressRange> Sorted,
                          Diagnostics &Diags) {
  for (const auto [I, Range] : enumerate(Sorted)) {
    if (Range.Begin >= Range.End)
      Diags.error(describeReserve(Range) + " does not end after it starts");
    else if (Range.Begin < Memory.MemoryBase || Range.End > Memory.MemoryEnd)
      Diags.error(describeReserve(Range) + " is outside the memory of " +
                  Memory.Name + " (" + hex(Memory.MemoryBase) + " to " +
                  hex(Memory.MemoryEnd) + ")");
    else if (I && Range.overlaps(Sorted[I - 1]))
      Diags.error(describeReserve(Range) + " overlaps " +
                  describeReserve(Sorted[I - 1]));
  }
}

static void checkStart(const Inputs &In, const SectionStart &Start,
                       Diagnostics &Diags) {
  const ArchInfo &Memory = archInfo(In.target());
  if (!AddressRange{Memory.UsableBase, Memory.UsableEnd}.contains(
          Start.Address))
    Diags.error("--section-start " + Start.Name + "=" + hex(Start.Address) +
                " is outside the memory that the loader leaves free on " +
                Memory.Name + " (" + hex(Memory.UsableBase) + " to " +
                hex(Memory.UsableEnd) + ")");
  if (Start.Name == image::SupervisorStackSection ||
      Start.Name == image::WorkerStacksSection ||
      any_of(In.sections(), [&](const InputSection &S) {
        return S.takesMemory() && (S.Header->Name == Start.Name ||
                                   outputNameOf(*S.Header) == Start.Name);
      }))
    return;
  Diags.warning("--section-start names '" + Start.Name +
                "', but no loaded section has that name");
}

Linker::Linker(const Inputs &In, LinkOptions Given, Diagnostics &Diags)
    : In(In), Options(std::move(Given)),
      Shared(Resolution::ofSharedObjects(In, Diags)), Cache(In) {
  std::ranges::stable_sort(Options.Reserved, {}, &AddressRange::Begin);
  checkReserved(archInfo(In.target()), Options.Reserved, Diags);
  for (const SectionStart &Start : Options.SectionStarts)
    checkStart(In, Start, Diags);
  if (Options.SimulationOnly && Options.RawBinary)
    Diags.error("a --simulation-only image cannot be a raw binary, which could "
                "not say that it is not for hardware");
}

std::optional<LinkedTile> Linker::link(const TileSpec &Spec,
                                       Diagnostics &Diags) const {
  const bool CollectGarbage = Options.CollectGarbage ||
                              !Options.Codelets.empty() ||
                              !Spec.Codelets.empty();
  LinkedTile Tile{In, Options,
                  Resolution::ofTile(Shared, Options, Spec, Diags)};
  if (Diags.hasErrors())
    return std::nullopt;
  Tile.Live = LiveSet::mark(In, Tile.Symbols, CollectGarbage, Diags);
  if (Diags.hasErrors())
    return std::nullopt;
  Tile.Stacks =
      verifyStacks(In, Tile.Symbols, Tile.Live, Options.Stacks, Cache, Diags);
  if (Diags.hasErrors())
    return std::nullopt;

  std::vector<Block> Blocks = makeBlocks(Tile);
  foldBlocks(Tile, Blocks);
  Tile.Memory = placeBlocks(Tile, std::move(Blocks), Diags);
  reportOverflows(Tile, Diags);
  if (!Diags.hasErrors())
    Tile.Image = writeImage(Tile, Diags);
  return Tile;
}

static int64_t valueOf(LinkerSymbol Which, const StackAreas &Areas) {
  switch (Which) {
  case LinkerSymbol::SupervisorBase:
    return Areas.Supervisor.End;
  case LinkerSymbol::SupervisorGrowth:
    return Areas.Supervisor.size() + 1;
  case LinkerSymbol::WorkerBase:
    return Areas.workerBase(0);
  case LinkerSymbol::WorkerStride:
    return Areas.workerStride();
  case LinkerSymbol::WorkerGrowth:
    return Areas.workerStack(0).size() + 1;
  }
  llvm_unreachable("unknown linker symbol");
}

int64_t LinkedTile::valueOf(const Definition &D) const {
  if (D.Is == Definition::InSection)
    return Memory.Blocks[Live.indexOf(D.Section)].Address + D.Value;
  if (D.Is == Definition::Provided)
    return ::valueOf(D.Which, Memory.stacks()) + D.Value;
  return D.Value;
}

std::optional<std::string> tessera::linkImage(ArrayRef<MemoryBufferRef> Objects,
                                              const LinkOptions &Options,
                                              Diagnostics &Diags) {
  std::vector<InputBuffer> Buffers;
  for (const MemoryBufferRef &Object : Objects)
    Buffers.push_back({Object});
  const std::unique_ptr<const Inputs> In =
      Inputs::read(Buffers, {}, /*Threads=*/1, Diags);
  if (!In)
    return std::nullopt;
  const Linker Link(*In, Options, Diags);
  if (Diags.hasErrors())
    return std::nullopt;
  std::optional<LinkedTile> Tile = Link.link({}, Diags);
  return Tile ? std::move(Tile->Image) : std::nullopt;
}
