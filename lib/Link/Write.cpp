//===- Write.cpp - Patching the sections and writing the image ------------===//
//
// An ELF image is its header, a segment for each loaded section, the sections'
// bytes and their headers. A raw binary is memory itself, from the first byte
// that has a value to the last.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace tessera;
using Raw = llvm::object::ELF32LE;

/// No file offset needs more, since nothing maps an image into memory.
static constexpr uint32_t FileAlignment = 4;

namespace {

class Writer {
public:
  Writer(const LinkedTile &Tile, Diagnostics &Diags)
      : Tile(Tile), In(Tile.In), Diags(Diags) {}

  std::string writeBinary();
  std::string writeELF();

private:
  void fill(const OutputSection &Out, uint8_t *Bytes);
  void copy(SectionId Id, uint8_t *Bytes,
            function_ref<int64_t(const Definition &)> ValueOf);

  void gatherUnloaded();
  void fillUnloaded(SectionId Id, uint8_t *Bytes);

  Raw::Shdr &addSection(StringRef Name, uint32_t Type, uint64_t Size);
  void addLoadedSections();
  void addUnloadedSections();
  void addTable(StringRef Name, uint32_t Type, StringRef Contents);
  void addSymbols(const SymbolTable &Table);
  Raw::Ehdr makeHeader() const;

  const LinkedTile &Tile;
  const Inputs &In;
  Diagnostics &Diags;

  /// The inputs of one name that are not loaded, end to end.
  struct Unloaded {
    SmallVector<SectionId, 0> Parts;
    uint64_t Size = 0;
  };
  MapVector<StringRef, Unloaded> UnloadedByName;
  DenseMap<SectionId, uint64_t> UnloadedOffsets;

  SmallVector<Raw::Shdr, 16> Headers;
  SmallVector<Raw::Phdr, 8> Segments;
  SmallVector<std::pair<uint64_t, StringRef>> Tables; ///< Bytes ready to copy.
  std::string SectionNames;
  uint64_t FileSize = 0;
};

} // namespace

template <typename T> static StringRef bytesOf(ArrayRef<T> Items) {
  return {reinterpret_cast<const char *>(Items.data()),
          Items.size() * sizeof(T)};
}

static uint8_t *bytesAt(std::string &Image, uint64_t Offset) {
  return reinterpret_cast<uint8_t *>(Image.data()) + Offset;
}

void Writer::copy(SectionId Id, uint8_t *Bytes,
                  function_ref<int64_t(const Definition &)> ValueOf) {
  const InputSection &S = In.section(Id);
  llvm::copy(S.Header->Data, Bytes);
  for (const Relocation &R : S.Header->Relocations) {
    // Sums have 32 bits and a sign, as in the vendor's linker.
    const int64_t Value =
        SignExtend64<32>(ValueOf(Tile.Symbols.target(S.File, R)));
    if (Error E = applyReloc(relocInfo(R.Type), In.target(), Bytes + R.Offset,
                             Value)) {
      const std::string Fault = toString(std::move(E));
      if (Diags.isFull())
        return;
      const StringRef Name = In.symbol({S.File, R.Symbol}).Name;
      const std::string Addend =
          R.Addend ? (R.Addend > 0 ? "+" : "") + hex(R.Addend) : "";
      Diags.error(In.locate(Id, R.Offset),
                  "cannot refer to '" + Name + "'" + Addend + ": " + Fault);
    }
  }
}

/// \p Bytes are zero at first. Code is padded with `nop`s.
void Writer::fill(const OutputSection &Out, uint8_t *Bytes) {
  uint64_t End = Out.Address;
  for (const uint32_t Index : Tile.Memory.blocksOf(Out)) {
    const Block &B = Tile.Memory.Blocks[Index];
    for (End = alignTo(End, 4); Out.isCode() && End < B.Address; End += 4)
      support::endian::write32le(Bytes + (End - Out.Address), PaddingWord);
    copy(B.Section, Bytes + (B.Address - Out.Address),
         [&](const Definition &D) { return Tile.valueOf(D); });
    End = B.end();
  }
}

std::string Writer::writeBinary() {
  std::string Image;
  std::optional<uint64_t> Base;
  for (const OutputSection &Out : Tile.Memory.Outputs) {
    if (!Out.HasBytes)
      continue;
    Base = Base.value_or(Out.Address);
    Image.resize(Out.Address + Out.Size - *Base);
    fill(Out, bytesAt(Image, Out.Address - *Base));
  }
  return Image;
}

void Writer::gatherUnloaded() {
  for (const FileId File : Tile.Live.files()) {
    for (const SectionId Id : In.file(File).Unloaded) {
      const Section &S = In.header(Id);
      if (Tile.Symbols.isDiscarded(Id) ||
          (Tile.Options.Strip && S.Name.starts_with(".debug")) ||
          (In.section(Id).isLinkOrdered() &&
           !Tile.Live.contains(In.file(File).sectionId(S.Link))))
        continue;
      Unloaded &Out = UnloadedByName[S.Name];
      Out.Parts.push_back(Id);
      Out.Size = (UnloadedOffsets[Id] =
                      alignTo(Out.Size, std::min(S.Alignment, FileAlignment))) +
                 S.Size;
    }
  }
}

void Writer::fillUnloaded(SectionId Id, uint8_t *Bytes) {
  // What is not in the image is at 0. In these lists 0 and -1 have meanings,
  // and LLVM's readers skip -2.
  const int64_t Nowhere =
      is_contained({".debug_ranges", ".debug_loc"}, In.header(Id).Name) ? -2
                                                                        : 0;
  copy(Id, Bytes + UnloadedOffsets.at(Id), [&](const Definition &D) -> int64_t {
    if (D.Is != Definition::InSection)
      return D.Is == Definition::Undefined ? Nowhere : Tile.valueOf(D);
    if (const uint32_t Index = Tile.Live.indexOf(D.Section); Index != NoId) {
      const Block &B = Tile.Memory.Blocks[Index];
      return B.Leader == Index || !B.isCode() ? B.Address + D.Value : Nowhere;
    }
    const auto It = UnloadedOffsets.find(D.Section);
    return It == UnloadedOffsets.end() ? Nowhere : It->second + D.Value;
  });
}

Raw::Shdr &Writer::addSection(StringRef Name, uint32_t Type, uint64_t Size) {
  Raw::Shdr &H = Headers.emplace_back();
  H.sh_name = SectionNames.size();
  H.sh_type = Type;
  H.sh_offset = FileSize;
  H.sh_size = Size;
  H.sh_addralign = 1;
  SectionNames.append(Name).push_back('\0');
  if (Type != SHT_NOBITS)
    FileSize = alignTo(FileSize + Size, FileAlignment);
  return H;
}

void Writer::addLoadedSections() {
  for (const OutputSection &Out : Tile.Memory.Outputs) {
    // A segment's offset and address must agree modulo its alignment.
    FileSize += Out.HasBytes ? Out.Address % FileAlignment : 0;
    Raw::Shdr &H = addSection(
        Out.Name, Out.HasBytes ? SHT_PROGBITS : SHT_NOBITS, Out.Size);
    H.sh_flags = Out.Flags;
    H.sh_addr = Out.Address;
    H.sh_addralign = Out.Alignment;
    if (!Out.Size)
      continue;
    Raw::Phdr &P = Segments.emplace_back();
    P.p_type = PT_LOAD;
    P.p_offset = H.sh_offset;
    P.p_vaddr = Out.Address;
    P.p_paddr = Out.Address;
    P.p_filesz = Out.HasBytes ? Out.Size : 0;
    P.p_memsz = Out.Size;
    P.p_flags = Out.isCode()            ? PF_R | PF_X
                : Out.Flags & SHF_WRITE ? PF_R | PF_W
                                        : int(PF_R);
    P.p_align = std::min(Out.Alignment, FileAlignment);
  }
}

void Writer::addUnloadedSections() {
  gatherUnloaded();
  for (const auto &[Name, Out] : UnloadedByName)
    addSection(Name, SHT_PROGBITS, Out.Size);
}

void Writer::addTable(StringRef Name, uint32_t Type, StringRef Contents) {
  Tables.emplace_back(FileSize, Contents);
  addSection(Name, Type, Contents.size());
}

void Writer::addSymbols(const SymbolTable &Table) {
  if (Table.Symbols.size() == 1 && Tile.Options.Strip)
    return;
  addTable(".symtab", SHT_SYMTAB, bytesOf(ArrayRef(Table.Symbols)));
  Raw::Shdr &H = Headers.back();
  H.sh_link = Headers.size();
  H.sh_info = Table.NumLocals;
  H.sh_addralign = FileAlignment;
  H.sh_entsize = sizeof(Raw::Sym);
  addTable(".strtab", SHT_STRTAB, Table.Names);
}

Raw::Ehdr Writer::makeHeader() const {
  Raw::Ehdr H{};
  llvm::copy(StringRef(ElfMagic), H.e_ident);
  H.e_ident[EI_CLASS] = ELFCLASS32;
  H.e_ident[EI_DATA] = ELFDATA2LSB;
  H.e_ident[EI_VERSION] = EV_CURRENT;
  H.e_ident[EI_OSABI] = ELFOSABI;
  H.e_type = ET_EXEC;
  H.e_machine = ELFMachine;
  H.e_version = EV_CURRENT;
  H.e_entry = Tile.valueOf(Tile.Symbols.entry());
  H.e_flags = archInfo(In.target()).ELFFlags;
  H.e_ehsize = sizeof(Raw::Ehdr);
  H.e_phoff = sizeof(Raw::Ehdr);
  H.e_phentsize = sizeof(Raw::Phdr);
  H.e_phnum = Segments.size();
  H.e_shoff = FileSize;
  H.e_shentsize = sizeof(Raw::Shdr);
  H.e_shnum = Headers.size();
  H.e_shstrndx = Headers.size() - 1;
  return H;
}

std::string Writer::writeELF() {
  const ArrayRef<OutputSection> Outputs = Tile.Memory.Outputs;
  FileSize =
      sizeof(Raw::Ehdr) +
      sizeof(Raw::Phdr) *
          count_if(Outputs, [](const OutputSection &Out) { return Out.Size; });
  Headers.emplace_back();
  SectionNames.push_back('\0');
  addLoadedSections();
  addUnloadedSections();
  const std::string Metadata = Tile.Stacks.Metadata.toJSON();
  addTable(image::StackMetadataSection, SHT_PROGBITS, Metadata);
  if (Tile.Options.SimulationOnly)
    addTable(image::SimulationOnlySection, SHT_PROGBITS,
             "This image is not for hardware.\n");
  const SymbolTable Symbols = makeSymbolTable(Tile);
  addSymbols(Symbols);
  constexpr StringLiteral NamesSection = ".shstrtab";
  const std::string Names = SectionNames + NamesSection.str() + '\0';
  addTable(NamesSection, SHT_STRTAB, Names);
  if (Headers.size() > limits::ImageSections ||
      FileSize > limits::BinaryBytes) {
    Diags.error("the image would be past the limit of " +
                Twine(limits::ImageSections) + " sections or " +
                Twine(limits::BinaryBytes >> 20) + " MiB");
    return "";
  }

  const Raw::Ehdr Header = makeHeader();
  Tables.emplace_back(0, bytesOf(ArrayRef(Header)));
  Tables.emplace_back(Header.e_phoff, bytesOf<Raw::Phdr>(Segments));
  Tables.emplace_back(Header.e_shoff, bytesOf<Raw::Shdr>(Headers));
  std::string Image(FileSize + Tables.back().second.size(), '\0');
  for (const auto &[Offset, Contents] : Tables)
    llvm::copy(Contents, Image.data() + Offset);
  const Raw::Shdr *H = &Headers[1];
  for (const OutputSection &Out : Outputs)
    if (const uint32_t Offset = H++->sh_offset; Out.HasBytes)
      fill(Out, bytesAt(Image, Offset));
  for (const auto &[Name, Out] : UnloadedByName) {
    for (const SectionId Id : Out.Parts)
      fillUnloaded(Id, bytesAt(Image, H->sh_offset));
    ++H;
  }
  return Image;
}

std::optional<std::string> tessera::writeImage(const LinkedTile &Tile,
                                               Diagnostics &Diags) {
  Writer W(Tile, Diags);
  std::string Image = Tile.Options.RawBinary ? W.writeBinary() : W.writeELF();
  if (Diags.hasErrors())
    return std::nullopt;
  return Image;
}
