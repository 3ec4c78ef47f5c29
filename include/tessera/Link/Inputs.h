//===- Inputs.h - The parsed inputs that all tiles share ------------------===//
//
// Inputs are read once and never change, so tiles link in parallel without
// locks. Files, sections and global names have dense ids, which depend on what
// other tiles bring: no output may depend on their order. Resolution::rankOf
// gives an order that is the tile's own.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_INPUTS_H
#define TESSERA_LINK_INPUTS_H

#include "tessera/ABI/Image.h"
#include "tessera/Object/ObjectFile.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Sequence.h"
#include <deque>
#include <memory>

namespace tessera {

using FileId = uint32_t;
using SectionId = uint32_t;
using NameId = uint32_t;
inline constexpr uint32_t NoId = UINT32_MAX;

/// An object or an archive, in memory.
struct InputBuffer {
  llvm::MemoryBufferRef Buffer;
  bool WholeArchive = false;
};

/// A symbol, as one file has it.
struct SymbolRef {
  FileId File = NoId;
  uint32_t Index = 0;

  explicit operator bool() const { return File != NoId; }
  bool operator==(const SymbolRef &) const = default;
};

/// What a symbol, or a symbol plus an addend, stands for before layout.
struct Definition {
  enum Kind : uint8_t {
    Undefined,
    InSection, ///< Value bytes into Section; it may lie outside.
    Absolute,  ///< Value itself. An undefined weak symbol is 0.
    Provided,  ///< Value bytes more than the linker's symbol Which.
  };

  Kind Is = Undefined;
  LinkerSymbol Which{};
  SectionId Section = NoId;
  int64_t Value = 0;

  static Definition absolute(int64_t Value) {
    return {Absolute, {}, NoId, Value};
  }
  Definition operator+(int64_t Addend) const {
    return {Is, Which, Section, Value + Addend};
  }
  bool operator==(const Definition &) const = default;
};

struct GlobalName {
  StringRef Text;
  SymbolRef First; ///< Its first definition, if it has any.
  /// Set unless First is the only definition, and counts whenever its file is
  /// linked. Only such names cost a tile anything to resolve.
  bool IsContested = false;
};

/// An object, alone or from an archive.
struct InputFile {
  ObjectFile Object;
  bool IsLazy = false;   ///< An archive member, linked only if needed.
  bool IsShared = false; ///< Offered to every tile, by the user.
  SectionId FirstSection = 0, EndSection = 0;

  std::vector<NameId> Names;       ///< For each symbol; NoId for a local one.
  std::vector<NameId> Needs;       ///< What it refers to, other than weakly.
  std::vector<uint32_t> Contested; ///< Its definitions of contested names.
  std::vector<uint32_t> Absolutes; ///< The absolute symbols that images keep.
  std::vector<SectionId> Retained; ///< Its SHF_GNU_RETAIN sections.
  std::vector<SectionId> Unloaded; ///< Its sections of that role.
  std::vector<uint32_t> SymbolsBySection;

  SectionId sectionId(uint32_t Index) const { return FirstSection + Index; }
};

enum class SectionRole : uint8_t {
  None,     ///< Only the linker reads it: symbols, relocations, stack records.
  Unloaded, ///< In the image but not in memory, as DWARF is.
  Split,    ///< Mergeable. Its pieces stand in for it.
  // The rest take up memory.
  Plain,
  Piece,  ///< One string or constant of a Split section.
  Common, ///< The space of a common symbol.
};

/// A section of an object, or what the linker treats as one.
struct InputSection {
  const Section *Header;
  FileId File;
  uint32_t Index; ///< In the object; 0 for a common symbol.
  /// The symbols that it defines, by offset, as indices into the object's.
  /// Mapping symbols are among them; section symbols are not.
  ArrayRef<uint32_t> Symbols;
  uint32_t PieceOffset = 0; ///< Where a piece begins in the object's section.
  SectionRole Role = SectionRole::None;
  bool HasDependents = false;

  bool takesMemory() const { return Role >= SectionRole::Plain; }
  bool isLinkOrdered() const {
    return Header->Flags & llvm::ELF::SHF_LINK_ORDER && Header->Link;
  }
  /// The offset of one of Symbols.
  int64_t offsetOf(const Symbol &S) const {
    return Role == SectionRole::Common ? 0 : int64_t(S.Value) - PieceOffset;
  }
};

class Inputs {
public:
  /// Every tile links \p Shared. A tile links one of \p PerTile if its TileSpec
  /// says so. The buffers must outlive the result, which is null after errors.
  static std::unique_ptr<const Inputs> read(ArrayRef<InputBuffer> Shared,
                                            ArrayRef<InputBuffer> PerTile,
                                            unsigned Threads,
                                            Diagnostics &Diags);
  ~Inputs();

  Arch target() const { return Target; }
  ArrayRef<InputFile> files() const { return Files; }
  ArrayRef<InputSection> sections() const { return Sections; }
  ArrayRef<GlobalName> names() const { return Names; }

  const InputFile &file(FileId Id) const { return Files[Id]; }
  const InputSection &section(SectionId Id) const { return Sections[Id]; }
  const Section &header(SectionId Id) const { return *Sections[Id].Header; }
  const GlobalName &name(NameId Id) const { return Names[Id]; }
  const Symbol &symbol(SymbolRef Ref) const {
    return Files[Ref.File].Object.symbols()[Ref.Index];
  }
  /// NoId if no input mentions the name.
  NameId findName(StringRef Text) const {
    return NameIds.lookup_or(llvm::CachedHashStringRef(Text), NoId);
  }

  auto sharedFiles() const {
    return llvm::seq<FileId>(0, PerTileBounds.front());
  }
  auto perTileFiles(uint32_t Input) const {
    return llvm::seq<FileId>(PerTileBounds[Input], PerTileBounds[Input + 1]);
  }
  /// The start-up code and the default `_stackoverflow`.
  auto builtInFiles() const {
    return llvm::seq<FileId>(PerTileBounds.back(), Files.size());
  }

  /// What its own file says that a symbol, plus \p Addend, is.
  Definition definitionOf(SymbolRef Ref, int64_t Addend = 0) const;
  /// What is kept whenever \p Id is: its group, and what is link-ordered to it.
  ArrayRef<SectionId> dependentsOf(SectionId Id) const;

  // The rest explain things to users. They are safe on any thread.

  /// The symbol that best names the code or data at \p Offset: the nearest one
  /// at or before it, a global or a function for choice. May be null.
  const Symbol *symbolBefore(SectionId Id, uint32_t Offset) const;
  /// The source line of a place, if its object has line tables. If not, the
  /// "file" is `fill.o:(.text.fill+0x10 in fill)`.
  SourcePos locate(SectionId Id, uint32_t Offset) const;
  SourcePos locate(SymbolRef Ref) const;
  /// `section '.text.fill' of fill.o`.
  std::string describe(SectionId Id) const;
  /// What to add to an error that \p Name is not defined: the nearest name that
  /// is, or where there is a local symbol of this one. Without \p MaySearch,
  /// only advice that has been given before.
  StringRef adviseOn(StringRef Name, bool MaySearch) const;
  /// The names that match \p Glob and have a definition somewhere.
  Expected<ArrayRef<NameId>> matchNames(StringRef Glob) const;

private:
  class Builder;
  struct Caches;
  Inputs();

  SectionId pieceAt(SectionId Split, int64_t Offset) const;

  Arch Target = DefaultArch;
  std::vector<InputFile> Files;
  std::vector<FileId> PerTileBounds;
  std::vector<InputSection> Sections;
  std::vector<GlobalName> Names;
  llvm::DenseMap<llvm::CachedHashStringRef, NameId> NameIds;
  std::deque<Section> MadeHeaders; ///< Of pieces and common symbols.
  llvm::DenseMap<SectionId, std::pair<SectionId, SectionId>> Pieces;
  llvm::DenseMap<std::pair<FileId, uint32_t>, SectionId> Commons;
  llvm::DenseMap<SectionId, SmallVector<SectionId, 2>> Dependents;
  std::unique_ptr<Caches> Cached;
};

} // namespace tessera

#endif
