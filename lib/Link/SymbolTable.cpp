//===- SymbolTable.cpp - The symbols of an image --------------------------===//

#include "Passes.h"
#include "tessera/ABI/ELF.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace tessera;

namespace {

class SymbolTableBuilder {
public:
  explicit SymbolTableBuilder(const LinkedTile &Tile)
      : Tile(Tile), In(Tile.In) {}

  SymbolTable build();

private:
  void addSymbolsOf(uint32_t Index);
  void addAbsolutesOf(FileId File);
  void addGlobal(StringRef Name, const Definition &D);
  void add(const Symbol &S, int64_t Value, uint16_t Output);

  static uint16_t outputOf(const Block &B) { return B.Output + 1; }

  const LinkedTile &Tile;
  const Inputs &In;
  SymbolTable Out;
  decltype(Out.Symbols) Globals;
  DenseSet<StringRef> Constants;
};

} // namespace

void SymbolTableBuilder::add(const Symbol &S, int64_t Value, uint16_t Output) {
  if (Tile.Options.Strip && !(Output == SHN_ABS && isMatrixFlagsName(S.Name)))
    return;
  auto &Entry = (S.isLocal() ? Out.Symbols : Globals).emplace_back();
  Entry.st_name = Out.Names.size();
  Entry.st_value = Value;
  Entry.st_size = S.Size;
  Entry.setBindingAndType(
      S.Binding, S.Kind == SymbolKind::Common ? uint8_t(STT_OBJECT) : S.Type);
  Entry.st_other = S.Visibility;
  Entry.st_shndx = Output;
  Out.Names.append(S.Name).push_back('\0');
}

static bool isMapping(const Symbol &S) {
  return S.isLocal() && parseMappingSymbol(S.Name);
}

void SymbolTableBuilder::addSymbolsOf(uint32_t Index) {
  const Block &B = Tile.Memory.Blocks[Index];
  const InputSection &Home = In.section(B.Section);
  const bool OwnsBytes = B.Leader == Index && B.Size;
  auto Symbols = map_range(
      Home.Symbols, [&](uint32_t Each) { return SymbolRef{Home.File, Each}; });

  // Mapping symbols go first, since of several names for an address,
  // llvm-symbolizer shows the last.
  bool IsMapped = false;
  for (const SymbolRef Ref : Symbols) {
    // One that marks no bytes would mark those of the next section.
    const Symbol &S = In.symbol(Ref);
    if (isMapping(S) && OwnsBytes && S.Value < B.Size) {
      IsMapped |= !S.Value;
      add(S, B.Address + Home.offsetOf(S), outputOf(B));
    }
  }
  // The last section's mapping would otherwise run on into the vendor's code.
  if (B.isCode() && OwnsBytes && !IsMapped) {
    const Mapping Kind =
        B.Kind == BlockKind::WorkerCode ? Mapping::Worker : Mapping::Supervisor;
    add({MappingSymbols[unsigned(Kind)]}, B.Address, outputOf(B));
  }
  for (const SymbolRef Ref : Symbols)
    if (const Symbol &S = In.symbol(Ref);
        !isMapping(S) && Tile.Symbols.prevails(Ref))
      add(S, B.Address + Home.offsetOf(S), outputOf(B));
}

void SymbolTableBuilder::addAbsolutesOf(FileId File) {
  for (const uint32_t Index : In.file(File).Absolutes) {
    const Symbol &S = In.symbol({File, Index});
    if (S.isLocal() || (Tile.Symbols.prevails({File, Index}) &&
                        Constants.insert(S.Name).second))
      add(S, S.Value, SHN_ABS);
  }
}

void SymbolTableBuilder::addGlobal(StringRef Name, const Definition &D) {
  if (D.Is == Definition::Undefined || !Constants.insert(Name).second)
    return;
  add({.Name = Name, .Binding = STB_GLOBAL}, Tile.valueOf(D),
      D.Is == Definition::InSection
          ? outputOf(Tile.Memory.Blocks[Tile.Live.indexOf(D.Section)])
          : uint16_t(SHN_ABS));
}

SymbolTable SymbolTableBuilder::build() {
  constexpr size_t TypicalName = 32;
  size_t Count = 1;
  for (const SectionId Id : Tile.Live.sections())
    Count += In.section(Id).Symbols.size();
  Out.Symbols.reserve(Count);
  Out.Names.reserve(Count * TypicalName);
  Out.Symbols.emplace_back();
  Out.Names.push_back('\0');

  for (const uint32_t Index : seq<uint32_t>(Tile.Live.sections().size()))
    addSymbolsOf(Index);
  for (const FileId File : Tile.Live.files())
    addAbsolutesOf(File);
  // The order in which these were met depends on the order of the codelets.
  SmallVector<StringRef> Names(Tile.Live.constants());
  append_range(Names, make_first_range(Tile.Symbols.assignments()));
  std::ranges::sort(Names, std::less());
  for (const StringRef Name : Names)
    addGlobal(Name, Tile.Symbols.find(Name));

  Out.NumLocals = Out.Symbols.size();
  append_range(Out.Symbols, Globals);
  return std::move(Out);
}

SymbolTable tessera::makeSymbolTable(const LinkedTile &Tile) {
  return SymbolTableBuilder(Tile).build();
}
