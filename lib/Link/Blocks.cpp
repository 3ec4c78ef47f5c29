//===- Blocks.cpp - What each live section needs of its place -------------===//

#include "Passes.h"

using namespace llvm;
using namespace tessera;

static constexpr StringLiteral InterleavedNames[] = {".data.interleaved",
                                                     ".bss.interleaved"};

StringRef tessera::outputNameOf(const Section &S) {
  for (const StringRef Name : InterleavedNames)
    if (S.Name.starts_with(Name))
      return Name;
  for (const StringRef Name : {".text", ".rodata", ".data", ".bss"})
    if (StringRef Rest = S.Name;
        Rest.consume_front(Name) && (Rest.empty() || Rest.front() == '.'))
      return Name;
  return S.Name == "COMMON" ? ".bss" : S.Name;
}

static BlockKind kindOf(const Section &S, Context RunsIn) {
  if (S.isCode())
    return RunsIn == Context::Worker ? BlockKind::WorkerCode
                                     : BlockKind::SupervisorCode;
  if (S.isZeroed())
    return BlockKind::Zeroed;
  return S.isWritable() ? BlockKind::Data : BlockKind::ReadOnly;
}

std::vector<Block> tessera::makeBlocks(const LinkedTile &Tile) {
  std::vector<Block> Blocks;
  Blocks.reserve(Tile.Live.sections().size() + 2);
  for (const auto [Id, RunsIn] :
       zip_equal(Tile.Live.sections(), Tile.Stacks.Contexts)) {
    const Section &S = Tile.In.header(Id);
    const StringRef Name = outputNameOf(S);
    const bool HasOwnStart =
        any_of(Tile.Options.SectionStarts,
               [&](const SectionStart &Start) { return Start.Name == S.Name; });
    // Instructions are 4-byte aligned whatever their section says.
    const uint32_t Alignment =
        std::max(Tile.Symbols.alignmentOf(Id), S.isCode() ? 4U : 1U);
    Blocks.push_back({Id, uint32_t(Blocks.size()), Alignment, kindOf(S, RunsIn),
                      !S.isCode() && is_contained(InterleavedNames, Name),
                      HasOwnStart ? S.Name : Name, S.Size});
  }

  auto AddStack = [&](StringRef Name, uint64_t Size) {
    Blocks.push_back({NoId, uint32_t(Blocks.size()), 8, BlockKind::Stack, false,
                      Name, Size});
  };
  const StackMetadata &Sizes = Tile.Stacks.Metadata;
  AddStack(image::SupervisorStackSection, Sizes.SupervisorStack);
  AddStack(image::WorkerStacksSection,
           NumWorkers * (uint64_t(Sizes.WorkerStack) + WorkerScratchBytes));
  return Blocks;
}

std::string tessera::describeBlock(const Inputs &In, const Block &B) {
  return B.Section == NoId ? ("section '" + B.OutputName + "'").str()
                           : In.describe(B.Section);
}
