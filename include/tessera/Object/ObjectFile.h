//===- ObjectFile.h - The one reader of tile ELF files --------------------===//
//
// Objects and images are untrusted. Every offset, size, index and alignment is
// checked here, once, so that no tool has to check them again.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_OBJECT_OBJECTFILE_H
#define TESSERA_OBJECT_OBJECTFILE_H

#include "tessera/ABI/Relocations.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <vector>

namespace tessera {

struct Relocation {
  uint32_t Offset; ///< The patched bytes lie within the section's data.
  uint32_t Symbol; ///< An index into ObjectFile::symbols().
  int32_t Addend;
  Reloc Type;
};

struct Section {
  StringRef Name;
  ArrayRef<uint8_t> Data;           ///< Empty for SHT_NOBITS.
  ArrayRef<Relocation> Relocations; ///< Those that patch it, by offset.
  uint32_t Type = llvm::ELF::SHT_NULL;
  uint32_t Flags = 0;
  uint32_t Address = 0;
  uint32_t Size = 0;
  uint32_t Alignment = 1; ///< A power of two.
  uint32_t EntrySize = 0;
  uint32_t Link = 0;  ///< An index into ObjectFile::sections().
  uint32_t Group = 0; ///< The index of its SHT_GROUP section, or 0.

  bool isAllocated() const { return Flags & llvm::ELF::SHF_ALLOC; }
  bool isWritable() const { return Flags & llvm::ELF::SHF_WRITE; }
  bool isCode() const { return Flags & llvm::ELF::SHF_EXECINSTR; }
  bool isZeroed() const { return Type == llvm::ELF::SHT_NOBITS; }

  /// The first relocation at \p Offset, or null.
  const Relocation *relocationAt(uint32_t Offset) const;
};

enum class SymbolKind : uint8_t { Undefined, InSection, Absolute, Common };

struct Symbol {
  StringRef Name; ///< A section symbol has its section's name.
  /// An offset in an object, an address in an image, or a common symbol's
  /// alignment. `.set` can put a symbol outside its section, so neither this
  /// nor Size is bounded.
  uint32_t Value = 0;
  uint32_t Size = 0;
  uint32_t SectionIndex = 0; ///< 0 unless the kind is InSection.
  SymbolKind Kind = SymbolKind::Undefined;
  uint8_t Binding = llvm::ELF::STB_LOCAL;
  uint8_t Type = llvm::ELF::STT_NOTYPE;
  uint8_t Visibility = llvm::ELF::STV_DEFAULT;

  bool isDefined() const { return Kind != SymbolKind::Undefined; }
  bool isLocal() const { return Binding == llvm::ELF::STB_LOCAL; }
  bool isWeak() const { return Binding == llvm::ELF::STB_WEAK; }
  bool isSectionSymbol() const { return Type == llvm::ELF::STT_SECTION; }
};

/// Sections that are kept or dropped together.
struct SectionGroup {
  uint32_t Index; ///< Of the SHT_GROUP section.
  StringRef Signature;
  bool IsComdat;
  std::vector<uint32_t> Members;
};

/// What a loader puts in memory: Data, then zeros up to Size. It lies within
/// the target's tile memory.
struct Segment {
  uint32_t Address;
  uint32_t Size;
  uint32_t Flags; ///< PF_R, PF_W and PF_X.
  ArrayRef<uint8_t> Data;
};

/// A relocatable object or a linked image. Sections and symbols keep their ELF
/// indices, so each list begins with a null entry.
class ObjectFile {
public:
  /// \p Buffer's bytes must outlive the result. A failure is a FileError that
  /// names the field at fault, or says what other kind of file this is.
  static Expected<ObjectFile> read(llvm::MemoryBufferRef Buffer);

  ObjectFile(ObjectFile &&) = default;
  ObjectFile &operator=(ObjectFile &&) = default;

  StringRef name() const { return Name; }
  /// False for an object whose e_flags are 0, as from objcopy. It suits any.
  bool namesTarget() const { return Target.has_value(); }
  Arch target() const { return Target.value_or(DefaultArch); }
  bool isImage() const { return IsImage; }
  uint32_t entry() const { return Entry; }

  ArrayRef<Section> sections() const { return Sections; }
  ArrayRef<Symbol> symbols() const { return Symbols; }
  ArrayRef<SectionGroup> groups() const { return Groups; }
  ArrayRef<Segment> segments() const { return Segments; }

  /// The first section of this name, or null.
  const Section *findSection(StringRef Wanted) const;
  /// The definition of this name, a global one for choice, or null.
  const Symbol *findSymbol(StringRef Wanted) const;

private:
  class Reader;
  ObjectFile() = default;

  std::string Name;
  std::optional<Arch> Target;
  bool IsImage = false;
  uint32_t Entry = 0;
  std::vector<Section> Sections;
  std::vector<Symbol> Symbols;
  std::vector<Relocation> Relocations;
  std::vector<SectionGroup> Groups;
  std::vector<Segment> Segments;
};

} // namespace tessera

#endif
