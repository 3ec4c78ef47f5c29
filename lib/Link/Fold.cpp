//===- Fold.cpp - Giving equal sections one place -------------------------===//
//
// Code is equal if its bytes are, and its relocations lead to equal places.
// That is circular, so sections with equal bytes start in one class, and
// classes are split until the members of each agree on the classes that they
// refer to.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

namespace {

class Folder {
public:
  Folder(const LinkedTile &Tile, MutableArrayRef<Block> Blocks)
      : Tile(Tile), Blocks(Blocks) {}

  void run();

private:
  bool canFold(const Block &B) const;
  void groupByBytes();
  bool refine(bool Exactly);
  void describeTargets(uint32_t Index, bool Exactly,
                       std::vector<uint32_t> &Key) const;
  void dropLoners();

  const LinkedTile &Tile;
  MutableArrayRef<Block> Blocks;
  /// The blocks that may yet fold, most aligned first. A class's leader is its
  /// first member here, so its place suits them all.
  std::vector<uint32_t> Candidates;
};

} // namespace

bool Folder::canFold(const Block &B) const {
  if (B.Section == NoId)
    return false;
  const InputSection &S = Tile.In.section(B.Section);
  return S.Role == SectionRole::Piece ||
         (Tile.Options.FoldIdenticalCode && B.isCode() &&
          !S.Header->Data.empty() && !S.Header->isWritable() &&
          !S.HasDependents && !S.isLinkOrdered());
}

void Folder::groupByBytes() {
  DenseMap<std::tuple<StringRef, StringRef, BlockKind>, uint32_t> Leaders(
      Candidates.size());
  for (const uint32_t Index : Candidates) {
    Block &B = Blocks[Index];
    const StringRef Bytes = toStringRef(Tile.In.header(B.Section).Data);
    B.Leader =
        Leaders.try_emplace({Bytes, B.OutputName, B.Kind}, Index).first->second;
  }
}

void Folder::dropLoners() {
  std::vector<uint32_t> Sizes(Blocks.size());
  for (const uint32_t Index : Candidates)
    ++Sizes[Blocks[Index].Leader];
  erase_if(Candidates,
           [&](uint32_t Index) { return Sizes[Blocks[Index].Leader] == 1; });
}

/// With \p Exactly, another section counts as itself and not as its class.
void Folder::describeTargets(uint32_t Index, bool Exactly,
                             std::vector<uint32_t> &Key) const {
  const InputSection &S = Tile.In.section(Blocks[Index].Section);
  Key.assign({Blocks[Index].Leader});
  for (const Relocation &R : S.Header->Relocations) {
    const Definition Target = Tile.Symbols.target(S.File, R);
    auto Where = uint32_t(Target.Which);
    if (Target.Is == Definition::InSection) {
      Where = Tile.Live.indexOf(Target.Section);
      if (!Exactly || Where == Index)
        Where = Blocks[Where].Leader;
    }
    Key.insert(Key.end(), {R.Offset, uint32_t(R.Type), Target.Is, Where,
                           uint32_t(Target.Value)});
  }
}

/// Returns true if any class was split.
bool Folder::refine(bool Exactly) {
  dropLoners();
  std::vector<std::vector<uint32_t>> Keys(Candidates.size());
  for (auto [Index, Key] : zip(Candidates, Keys))
    describeTargets(Index, Exactly, Key);
  DenseMap<ArrayRef<uint32_t>, uint32_t> Leaders(Candidates.size());
  bool Changed = false;
  for (const auto [Index, Key] : zip(Candidates, Keys)) {
    const uint32_t Leader = Leaders.try_emplace(Key, Index).first->second;
    Changed |= std::exchange(Blocks[Index].Leader, Leader) != Leader;
  }
  return Changed;
}

void Folder::run() {
  for (const auto [Index, B] : enumerate(Blocks))
    if (canFold(B))
      Candidates.push_back(Index);
  if (Candidates.empty())
    return;
  std::ranges::stable_sort(Candidates, std::greater(), [&](uint32_t Index) {
    return Blocks[Index].Alignment;
  });
  groupByBytes();
  // A chain of calls takes a round for each link. Cutting that short folds
  // less.
  for (unsigned Round = 0; refine(/*Exactly=*/Round >= limits::FoldingRounds);)
    ++Round;
}

void tessera::foldBlocks(const LinkedTile &Tile,
                         MutableArrayRef<Block> Blocks) {
  Folder(Tile, Blocks).run();
}
