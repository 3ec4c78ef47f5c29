//===- EmitAssembly.cpp - An object as source that assembles to it --------===//
//
// The source declares every symbol, then fills every section. Wherever the
// natural spelling would not give back the same thing, a literal one stands in:
// `.long` for a word, `.reloc` for a relocation and `.set` for a label.
//
// The assembler turns a reference to a local label into its section plus an
// offset. So each such relocation gets a label back: the object's own, if it
// has a local one there, or else `.L<section>_<offset>`.
//
//===----------------------------------------------------------------------===//

#include "Expressible.h"
#include "Listing.h"
#include "tessera/Dump/Dump.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

namespace {

class Emitter {
public:
  Emitter(const ObjectFile &Object, raw_ostream &OS);

  void emit();

private:
  /// A label to define in a section. It is one of ours if Sym is null.
  struct Place {
    int64_t Offset;
    const Symbol *Sym;

    auto operator<=>(const Place &) const = default;
  };

  void declare(const Symbol &S);
  void openSection();
  void fillSection();
  void emitLabels(uint32_t Offset);
  uint32_t emitGroup(uint32_t Offset, const Region &In);
  bool spell(const Instruction &I, uint32_t Offset, raw_ostream &Text,
             SmallVectorImpl<const Relocation *> &Spelt);
  uint32_t emitData(uint32_t Offset, uint32_t End);
  uint32_t emitPointer(const Relocation &R);
  void emitBytes(ArrayRef<uint8_t> Bytes);
  void emitRelocations(uint32_t End, ArrayRef<const Relocation *> Spelt);

  bool isSpellable(const Relocation &R) const;
  const Symbol *localLabel(uint32_t SectionIndex, int64_t Offset) const;
  void printPlace(uint32_t SectionIndex, Place P, raw_ostream &To) const;
  void printExpression(const Relocation &R, raw_ostream &To) const;

  const ObjectFile &Object;
  raw_ostream &OS;
  const Decoder Words;
  const SymbolIndex Index;
  std::vector<std::vector<Place>> Places; ///< For each section, by offset.
  StringMap<unsigned> SectionsNamed;
  DenseMap<uint32_t, const SectionGroup *> Groups;

  uint32_t Current = 0;
  const Section *Header = nullptr;
  ArrayRef<Place> PendingPlaces;
  ArrayRef<Relocation> PendingRelocations;
  std::optional<Context> Mode;
};

/// Prints a name, in quotes unless it is sure to be read as just that name.
struct Name {
  StringRef Text;
  bool IsEscaped = true; ///< `.section` alone takes a backslash as it stands.

  friend raw_ostream &operator<<(raw_ostream &OS, Name N) {
    auto IsPlain = [](char C) { return isAlnum(C) || C == '_' || C == '.'; };
    const StringRef Stem = N.Text.drop_front(N.Text.starts_with('.'));
    if (!Stem.empty() && !isDigit(Stem.front()) && all_of(Stem, IsPlain) &&
        N.Text != "infh")
      return OS << N.Text;
    OS << '"';
    for (const char C : N.Text)
      OS << (N.IsEscaped && (C == '"' || C == '\\') ? "\\" : "") << C;
    return OS << '"';
  }
};

} // namespace

Emitter::Emitter(const ObjectFile &Object, raw_ostream &OS)
    : Object(Object), OS(OS), Words(Object.target()), Index(Object),
      Places(Object.sections().size()) {
  for (const auto &[I, S] : enumerate(Object.sections())) {
    ++SectionsNamed[S.Name];
    Places[I].push_back({0, nullptr});
    for (const Label &L : Index.labels(I))
      Places[I].push_back({L.Offset, L.Sym});
    for (const Relocation &R : S.Relocations) {
      const Symbol &Target = Object.symbols()[R.Symbol];
      if (Target.isSectionSymbol() &&
          !localLabel(Target.SectionIndex, R.Addend))
        Places[Target.SectionIndex].push_back({R.Addend, nullptr});
    }
  }
  for (std::vector<Place> &List : Places) {
    sort(List);
    List.erase(unique(List), List.end());
  }
  for (const SectionGroup &G : Object.groups())
    Groups[G.Index] = &G;
}

void Emitter::emit() {
  OS << "// Assemble with `tile-as --target " << archInfo(Object.target()).Name
     << "`.\n\t.allow_invalid_execution_mode\n\t.allow_invalid_repeat\n\n";
  for (const Symbol &S : Object.symbols())
    declare(S);
  for (const auto &[I, S] : enumerate(Object.sections())) {
    if (!holdsContents(S))
      continue;
    Current = I;
    Header = &S;
    openSection();
    fillSection();
  }
}

void Emitter::declare(const Symbol &S) {
  if (S.Type == ELF::STT_FILE) {
    OS << "\t.file \"";
    OS.write_escaped(S.Name) << "\"\n";
  }
  if (!isNamedInSource(S))
    return;
  const Name N{S.Name};
  OS << (S.isLocal()  ? "\t.local "
         : S.isWeak() ? "\t.weak "
                      : "\t.globl ")
     << N << '\n';
  if (S.Visibility != ELF::STV_DEFAULT)
    OS << '\t' << visibilityDirective(S) << ' ' << N << '\n';
  if (S.Kind == SymbolKind::Common) {
    OS << "\t.comm " << N << ", " << S.Size << ", " << S.Value << '\n';
    return;
  }
  if (S.Type == ELF::STT_FUNC || S.Type == ELF::STT_OBJECT)
    OS << "\t.type " << N
       << (S.Type == ELF::STT_FUNC ? ", @function\n" : ", @object\n");
  if (S.Kind == SymbolKind::Absolute)
    OS << "\t.set " << N << ", " << hex(S.Value) << '\n';
  if (S.Size)
    OS << "\t.size " << N << ", " << S.Size << '\n';
}

static std::string spellFlags(uint32_t Flags) {
  static constexpr std::pair<uint32_t, char> Letters[] = {
      {ELF::SHF_ALLOC, 'a'},     {ELF::SHF_WRITE, 'w'},
      {ELF::SHF_EXECINSTR, 'x'}, {ELF::SHF_MERGE, 'M'},
      {ELF::SHF_STRINGS, 'S'},   {ELF::SHF_LINK_ORDER, 'o'},
      {ELF::SHF_GROUP, 'G'},     {ELF::SHF_GNU_RETAIN, 'R'}};
  std::string Text;
  uint32_t Spelt = 0;
  for (const auto &[Flag, Letter] : Letters) {
    if (Flags & Flag)
      Text += Letter;
    Spelt |= Flag;
  }
  return Flags & ~Spelt ? hex(Flags) : Text;
}

void Emitter::openSection() {
  const Section &S = *Header;
  OS << "\n\t.section " << Name{S.Name, /*IsEscaped=*/false} << ", \""
     << spellFlags(S.Flags) << "\", @"
     << (S.Type == ELF::SHT_PROGBITS ? "progbits"
         : S.isZeroed()              ? "nobits"
                                     : utostr(S.Type));
  if (S.Flags & ELF::SHF_MERGE)
    OS << ", " << S.EntrySize;
  if (S.Flags & ELF::SHF_LINK_ORDER) {
    if (S.Link)
      printPlace(S.Link, {0, nullptr}, OS << ", ");
    else
      OS << ", 0";
  }
  if (const SectionGroup *G = Groups.lookup(S.Group))
    OS << ", " << Name{G->Signature} << (G->IsComdat ? ", comdat" : "");
  // The first section of a name may be one that the assembler opens by itself.
  if (unsigned &Count = SectionsNamed[S.Name]; std::exchange(Count, 0) == 0)
    OS << ", unique, " << Current;
  OS << '\n';
  if (S.Alignment > 1)
    OS << "\t.balign " << S.Alignment << '\n';
}

void Emitter::fillSection() {
  PendingPlaces = Places[Current];
  PendingRelocations = Header->Relocations;
  uint32_t Offset = 0;
  for (const Region &In : Index.regions(Current)) {
    while (Offset < In.End) {
      emitLabels(Offset);
      const uint32_t Next = emitGroup(Offset, In);
      Offset = Next != Offset ? Next : emitData(Offset, In.End);
    }
  }
  for (emitLabels(Offset); Offset < Header->Size; emitLabels(Offset)) {
    const int64_t Next =
        PendingPlaces.empty()
            ? Header->Size
            : std::min<int64_t>(Header->Size, PendingPlaces.front().Offset);
    OS << "\t.zero " << Next - Offset << '\n';
    Offset = Next;
  }
  emitRelocations(UINT32_MAX, {});
  emitLabels(UINT32_MAX);
}

/// Defines the labels up to \p Offset. Those that were passed over, or that lie
/// outside the section, are measured from its start.
void Emitter::emitLabels(uint32_t Offset) {
  while (!PendingPlaces.empty() && PendingPlaces.front().Offset <= Offset) {
    const Place P = PendingPlaces.consume_front();
    if (P.Offset == Offset && Offset <= Header->Size) {
      printPlace(Current, P, OS);
      OS << ":\n";
      continue;
    }
    printPlace(Current, P, OS << "\t.set ");
    printPlace(Current, {0, nullptr}, OS << ", ");
    printAddend(OS, P.Offset);
    OS << '\n';
  }
}

/// True if the assembler accepts the two as a bundle.
static bool isBundle(const Instruction &Main, const Instruction &Aux) {
  return !Main.form().Aux && Aux.form().Aux && Aux.isBundled() &&
         !(writesOf(Main.mcInst()).Once & writesOf(Aux.mcInst()).Once);
}

/// Returns the offset after the group, or \p Offset if there is none to spell.
uint32_t Emitter::emitGroup(uint32_t Offset, const Region &In) {
  if (In.Holds == Mapping::Data || Offset % 4)
    return Offset;
  const IssueGroup Group =
      decodeGroup(Words, Header->Data.slice(Offset, In.End - Offset));
  if (!Group || (Group.Second && !isBundle(*Group.First, *Group.Second)))
    return Offset;

  SmallString<128> Line;
  raw_svector_ostream Text(Line);
  SmallVector<const Relocation *, 2> Spelt;
  Text << (Group.Second ? "\t{ " : "\t");
  if (!spell(*Group.First, Offset, Text, Spelt) ||
      (Group.Second &&
       !spell(*Group.Second, Offset + 4, Text << "\n\t  ", Spelt)))
    return Offset;

  const Context Wanted = In.Holds == Mapping::Supervisor ? Context::Supervisor
                         : In.Holds || Group.Second
                             ? Context::Worker
                             : onlyContext(Group.First->form())
                                   .value_or(Mode.value_or(Context::Worker));
  if (std::exchange(Mode, Wanted) != Wanted)
    OS << "\t." << contextName(Wanted) << '\n';
  OS << Line << (Group.Second ? " }\n" : "\n");
  const uint32_t End = Offset + (Group.Second ? 8 : 4);
  emitRelocations(End, Spelt);
  return End;
}

bool Emitter::spell(const Instruction &I, uint32_t Offset, raw_ostream &Text,
                    SmallVectorImpl<const Relocation *> &Spelt) {
  SmallString<64> Operand;
  const Form &F = I.form();
  const Relocation *R = Header->relocationAt(Offset);
  // Only a last operand is ever symbolic.
  if (const unsigned Last = F.Operands.size() - 1;
      R && !F.Operands.empty() && F.kind(Last).takes(R->Type) &&
      !I.operand(Last) && isSpellable(*R)) {
    raw_svector_ostream To(Operand);
    const StringRef Mask = R->Type == Reloc::Low20    ? "MASK_UPPER("
                           : R->Type == Reloc::High12 ? "MASK_LOWER("
                                                      : "";
    printExpression(*R, To << Mask);
    To << (Mask.empty() ? "" : ")");
    Spelt.push_back(R);
  }
  return Words.printSource(I, Operand, Text);
}

/// Emits one pointer, or the bytes up to the next thing of note. Returns the
/// offset after them.
uint32_t Emitter::emitData(uint32_t Offset, uint32_t End) {
  if (!PendingRelocations.empty()) {
    const Relocation &R = PendingRelocations.front();
    if (R.Offset > Offset)
      End = std::min(End, R.Offset);
    else if (const uint32_t Size = emitPointer(R))
      return Offset + Size;
  }
  // A word that is no instruction may be followed by one that is.
  const uint32_t Longest = Header->isCode() || !PendingRelocations.empty()
                               ? 4 - Offset % 4
                               : End - Offset;
  End = std::min(End, Offset + Longest);
  if (!PendingPlaces.empty())
    End = std::min<int64_t>(End, PendingPlaces.front().Offset);
  emitBytes(Header->Data.slice(Offset, End - Offset));
  emitRelocations(End, {});
  return End;
}

/// Returns the size of the item, or 0 if no data directive gives \p R.
uint32_t Emitter::emitPointer(const Relocation &R) {
  const RelocInfo &Info = relocInfo(R.Type);
  const bool IsPlain = is_contained(
      {Reloc::Abs8, Reloc::Abs16, Reloc::Abs32, Reloc::Abs64}, R.Type);
  if ((!IsPlain && Info.Variant.empty()) || !isSpellable(R) ||
      any_of(Header->Data.slice(R.Offset, Info.Bytes), identity()))
    return 0;
  static constexpr StringRef BySize[] = {".byte", ".short", ".long", ".quad"};
  OS << '\t' << BySize[Log2_32(Info.Bytes)] << (IsPlain ? " " : " (");
  printExpression(R, OS);
  OS << (IsPlain ? "" : ")") << Info.Variant << '\n';
  emitRelocations(R.Offset + Info.Bytes, {&R});
  return Info.Bytes;
}

void Emitter::emitBytes(ArrayRef<uint8_t> Bytes) {
  if (Header->isCode() && Bytes.size() == 4) {
    printHex(OS << "\t.long 0x", support::endian::read32le(Bytes.data()), 8);
    OS << '\n';
    return;
  }
  constexpr size_t PerLine = 16;
  while (!Bytes.empty()) {
    size_t Count = Bytes.take_until(identity()).size();
    if (Count >= PerLine) {
      OS << "\t.zero " << Count;
    } else {
      Count = std::min(PerLine, Bytes.size());
      for (size_t I = 0; I < Count; ++I)
        printHex(OS << (I ? ", 0x" : "\t.byte 0x"), Bytes[I], 2);
    }
    OS << '\n';
    Bytes = Bytes.drop_front(Count);
  }
}

/// Emits the relocations before \p End that no operand has \p Spelt.
void Emitter::emitRelocations(uint32_t End,
                              ArrayRef<const Relocation *> Spelt) {
  while (!PendingRelocations.empty() &&
         PendingRelocations.front().Offset < End) {
    const Relocation &R = PendingRelocations.consume_front();
    if (is_contained(Spelt, &R))
      continue;
    printPlace(Current, {0, nullptr}, OS << "\t.reloc ");
    printAddend(OS, R.Offset);
    OS << ", " << relocInfo(R.Type).Name << ", ";
    // `.reloc` keeps whatever symbol it is given, even a section's.
    if (R.Symbol) {
      OS << Name{Object.symbols()[R.Symbol].Name};
      printAddend(OS, R.Addend);
    } else {
      OS << R.Addend;
    }
    OS << '\n';
  }
}

/// True if naming the target in an operand leaves the same relocation.
bool Emitter::isSpellable(const Relocation &R) const {
  const Symbol &S = Object.symbols()[R.Symbol];
  return S.isSectionSymbol() ||
         (!S.isLocal() && S.Kind != SymbolKind::Absolute);
}

const Symbol *Emitter::localLabel(uint32_t SectionIndex, int64_t Offset) const {
  const Label *L = Index.labelBefore(SectionIndex, Offset);
  return L && L->Offset == Offset && L->Sym->isLocal() ? L->Sym : nullptr;
}

void Emitter::printPlace(uint32_t SectionIndex, Place P,
                         raw_ostream &To) const {
  if (P.Sym)
    To << Name{P.Sym->Name};
  else
    printHex(To << ".L" << SectionIndex << '_', P.Offset);
}

void Emitter::printExpression(const Relocation &R, raw_ostream &To) const {
  const Symbol &S = Object.symbols()[R.Symbol];
  if (S.isSectionSymbol())
    return printPlace(S.SectionIndex,
                      {R.Addend, localLabel(S.SectionIndex, R.Addend)}, To);
  To << Name{S.Name};
  printAddend(To, R.Addend);
}

Error tessera::emitAssembly(const ObjectFile &Object, raw_ostream &OS) {
  if (Error E = checkExpressible(Object))
    return createFileError(Object.name(), std::move(E));
  Emitter(Object, OS).emit();
  return Error::success();
}
