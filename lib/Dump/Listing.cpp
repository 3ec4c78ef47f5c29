//===- Listing.cpp - What the listings share ------------------------------===//

#include "Listing.h"
#include "tessera/Dump/Dump.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

bool NameFilter::admits(StringRef Name) {
  if (empty())
    return true;
  const auto It = Matched.find(Name);
  if (It == Matched.end())
    return false;
  It->second = true;
  return true;
}

std::vector<StringRef> NameFilter::unmatched() const {
  std::vector<StringRef> Names;
  for (const auto &Entry : Matched)
    if (!Entry.second)
      Names.push_back(Entry.first());
  sort(Names);
  return Names;
}

SymbolIndex::SymbolIndex(const ObjectFile &Object)
    : Object(Object), Labels(Object.sections().size()), Marks(Labels.size()) {
  for (const Symbol &S : Object.symbols()) {
    if (S.Kind != SymbolKind::InSection || S.isSectionSymbol() ||
        S.Name.empty())
      continue;
    const uint32_t Base =
        Object.isImage() ? Object.sections()[S.SectionIndex].Address : 0;
    const bool IsMark = S.isLocal() && parseMappingSymbol(S.Name);
    (IsMark ? Marks : Labels)[S.SectionIndex].push_back({S.Value - Base, &S});
  }
  auto Key = [](const Label &L) {
    return std::tuple(L.Offset, !L.Sym->isLocal(),
                      L.Sym->Type != ELF::STT_NOTYPE, L.Sym);
  };
  for (std::vector<Label> &List : concat<std::vector<Label>>(Labels, Marks))
    std::ranges::sort(List, {}, Key);
}

const Label *SymbolIndex::labelBefore(uint32_t SectionIndex,
                                      uint32_t Offset) const {
  const std::vector<Label> &List = Labels[SectionIndex];
  const auto After = std::ranges::upper_bound(List, Offset, {}, &Label::Offset);
  return After == List.begin() ? nullptr : &After[-1];
}

SmallVector<Region, 4> SymbolIndex::regions(uint32_t SectionIndex) const {
  const Section &S = Object.sections()[SectionIndex];
  const uint32_t End = S.Data.size();
  SmallVector<Region, 4> Regions = {{0, End, std::nullopt}};
  if (!S.isCode())
    Regions.back().Holds = Mapping::Data;
  for (const Label &Mark : Marks[SectionIndex]) {
    if (Mark.Offset >= End)
      break;
    Regions.back().End = Mark.Offset;
    if (Regions.back().Begin == Mark.Offset)
      Regions.pop_back();
    Regions.push_back({Mark.Offset, End, parseMappingSymbol(Mark.Sym->Name)});
  }
  return Regions;
}

void SymbolIndex::printPlace(uint32_t SectionIndex, uint32_t Offset,
                             raw_ostream &OS) const {
  const Label *L = labelBefore(SectionIndex, Offset);
  OS << (L ? L->Sym->Name : Object.sections()[SectionIndex].Name);
  printAddend(OS, Offset - (L ? L->Offset : 0));
}

void SymbolIndex::printTarget(const Relocation &R, raw_ostream &OS) const {
  const Symbol &S = Object.symbols()[R.Symbol];
  if (S.isSectionSymbol() && R.Addend >= 0)
    printPlace(S.SectionIndex, R.Addend, OS);
  else
    printValue(OS, Object, R);
}

IssueGroup listing::decodeGroup(const Decoder &D, ArrayRef<uint8_t> Bytes) {
  auto DecodeAt = [&](size_t Offset) -> std::optional<Instruction> {
    if (Bytes.size() < Offset + 4)
      return std::nullopt;
    return D.decode(support::endian::read32le(&Bytes[Offset]));
  };
  const bool MayBeBundle = Bytes.size() >= 4 && Bytes[3] & BundleBit >> 24;
  IssueGroup Group{DecodeAt(0), MayBeBundle ? DecodeAt(4) : std::nullopt};
  if (!Group || !Group.First->isBundled())
    Group.Second.reset();
  else if (!Group.Second)
    Group.First.reset();
  return Group;
}

std::optional<Context> listing::onlyContext(const Form &F) {
  if (F.InWorker == F.InSupervisor)
    return std::nullopt;
  return F.InWorker ? Context::Worker : Context::Supervisor;
}

bool listing::holdsContents(const Section &S) {
  return !is_contained<uint32_t>(
      {ELF::SHT_NULL, ELF::SHT_SYMTAB, ELF::SHT_SYMTAB_SHNDX, ELF::SHT_STRTAB,
       ELF::SHT_RELA, ELF::SHT_GROUP, ELF::SHT_LLVM_ADDRSIG},
      S.Type);
}

void listing::printHex(raw_ostream &OS, uint32_t Value, unsigned Width) {
  char Text[] = "00000000";
  const char *End = Text + 8;
  const char *Begin =
      std::min<const char *>(putHex(Text + 8, Value), End - Width);
  OS << StringRef(Begin, End - Begin);
}

void listing::printAddend(raw_ostream &OS, int64_t Addend) {
  if (!Addend)
    return;
  OS << (Addend < 0 ? "-0x" : "+0x");
  printHex(OS, std::abs(Addend));
}

void listing::printValue(raw_ostream &OS, const ObjectFile &Object,
                         const Relocation &R) {
  OS << (R.Symbol ? Object.symbols()[R.Symbol].Name : "*ABS*");
  printAddend(OS, R.Addend);
}
