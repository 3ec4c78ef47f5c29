//===- Listings.cpp - The linker's text outputs ---------------------------===//

#include "tessera/Link/Listings.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Link/Usage.h"
#include "llvm/Support/Format.h"
#include <charconv>

using namespace llvm;
using namespace tessera;

/// Calls \p Visit with each symbol of a live section that users would look for.
template <typename Fn>
static void forEachSymbol(const LinkedTile &Tile, SectionId Id, Fn Visit) {
  const InputSection &Home = Tile.In.section(Id);
  for (const uint32_t Index : Home.Symbols) {
    const Symbol &S = Tile.In.symbol({Home.File, Index});
    if (!S.Name.empty() && !parseMappingSymbol(S.Name) &&
        Tile.Symbols.prevails({Home.File, Index}))
      Visit(S);
  }
}

/// A row's columns, up to its name. printf would take longer than the link.
static raw_ostream &startRow(raw_ostream &OS, uint64_t Address, uint64_t Size,
                             std::optional<uint32_t> Alignment,
                             unsigned Depth) {
  auto Column = [&](uint64_t Value, int Base, size_t Width) {
    char Digits[24];
    const size_t Count =
        std::to_chars(Digits, std::end(Digits), Value, Base).ptr - Digits;
    OS.indent(Width - std::min(Width, Count)).write(Digits, Count) << ' ';
  };
  constexpr unsigned AlignmentWidth = 5, Step = 8;
  Column(Address, 16, 8);
  Column(Size, 16, 8);
  if (Alignment)
    Column(*Alignment, 10, AlignmentWidth);
  return OS.indent(Depth * Step + (Alignment ? 0 : AlignmentWidth + 1));
}

static void printBlock(const LinkedTile &Tile, const Block &B, bool IsFolded,
                       raw_ostream &OS) {
  const InputSection &Home = Tile.In.section(B.Section);
  startRow(OS, B.Address, IsFolded ? 0 : B.Size, B.Alignment, 1)
      << Tile.In.file(Home.File).Object.name() << ":(" << Home.Header->Name
      << (IsFolded ? ") folded\n" : ")\n");
  forEachSymbol(Tile, B.Section, [&](const Symbol &S) {
    startRow(OS, uint32_t(B.Address + Home.offsetOf(S)), S.Size, std::nullopt,
             2)
        << S.Name << '\n';
  });
}

void tessera::printMap(const LinkedTile &Tile, raw_ostream &OS) {
  const Layout &Memory = Tile.Memory;
  // Folded blocks follow their leaders. Empty ones are shown for their symbols.
  std::vector<std::tuple<uint32_t, uint64_t, bool, bool, uint32_t>> Rows;
  Rows.reserve(Memory.Blocks.size());
  for (const auto [Index, B] : enumerate(Memory.Blocks))
    if (B.Section != NoId &&
        (B.Size || !Tile.In.section(B.Section).Symbols.empty()))
      Rows.emplace_back(B.Output, B.Address, B.Size, B.Leader != Index, Index);
  std::ranges::sort(Rows);

  OS << " Address     Size Align Out     In      Symbol\n";
  auto Next = Rows.begin();
  for (const auto [Position, Out] : enumerate(Memory.Outputs)) {
    startRow(OS, Out.Address, Out.Size, Out.Alignment, 0) << Out.Name << '\n';
    for (; Next != Rows.end() && std::get<0>(*Next) == Position; ++Next) {
      const auto [Output, Address, HasSize, IsFolded, Index] = *Next;
      printBlock(Tile, Memory.Blocks[Index], IsFolded, OS);
    }
  }
}

void tessera::printMemoryUsage(const LinkedTile &Tile, raw_ostream &OS) {
  const MemoryUsage Usage = measureUsage(Tile);
  OS << "Memory region    Used Size  Region Size  %age Used\n";
  for (const auto [I, Region] : enumerate(Usage.Regions))
    OS << format("    region %zu: %10" PRIu64 " B %10" PRIu64 " B %9.2f%%\n", I,
                 Region.Used, Region.Size,
                 Region.Used ? 100.0 * Region.Used / Region.Size : 0.0);
  OS << "Bytes of code: " << Usage.Code << ", data: " << Usage.Data
     << ", stacks: " << Usage.Stacks << ", padding: " << Usage.Padding
     << ", saved by folding: " << Usage.Folded << '\n';
}

void tessera::printWhyLive(const LinkedTile &Tile,
                           ArrayRef<GlobPattern> Patterns, raw_ostream &OS) {
  for (const SectionId Id : Tile.Live.sections()) {
    forEachSymbol(Tile, Id, [&](const Symbol &S) {
      if (any_of(Patterns,
                 [&](const GlobPattern &P) { return P.match(S.Name); }))
        OS << "live symbol: "
           << Tile.In.file(Tile.In.section(Id).File).Object.name() << ":("
           << S.Name << ")\n"
           << ">>> kept by " << Tile.Live.chainTo(Tile.In, Id) << '\n';
    });
  }
}
