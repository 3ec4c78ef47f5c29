//===- ObjectFile.cpp - The one reader of tile ELF files ------------------===//

#include "tessera/Object/ObjectFile.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Support/Diagnostics.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/ELFTypes.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace tessera;
using Raw = llvm::object::ELF32LE;

/// Says what a file that is not ELF is instead.
static std::string describeForeign(MemoryBufferRef Buffer) {
  const StringRef Bytes = Buffer.getBuffer();
  if (Bytes.empty())
    return "an empty file";
  if (Buffer.getBufferIdentifier().ends_with(".gp"))
    return "a Poplar graph program, from which 'pop-objdump extract' gets an "
           "object";
  switch (identify_magic(Bytes)) {
  case file_magic::archive:
    return "an archive";
  case file_magic::bitcode:
    return "LLVM bitcode";
  case file_magic::macho_object:
    return "a Mach-O object";
  default: // COFF is not named, since any file that begins with zeros passes.
    return Bytes.take_front(512).contains('\0') ? "binary data of another kind"
                                                : "a text file";
  }
}

/// Each step reads one kind of table. It returns false once it has set Fault.
class ObjectFile::Reader {
public:
  Reader(MemoryBufferRef Buffer, ObjectFile &Out)
      : Buffer(Buffer), Bytes(arrayRefFromStringRef(Buffer.getBuffer())),
        Out(Out) {}

  Error read() {
    if (readHeader() && readSectionTable() && readSections() && readSymbols() &&
        readRelocations() && readGroups() && readSegments())
      return Error::success();
    return createFileError(Out.Name, createStringError(Fault));
  }

private:
  bool readHeader();
  bool readSectionTable();
  bool readSections();
  bool readSection(uint32_t Index);
  bool readSymbols();
  bool placeSymbol(uint32_t Index, uint32_t Place,
                   ArrayRef<Raw::Word> Extended);
  bool readRelocations();
  bool readRelocations(uint32_t Index);
  bool readGroups();
  bool readSegments();

  bool fail(const Twine &Message) {
    Fault = Message.str();
    return false;
  }
  bool failIn(uint32_t Index, const Twine &Message) {
    const StringRef Name = Out.Sections[Index].Name;
    return fail("section " + Twine(Index) +
                (Name.empty() ? "" : " (" + Name.str() + ")") + ": " + Message);
  }

  bool inFile(uint64_t Offset, uint64_t Size) const {
    return Offset + Size <= Bytes.size();
  }
  /// The structures of llvm::object need no alignment.
  template <typename T>
  ArrayRef<T> arrayAt(uint32_t Offset, size_t Count) const {
    static_assert(alignof(T) == 1);
    return {reinterpret_cast<const T *>(Bytes.data() + Offset), Count};
  }
  template <typename T> bool readEntries(uint32_t Index, ArrayRef<T> &Entries) {
    const Section &S = Out.Sections[Index];
    if (S.Size % sizeof(T))
      return failIn(Index, "sh_size is not a multiple of " + Twine(sizeof(T)));
    Entries = arrayAt<T>(Headers[Index].sh_offset, S.Size / sizeof(T));
    return true;
  }
  bool isStringTable(uint32_t Index) const {
    return Index < Headers.size() && Out.Sections[Index].Type == SHT_STRTAB &&
           toStringRef(Out.Sections[Index].Data).ends_with('\0');
  }
  bool readName(uint32_t Table, uint32_t Offset, StringRef &Name);
  bool countName(StringRef Name);

  MemoryBufferRef Buffer;
  ArrayRef<uint8_t> Bytes;
  ObjectFile &Out;
  const Raw::Ehdr *Header = nullptr;
  ArrayRef<Raw::Shdr> Headers;
  uint32_t SymbolTable = 0;
  uint64_t NameBytes = 0;
  std::string Fault;
};

bool ObjectFile::Reader::readHeader() {
  if (!Buffer.getBuffer().starts_with(ElfMagic))
    return fail("not a tile object or image: this is " +
                describeForeign(Buffer));
  if (!inFile(0, sizeof(Raw::Ehdr)))
    return fail("the ELF header is cut short");
  Header = arrayAt<Raw::Ehdr>(0, 1).data();
  const bool IsBigEndian = Header->getDataEncoding() == ELFDATA2MSB;
  const uint16_t Machine = IsBigEndian ? byteswap<uint16_t>(Header->e_machine)
                                       : uint16_t(Header->e_machine);
  if (Machine != ELFMachine)
    return fail("not a tile object or image: this is an ELF file for " +
                convertEMachineToArchName(Machine) + " (e_machine " +
                Twine(Machine) + ")");
  if (Header->getFileClass() != ELFCLASS32 ||
      Header->getDataEncoding() != ELFDATA2LSB)
    return fail("e_ident does not say 32-bit and little-endian");
  if (Header->e_type != ET_REL && Header->e_type != ET_EXEC)
    return fail("e_type " + Twine(Header->e_type) +
                " is neither an object nor an image");
  Out.Target = archFromELFFlags(Header->e_flags);
  Out.IsImage = Header->e_type == ET_EXEC;
  if (!Out.Target && (Header->e_flags || Out.IsImage))
    return fail("e_flags " + hex(Header->e_flags) + " names no known target");
  Out.Entry = Header->e_entry;
  return true;
}

bool ObjectFile::Reader::readSectionTable() {
  if (!Header->e_shoff)
    return true;
  if (Header->e_shentsize != sizeof(Raw::Shdr))
    return fail("e_shentsize is " + Twine(Header->e_shentsize) + ", not " +
                Twine(sizeof(Raw::Shdr)));
  if (!inFile(Header->e_shoff, sizeof(Raw::Shdr)))
    return fail("e_shoff " + hex(Header->e_shoff) +
                " is past the end of the file");
  // A count too large for the ELF header is kept in the null section.
  uint64_t Count = Header->e_shnum;
  if (!Count)
    Count = arrayAt<Raw::Shdr>(Header->e_shoff, 1)[0].sh_size;
  if (!inFile(Header->e_shoff, Count * sizeof(Raw::Shdr)))
    return fail("e_shnum: " + Twine(Count) +
                " sections go past the end of the file");
  Headers = arrayAt<Raw::Shdr>(Header->e_shoff, Count);
  return true;
}

bool ObjectFile::Reader::readSection(uint32_t Index) {
  const Raw::Shdr &H = Headers[Index];
  if (H.sh_type == SHT_NULL)
    return true;
  Section &S = Out.Sections[Index];
  S.Type = H.sh_type;
  S.Flags = H.sh_flags;
  S.Address = H.sh_addr;
  S.Size = H.sh_size;
  S.Alignment = std::max<uint32_t>(H.sh_addralign, 1);
  S.EntrySize = H.sh_entsize;
  S.Link = H.sh_link;
  if (!isPowerOf2_32(S.Alignment))
    return failIn(Index, "sh_addralign " + Twine(S.Alignment) +
                             " is not a power of two");
  if (S.Link >= Headers.size())
    return failIn(Index, "sh_link " + Twine(S.Link) + " is no section");
  if (uint64_t(S.Address) + S.Size > UINT32_MAX)
    return failIn(Index, "sh_addr plus sh_size does not fit in 32 bits");
  if (S.Type == SHT_REL || S.Type == SHT_CREL)
    return failIn(Index, "sh_type: a tile's relocations must be SHT_RELA");
  if (S.Flags & SHF_COMPRESSED)
    return failIn(
        Index,
        "sh_flags: compressed sections are not supported; compile without -gz");
  if (S.isZeroed())
    return true;
  if (!inFile(H.sh_offset, S.Size))
    return failIn(Index, "sh_offset " + hex(H.sh_offset) + " plus sh_size " +
                             hex(S.Size) + " is past the end of the file");
  S.Data = Bytes.slice(H.sh_offset, S.Size);
  return true;
}

/// Names can share their bytes, so the file's size does not bound the work of
/// hashing or printing them.
bool ObjectFile::Reader::countName(StringRef Name) {
  NameBytes += Name.size();
  return NameBytes <= limits::NameExpansion * Bytes.size() ||
         fail("its names add up to more than " + Twine(limits::NameExpansion) +
              " times the file's size");
}

bool ObjectFile::Reader::readName(uint32_t Table, uint32_t Offset,
                                  StringRef &Name) {
  Name = toStringRef(Out.Sections[Table].Data).data() + Offset;
  return countName(Name);
}

bool ObjectFile::Reader::readSections() {
  Out.Sections.resize(std::max<size_t>(Headers.size(), 1));
  uint64_t Total = 0;
  for (uint32_t I = 1; I < Headers.size(); ++I) {
    if (!readSection(I))
      return false;
    // Sections that shared bytes would multiply the work of reading them.
    Total += Out.Sections[I].Data.size();
    if (Total > Bytes.size())
      return failIn(I, "sh_offset: sections overlap in the file");
  }
  if (Headers.size() <= 1)
    return true;
  const uint32_t Names = Header->e_shstrndx == SHN_XINDEX
                             ? uint32_t(Headers[0].sh_link)
                             : uint32_t(Header->e_shstrndx);
  if (!isStringTable(Names))
    return fail("e_shstrndx " + Twine(Names) + " is no string table");
  for (uint32_t I = 1; I < Headers.size(); ++I) {
    if (Headers[I].sh_name >= Out.Sections[Names].Size)
      return failIn(I, "sh_name is past the end of the string table");
    if (!readName(Names, Headers[I].sh_name, Out.Sections[I].Name))
      return false;
  }
  return true;
}

bool ObjectFile::Reader::placeSymbol(uint32_t Index, uint32_t Place,
                                     ArrayRef<Raw::Word> Extended) {
  Symbol &S = Out.Symbols[Index];
  auto Fail = [&](const Twine &Message) {
    return fail("symbol " + Twine(Index) + " (" + S.Name + "): " + Message);
  };
  if (!is_contained({STB_LOCAL, STB_GLOBAL, STB_WEAK, STB_GNU_UNIQUE},
                    S.Binding))
    return Fail("st_info has the unknown binding " +
                Twine(unsigned(S.Binding)));
  if (Place == SHN_UNDEF)
    return true;
  if (Place == SHN_ABS) {
    S.Kind = SymbolKind::Absolute;
    return true;
  }
  if (Place == SHN_COMMON) {
    S.Kind = SymbolKind::Common;
    return (isPowerOf2_32(S.Value) && !S.isLocal()) ||
           Fail("a common symbol must be global, with a power of two in "
                "st_value");
  }
  if (Place == SHN_XINDEX && Index < Extended.size())
    S.SectionIndex = Extended[Index];
  else if (Place < SHN_LORESERVE)
    S.SectionIndex = Place;
  if (!S.SectionIndex || S.SectionIndex >= Headers.size())
    return Fail("st_shndx " + Twine(Place) + " is no section");
  S.Kind = SymbolKind::InSection;
  if (!S.isSectionSymbol())
    return true;
  S.Name = Out.Sections[S.SectionIndex].Name;
  return countName(S.Name);
}

bool ObjectFile::Reader::readSymbols() {
  ArrayRef<Raw::Sym> Entries;
  ArrayRef<Raw::Word> Extended;
  for (const auto [I, S] : enumerate(Out.Sections)) {
    if (S.Type == SHT_SYMTAB_SHNDX && !readEntries(I, Extended))
      return false;
    if (S.Type != SHT_SYMTAB)
      continue;
    if (std::exchange(SymbolTable, I))
      return failIn(I, "sh_type: this is a second symbol table");
    if (!isStringTable(S.Link))
      return failIn(I, "sh_link " + Twine(S.Link) + " is no string table");
    if (!readEntries(I, Entries))
      return false;
  }

  const uint32_t Names = Out.Sections[SymbolTable].Link;
  Out.Symbols.resize(std::max<size_t>(Entries.size(), 1));
  for (uint32_t I = 1; I < Entries.size(); ++I) {
    const Raw::Sym &Entry = Entries[I];
    Symbol &S = Out.Symbols[I];
    S.Value = Entry.st_value;
    S.Size = Entry.st_size;
    S.Binding = Entry.getBinding();
    S.Type = Entry.getType();
    S.Visibility = Entry.getVisibility();
    if (Entry.st_name >= Out.Sections[Names].Size)
      return fail("symbol " + Twine(I) +
                  ": st_name is past the end of the string table");
    if (!readName(Names, Entry.st_name, S.Name) ||
        !placeSymbol(I, Entry.st_shndx, Extended))
      return false;
  }
  return true;
}

bool ObjectFile::Reader::readRelocations(uint32_t Index) {
  ArrayRef<Raw::Rela> Entries;
  if (!readEntries(Index, Entries))
    return false;
  const uint32_t Patched = Headers[Index].sh_info;
  if (!Patched || Patched >= Headers.size())
    return failIn(Index, "sh_info " + Twine(Patched) + " is no section");
  Section &S = Out.Sections[Patched];
  if (!S.Relocations.empty())
    return failIn(Index, "sh_info: section " + Twine(Patched) +
                             " already has relocations");

  for (const auto [I, Entry] : enumerate(Entries)) {
    auto Fail = [&, I = I](const Twine &Message) {
      return failIn(Index, "relocation " + Twine(I) + ": " + Message);
    };
    const uint32_t Type = Entry.getType(false), Sym = Entry.getSymbol(false);
    const RelocInfo *Info = findReloc(Type);
    if (!Info)
      return Fail("r_info has the unknown type " + Twine(Type));
    if (Sym >= Out.Symbols.size())
      return Fail("r_info names symbol " + Twine(Sym) + ", of " +
                  Twine(Out.Symbols.size()));
    // An image's relocations give addresses.
    const uint32_t Offset = Entry.r_offset - (Out.IsImage ? S.Address : 0);
    if (uint64_t(Offset) + Info->Bytes > S.Data.size())
      return Fail("r_offset " + hex(Entry.r_offset) +
                  " is outside the data of " + S.Name);
    Out.Relocations.push_back({Offset, Sym, Entry.r_addend, Info->Type});
  }

  const auto Added = MutableArrayRef(Out.Relocations).take_back(Entries.size());
  auto ByOffset = [](const Relocation &A, const Relocation &B) {
    return A.Offset < B.Offset;
  };
  if (!is_sorted(Added, ByOffset))
    stable_sort(Added, ByOffset);
  S.Relocations = Added;
  return true;
}

bool ObjectFile::Reader::readRelocations() {
  // Sections point into the list, so it must not move.
  size_t Count = 0;
  for (const Section &S : Out.Sections)
    Count += S.Type == SHT_RELA ? S.Size / sizeof(Raw::Rela) : 0;
  Out.Relocations.reserve(Count);
  for (const auto [I, S] : enumerate(Out.Sections))
    if (S.Type == SHT_RELA && !readRelocations(I))
      return false;
  return true;
}

bool ObjectFile::Reader::readGroups() {
  for (uint32_t I = 1; I < Headers.size(); ++I) {
    if (Out.Sections[I].Type != SHT_GROUP)
      continue;
    ArrayRef<Raw::Word> Words;
    if (!readEntries(I, Words))
      return false;
    if (Words.empty())
      return failIn(I, "sh_size: a group needs a word of flags");
    const uint32_t Signature = Headers[I].sh_info;
    if (Signature >= Out.Symbols.size())
      return failIn(I, "sh_info " + Twine(Signature) + " is no symbol");
    if (!countName(Out.Symbols[Signature].Name))
      return false;
    Out.Groups.push_back({I,
                          Out.Symbols[Signature].Name,
                          bool(Words[0] & GRP_COMDAT),
                          {Words.begin() + 1, Words.end()}});
    for (const uint32_t Member : Out.Groups.back().Members) {
      if (!Member || Member >= Headers.size())
        return failIn(I, "member " + Twine(Member) + " is no section");
      if (std::exchange(Out.Sections[Member].Group, I))
        return failIn(I, "member " + Twine(Member) + " is already in a group");
    }
  }
  return true;
}

bool ObjectFile::Reader::readSegments() {
  if (!Out.IsImage || !Header->e_phnum)
    return true;
  if (Header->e_phentsize != sizeof(Raw::Phdr))
    return fail("e_phentsize is " + Twine(Header->e_phentsize) + ", not " +
                Twine(sizeof(Raw::Phdr)));
  if (!inFile(Header->e_phoff, Header->e_phnum * sizeof(Raw::Phdr)))
    return fail("e_phoff: the program headers go past the end of the file");
  const ArchInfo &Memory = archInfo(Out.target());
  uint64_t Total = 0;
  for (const auto [I, H] :
       enumerate(arrayAt<Raw::Phdr>(Header->e_phoff, Header->e_phnum))) {
    if (H.p_type != PT_LOAD || !H.p_memsz)
      continue;
    auto Fail = [&, I = I](const Twine &Message) {
      return fail("segment " + Twine(I) + ": " + Message);
    };
    if (!inFile(H.p_offset, H.p_filesz))
      return Fail("p_offset plus p_filesz is past the end of the file");
    if (H.p_filesz > H.p_memsz)
      return Fail("p_filesz is greater than p_memsz");
    if (H.p_vaddr < Memory.MemoryBase ||
        uint64_t(H.p_vaddr) + H.p_memsz > Memory.MemoryEnd)
      return Fail("p_vaddr " + hex(H.p_vaddr) + " plus p_memsz " +
                  hex(H.p_memsz) + " is outside tile memory");
    Total += H.p_memsz;
    if (Total > Memory.MemoryEnd - Memory.MemoryBase)
      return Fail("p_vaddr: segments overlap");
    Out.Segments.push_back(
        {H.p_vaddr, H.p_memsz, H.p_flags, Bytes.slice(H.p_offset, H.p_filesz)});
  }
  return true;
}

Expected<ObjectFile> ObjectFile::read(MemoryBufferRef Buffer) {
  ObjectFile Object;
  Object.Name = Buffer.getBufferIdentifier();
  if (Error E = Reader(Buffer, Object).read())
    return E;
  return Object;
}

const Section *ObjectFile::findSection(StringRef Wanted) const {
  const auto It =
      find_if(Sections, [&](const Section &S) { return S.Name == Wanted; });
  return It == Sections.end() ? nullptr : &*It;
}

const Symbol *ObjectFile::findSymbol(StringRef Wanted) const {
  const Symbol *Found = nullptr;
  for (const Symbol &S : Symbols)
    if (S.isDefined() && S.Name == Wanted && (!Found || !S.isLocal()))
      Found = &S;
  return Found;
}

const Relocation *Section::relocationAt(uint32_t Offset) const {
  const auto *It = partition_point(
      Relocations, [&](const Relocation &R) { return R.Offset < Offset; });
  return It != Relocations.end() && It->Offset == Offset ? It : nullptr;
}
