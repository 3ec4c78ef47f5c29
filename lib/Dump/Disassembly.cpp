//===- Disassembly.cpp - Code as text, with its labels and source ---------===//
//
//   00000000 <sum>:
//   ; worker
//                                   {
//          0: 41 60 50 c4   add $m4, $m5, $m6
//          4: 00 00 d0 9a   fnop
//                                   }
//          8: 00 00 80 40   bri 0x0 <sum>
//
// Each section is printed a word at a time. What belongs before a word, such as
// a label, or after it, such as a relocation, is printed as the word passes it,
// so nothing is lost when it lies inside a bundle or between words.
//
//===----------------------------------------------------------------------===//

#include "Listing.h"
#include "tessera/ABI/Image.h"
#include "tessera/Dump/Dump.h"
#include "tessera/Object/LineTable.h"
#include "tessera/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

namespace {

/// The lines of the source files, each read once.
class Sources {
public:
  explicit Sources(Diagnostics &Diags) : Diags(Diags) {}

  std::optional<StringRef> text(const SourceLine &Where) {
    const auto [It, IsNew] = Files.try_emplace(Where.File);
    if (IsNew)
      read(Where.File, It->second);
    const SmallVector<StringRef, 0> &Lines = It->second.Lines;
    if (Where.Line - 1 >= Lines.size())
      return std::nullopt;
    return Lines[Where.Line - 1].rtrim('\r');
  }

private:
  struct File {
    std::unique_ptr<MemoryBuffer> Buffer;
    SmallVector<StringRef, 0> Lines;
  };

  void read(StringRef Path, File &Into) {
    // The name comes from an object, so it may be that of a pipe or a device.
    if (sys::fs::is_regular_file(Path) && Path != "-")
      Into.Buffer = expectedToOptional(readText(Path)).value_or(nullptr);
    if (Into.Buffer)
      Into.Buffer->getBuffer().split(Into.Lines, '\n');
    else
      Diags.warning("cannot read the source file '" + Path + "'");
  }

  Diagnostics &Diags;
  StringMap<File> Files;
};

class Disassembler {
public:
  Disassembler(const ObjectFile &Object, const DisassemblyOptions &Options,
               NameFilter &Symbols, raw_ostream &OS, Diagnostics &Diags);

  void printSection(uint32_t SectionIndex);

private:
  void printRange(uint32_t Begin, uint32_t End, ArrayRef<Region> Regions);
  uint32_t printGroup(uint32_t Offset, const Region &In);
  uint32_t printData(uint32_t Offset, uint32_t End);
  void printInstruction(uint32_t Offset, const Instruction &I);
  void printBranchTarget(uint32_t Offset, uint32_t Address);
  void printBrace(char Brace);
  void beginLine(uint32_t Offset, uint32_t Size);
  void endLine(uint32_t End);

  bool printLabels(uint32_t End);
  void printContext(uint32_t Offset, const Region &In, bool AfterLabel);
  std::optional<Context> inferContext(uint32_t Offset, uint32_t End) const;
  void printSource(uint32_t Offset);

  const ObjectFile &Object;
  const DisassemblyOptions &Options;
  NameFilter &Symbols;
  raw_ostream &OS;
  const Decoder Words;
  const SymbolIndex Index;
  std::optional<LineTable> Lines;
  Sources Files;
  /// For an image, the code sections by address.
  std::vector<std::pair<uint32_t, uint32_t>> CodeSections;

  uint32_t Current = 0;
  const Section *Header = nullptr;
  ArrayRef<Label> PendingLabels;
  ArrayRef<Relocation> PendingRelocations;
  std::optional<Context> ShownContext;
  std::optional<SourceLine> ShownLine;
};

} // namespace

Disassembler::Disassembler(const ObjectFile &Object,
                           const DisassemblyOptions &Options,
                           NameFilter &Symbols, raw_ostream &OS,
                           Diagnostics &Diags)
    : Object(Object), Options(Options), Symbols(Symbols), OS(OS),
      Words(Object.target()), Index(Object), Files(Diags) {
  if (Options.LineNumbers || Options.Source)
    Lines.emplace(Object);
  for (const auto &[I, S] : enumerate(Object.sections()))
    if (Object.isImage() && S.isCode() && S.Size)
      CodeSections.emplace_back(S.Address, I);
  sort(CodeSections);
}

/// The ranges that the chosen symbols cover: each up to its size, or else to
/// the next label.
static SmallVector<AddressRange>
chosenRanges(ArrayRef<Label> Labels, uint32_t Size, NameFilter &Symbols) {
  if (Symbols.empty())
    return {{0, Size}};
  SmallVector<AddressRange> Ranges;
  for (const Label &L : Labels) {
    if (L.Offset >= Size || !Symbols.admits(L.Sym->Name))
      continue;
    const Label *Next =
        std::ranges::upper_bound(Labels, L.Offset, {}, &Label::Offset);
    const uint64_t Limit = L.Sym->Size ? uint64_t(L.Offset) + L.Sym->Size
                           : Next == Labels.end() ? Size
                                                  : Next->Offset;
    const uint32_t End = std::min<uint64_t>(Limit, Size);
    if (Ranges.empty() || Ranges.back().End < L.Offset)
      Ranges.push_back({L.Offset, End});
    Ranges.back().End = std::max(Ranges.back().End, End);
  }
  return Ranges;
}

void Disassembler::printSection(uint32_t SectionIndex) {
  Current = SectionIndex;
  Header = &Object.sections()[Current];
  PendingLabels = Index.labels(Current);
  PendingRelocations = Header->Relocations;

  const SmallVector<AddressRange> Ranges =
      chosenRanges(PendingLabels, Header->Data.size(), Symbols);
  if (Ranges.empty())
    return;
  OS << "\nDisassembly of section " << Header->Name << ":\n";
  if (Symbols.empty() && !Index.labelBefore(Current, 0)) {
    printHex(OS << '\n', Header->Address, 8);
    OS << " <" << Header->Name << ">:\n";
  }
  const SmallVector<Region, 4> Regions = Index.regions(Current);
  for (const AddressRange Range : Ranges)
    printRange(Range.Begin, Range.End, Regions);
}

void Disassembler::printRange(uint32_t Begin, uint32_t End,
                              ArrayRef<Region> Regions) {
  auto IsBefore = [&](const auto &Item) { return Item.Offset < Begin; };
  PendingLabels = PendingLabels.drop_while(IsBefore);
  PendingRelocations = PendingRelocations.drop_while(IsBefore);
  ShownContext.reset();
  ShownLine.reset();

  const Region *In = std::ranges::upper_bound(Regions, Begin, {}, &Region::End);
  for (uint32_t Offset = Begin; Offset < End;) {
    while (In->End <= Offset)
      ++In;
    const bool AfterLabel = printLabels(Offset + 1) || Offset == Begin;
    printContext(Offset, *In, AfterLabel);
    printSource(Offset);
    Offset = In->Holds == Mapping::Data && !Options.Everything
                 ? printData(Offset, In->End)
                 : printGroup(Offset, *In);
  }
}

/// Returns the offset after the group.
uint32_t Disassembler::printGroup(uint32_t Offset, const Region &In) {
  const uint32_t End = Options.Everything ? Header->Data.size() : In.End;
  if (Offset % 4 || End - Offset < 4)
    return printData(Offset, End);

  const IssueGroup Group =
      decodeGroup(Words, Header->Data.slice(Offset, End - Offset));
  if (!Group) {
    beginLine(Offset, 4);
    OS << "<unknown>";
    endLine(Offset + 4);
    return Offset + 4;
  }
  if (!Group.Second) {
    printInstruction(Offset, *Group.First);
    const bool HasPayload = Group.First->form().HasPayload && Offset + 4 < End;
    return HasPayload ? printData(Offset + 4, End) : Offset + 4;
  }
  printBrace('{');
  printInstruction(Offset, *Group.First);
  printLabels(Offset + 5);
  printSource(Offset + 4);
  printInstruction(Offset + 4, *Group.Second);
  printBrace('}');
  return Offset + 8;
}

/// Prints the largest aligned item that ends by \p End and by the next label,
/// and returns the offset after it.
uint32_t Disassembler::printData(uint32_t Offset, uint32_t End) {
  if (!PendingLabels.empty() && PendingLabels.front().Offset > Offset)
    End = std::min(End, PendingLabels.front().Offset);
  uint32_t Size = 4;
  while (Offset % Size || Size > End - Offset)
    Size /= 2;
  beginLine(Offset, Size);
  OS << (Size == 4 ? ".word 0x" : Size == 2 ? ".short 0x" : ".byte 0x");
  for (const uint8_t Byte : reverse(Header->Data.slice(Offset, Size)))
    printHex(OS, Byte, 2);
  endLine(Offset + Size);
  return Offset + Size;
}

void Disassembler::printInstruction(uint32_t Offset, const Instruction &I) {
  beginLine(Offset, 4);
  Words.print(I, OS);
  const Form &F = I.form();
  if (F.Control && F.kind(F.Operands.size() - 1).isBranchTarget())
    printBranchTarget(Offset, 4 * I.operand(F.Operands.size() - 1));
  endLine(Offset + 4);
}

/// In an object the field is still zero, and the relocation knows the target.
void Disassembler::printBranchTarget(uint32_t Offset, uint32_t Address) {
  if (const Relocation *R = Header->relocationAt(Offset)) {
    Index.printTarget(*R, OS << " <");
    OS << '>';
    return;
  }
  const auto After = upper_bound(CodeSections, std::pair(Address, UINT32_MAX));
  if (After == CodeSections.begin())
    return;
  const auto [Base, Home] = After[-1];
  if (Address - Base > Object.sections()[Home].Size)
    return;
  Index.printPlace(Home, Address - Base, OS << " <");
  OS << '>';
}

void Disassembler::printBrace(char Brace) {
  OS << (Options.Bytes ? "\t\t\t\t" : "\t\t") << Brace << '\n';
}

void Disassembler::beginLine(uint32_t Offset, uint32_t Size) {
  if (Options.Addresses) {
    char Text[] = "        :";
    putHex(Text + 8, Header->Address + Offset);
    OS << StringRef(Text, 9);
  }
  if (!Options.Bytes) {
    OS << "      \t";
    return;
  }
  char Text[] = "              \t";
  for (uint32_t I = 0; I < Size; ++I) {
    Text[3 * I + 1] = '0';
    putHex(&Text[3 * I + 3], Header->Data[Offset + I]);
  }
  OS << StringRef(Text, sizeof Text - 1);
}

void Disassembler::endLine(uint32_t End) {
  OS << '\n';
  while (Options.Relocations && !PendingRelocations.empty() &&
         PendingRelocations.front().Offset < End) {
    const Relocation &R = PendingRelocations.consume_front();
    printHex(OS << "\t\t\t", Header->Address + R.Offset, 8);
    OS << ":  " << relocInfo(R.Type).Name << '\t';
    printValue(OS, Object, R);
    OS << '\n';
  }
}

/// Returns true if any label lay before \p End.
bool Disassembler::printLabels(uint32_t End) {
  bool Any = false;
  while (!PendingLabels.empty() && PendingLabels.front().Offset < End) {
    const Label &L = PendingLabels.consume_front();
    if (!std::exchange(Any, true))
      OS << '\n';
    printHex(OS, Header->Address + L.Offset, 8);
    OS << " <" << L.Sym->Name << ">:\n";
  }
  return Any;
}

void Disassembler::printContext(uint32_t Offset, const Region &In,
                                bool AfterLabel) {
  std::optional<Context> Now;
  if (In.Holds == Mapping::Worker)
    Now = Context::Worker;
  else if (In.Holds == Mapping::Supervisor)
    Now = Context::Supervisor;
  else if (!In.Holds && AfterLabel)
    Now = inferContext(Offset, In.End);
  if (Now && Now != ShownContext) {
    OS << "; " << contextName(*Now) << '\n';
    ShownContext = Now;
  }
}

/// Goes by the first instruction up to the next label that only one context
/// has, and failing that by the section's flags.
std::optional<Context> Disassembler::inferContext(uint32_t Offset,
                                                  uint32_t End) const {
  if (!PendingLabels.empty())
    End = std::min(End, PendingLabels.front().Offset);
  for (; Offset < End; Offset += 4)
    if (const IssueGroup G = decodeGroup(Words, Header->Data.slice(Offset)))
      if (const auto Only =
              G.Second ? Context::Worker : onlyContext(G.First->form()))
        return Only;
  if (Header->Flags & WorkerSectionFlag)
    return Context::Worker;
  return std::nullopt;
}

void Disassembler::printSource(uint32_t Offset) {
  if (!Lines)
    return;
  std::optional<SourceLine> Line = Object.isImage()
                                       ? Lines->find(Header->Address + Offset)
                                       : Lines->find(Current, Offset);
  if (!Line)
    return;
  Line->Column = 0;
  if (std::exchange(ShownLine, Line) == Line)
    return;
  if (Options.LineNumbers)
    OS << "; " << Line->File << ':' << Line->Line << '\n';
  if (Options.Source)
    if (const std::optional<StringRef> Text = Files.text(*Line))
      OS << "; " << *Text << '\n';
}

void tessera::disassemble(const ObjectFile &Object,
                          const DisassemblyOptions &Options,
                          NameFilter &Sections, NameFilter &Symbols,
                          raw_ostream &OS, Diagnostics &Diags) {
  Disassembler D(Object, Options, Symbols, OS, Diags);
  for (const auto &[I, S] : enumerate(Object.sections())) {
    const bool Wanted = S.isCode() || Options.Everything || !Sections.empty();
    if (Sections.admits(S.Name) && Wanted && holdsContents(S) &&
        !S.Data.empty())
      D.printSection(I);
  }
}
