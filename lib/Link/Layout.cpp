//===- Layout.cpp - From placed blocks to the sections of an image --------===//

#include "Passes.h"

using namespace llvm;
using namespace tessera;

static bool continues(const OutputSection &Last, const Block &B,
                      ArrayRef<AddressRange> Reserved, const Layout &Out) {
  const uint64_t End = Last.Address + Last.Size;
  auto IsBetween = [&](AddressRange Range) {
    return Range.Begin < B.Address && Range.End > End;
  };
  return Last.Name == B.OutputName && Last.HasBytes == B.hasBytes() &&
         Last.isCode() == B.isCode() && B.Kind != BlockKind::Stack &&
         alignTo(End, B.Alignment) == B.Address &&
         none_of(Reserved, IsBetween) &&
         (B.isCode() || none_of(Out.Fetched, IsBetween));
}

void tessera::makeOutputs(ArrayRef<AddressRange> Reserved, Layout &Out) {
  Out.Order.reserve(Out.Blocks.size());
  for (const auto [Index, B] : enumerate(Out.Blocks))
    if (B.Leader == Index && (B.Size || B.Kind == BlockKind::Stack))
      Out.Order.push_back(Index);
  std::ranges::sort(Out.Order, {}, [&](uint32_t Index) {
    return std::pair(Out.Blocks[Index].Address, Out.Blocks[Index].Size);
  });

  for (const auto [Position, Index] : enumerate(Out.Order)) {
    Block &B = Out.Blocks[Index];
    if (Out.Outputs.empty() || !continues(Out.Outputs.back(), B, Reserved, Out))
      Out.Outputs.push_back({B.OutputName, B.Address, 0, 1, ELF::SHF_ALLOC,
                             B.hasBytes(), uint32_t(Position), 0});
    OutputSection &Last = Out.Outputs.back();
    Last.Size = B.end() - Last.Address;
    Last.Alignment =
        std::max<uint32_t>(Last.Alignment, MinAlign(B.Alignment, Last.Address));
    if (B.Kind != BlockKind::ReadOnly)
      Last.Flags |= B.isCode() ? ELF::SHF_EXECINSTR : ELF::SHF_WRITE;
    ++Last.Count;
    B.Output = Out.Outputs.size() - 1;
  }

  for (Block &B : Out.Blocks) {
    B.Address = Out.Blocks[B.Leader].Address;
    B.Output = Out.Blocks[B.Leader].Output;
    // An empty block's symbols go with the section that they follow.
    if (!B.Size && B.Kind != BlockKind::Stack)
      B.Output =
          std::partition_point(
              Out.Outputs.begin() + 1, Out.Outputs.end(),
              [&](const OutputSection &S) { return S.Address <= B.Address; }) -
          Out.Outputs.begin() - 1;
  }
}

/// Code is what overflows region 0, and anything else region 1.
void tessera::findOverflows(Layout &Out) {
  for (const unsigned Region : {0, 1}) {
    const uint32_t Limit = Out.Limits[Region];
    std::optional<Overflow> Found;
    for (const uint32_t Index : Out.Order)
      if (const Block &B = Out.Blocks[Index];
          B.isCode() == (Region == 0) && B.end() > Limit)
        Found = {Region, B.end() - Limit, Found ? Found->FirstBlock : Index};
    if (Found)
      Out.Overflows.push_back(*Found);
  }
}

StackAreas Layout::stacks() const {
  auto RangeOf = [](const Block &B) {
    return AddressRange{uint32_t(B.Address), uint32_t(B.end())};
  };
  return {RangeOf(Blocks.end()[-2]), RangeOf(Blocks.back())};
}
