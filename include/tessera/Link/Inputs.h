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

#include "tessera/Object/ObjectFile.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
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

/// An object, alone or from an archive.
struct InputFile {
  ObjectFile Object;
  bool IsLazy = false; ///< An archive member, linked only if needed.
  SectionId FirstSection = 0;

  SectionId sectionId(uint32_t Index) const { return FirstSection + Index; }
};

/// A section of an object, or what the linker treats as one: a common symbol,
/// or one string or constant of a mergeable section.
struct InputSection {
  const Section *Header;
  FileId File;
  uint32_t Index; ///< In the object; 0 for a common symbol.
  /// The symbols that it defines, by offset, as indices into the object's.
  /// Mapping symbols are among them; section symbols are not.
  ArrayRef<uint32_t> Symbols;
};

class Inputs {
public:
  ~Inputs();

  Arch target() const { return Target; }
  ArrayRef<InputFile> files() const { return Files; }
  ArrayRef<InputSection> sections() const { return Sections; }

  const InputFile &file(FileId Id) const { return Files[Id]; }
  const InputSection &section(SectionId Id) const { return Sections[Id]; }
  const Section &header(SectionId Id) const { return *Sections[Id].Header; }
  const Symbol &symbol(SymbolRef Ref) const {
    return Files[Ref.File].Object.symbols()[Ref.Index];
  }

  /// The symbol that best names the code or data at \p Offset: the nearest one
  /// at or before it, a global or a function for choice. May be null.
  const Symbol *symbolBefore(SectionId Id, uint32_t Offset) const;

  /// The source line of a place, if its object has line tables. If not, the
  /// "file" is `fill.o:(.text.fill+0x10 in fill)`. Safe on any thread.
  SourcePos locate(SectionId Id, uint32_t Offset) const;

private:
  Arch Target = DefaultArch;
  std::vector<InputFile> Files;
  std::vector<InputSection> Sections;
};

} // namespace tessera

#endif
