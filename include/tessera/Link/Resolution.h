//===- Resolution.h - What each symbol means in one tile ------------------===//

#ifndef TESSERA_LINK_RESOLUTION_H
#define TESSERA_LINK_RESOLUTION_H

#include "tessera/ABI/Image.h"
#include "tessera/Link/Inputs.h"

namespace tessera {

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

  bool operator==(const Definition &) const = default;
};

class Resolution {
public:
  /// What \p R, a relocation in \p File, refers to, its addend included. Two
  /// tiles can differ on this only if the relocation's symbol is not local.
  Definition target(FileId File, const Relocation &R) const;
  Definition resolve(SymbolRef Ref) const;
  /// The meaning of a global name.
  Definition find(StringRef Name) const;
  /// False for a global definition that another, or `--defsym`, overrides.
  bool prevails(SymbolRef Ref) const;

  /// True if the tile links \p File: it is not an unneeded archive member, or
  /// another tile's object.
  bool isLoaded(FileId File) const;
  /// The place of a loaded file in this tile's command line.
  uint32_t rankOf(FileId File) const;

  /// The image's entry symbol, or empty for a set of codelets. The built-in
  /// `_start` sets $sp to `__supervisor_base`, calls `main` and halts.
  StringRef entryName() const;
  Definition entry() const;
};

} // namespace tessera

#endif
