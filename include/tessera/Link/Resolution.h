//===- Resolution.h - What each symbol means in one tile ------------------===//
//
// The objects that every tile links are resolved once. A tile's resolution lies
// over that one, and holds only what its own objects and archive members
// change.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LINK_RESOLUTION_H
#define TESSERA_LINK_RESOLUTION_H

#include "tessera/Link/Inputs.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace tessera {

struct LinkOptions;
struct TileSpec;

/// A symbol that the command line asks to keep.
struct Root {
  StringRef Name;
  Definition Place;
  StringRef Why; ///< `the entry`, `--codelet` and so on.
};

class Resolution {
public:
  /// Resolves the shared objects alone, with no archive member.
  static Resolution ofSharedObjects(const Inputs &In, Diagnostics &Diags);
  /// The result refers to every argument but \p Diags.
  static Resolution ofTile(const Resolution &Shared, const LinkOptions &Options,
                           const TileSpec &Tile, Diagnostics &Diags);

  /// What \p R, a relocation in \p File, refers to, its addend included. Two
  /// tiles can differ on this only if the relocation's symbol is not local.
  Definition target(FileId File, const Relocation &R) const {
    return resolve({File, R.Symbol}, R.Addend);
  }
  Definition resolve(SymbolRef Ref, int64_t Addend = 0) const;
  /// The meaning of a global name.
  Definition find(StringRef Name) const;
  /// The input's definition that gives a name its meaning, if one does.
  SymbolRef definer(NameId Name) const {
    return AssignedIds.contains(Name) ? SymbolRef() : chosen(Name);
  }
  /// False for a global definition that another, or `--defsym`, overrides.
  bool prevails(SymbolRef Ref) const {
    const NameId Name = In->file(Ref.File).Names[Ref.Index];
    return Name == NoId || definer(Name) == Ref;
  }

  /// True if the tile links \p File: it is not an unneeded archive member, or
  /// another tile's object.
  bool isLoaded(FileId File) const {
    const InputFile &F = In->file(File);
    return (F.IsShared && !F.IsLazy) || Loaded.contains(File);
  }
  /// The place of a loaded file in this tile's command line.
  uint32_t rankOf(FileId File) const {
    return In->file(File).IsShared ? File : Ranks.lookup(File);
  }
  /// All that are loaded, by rank. This takes time for each shared object.
  std::vector<FileId> loadedFiles() const;
  /// The SHF_GNU_RETAIN sections of the loaded files.
  ArrayRef<SectionId> retained() const { return Retained; }
  /// True for a section of a COMDAT group that another file has supplied.
  bool isDiscarded(SectionId Id) const;
  /// Its own, or for a common symbol the strictest that any file asks for.
  uint32_t alignmentOf(SectionId Id) const;

  /// The image's entry symbol, or empty for a set of codelets. The built-in
  /// `_start` sets $sp to `__supervisor_base`, calls `main` and halts.
  StringRef entryName() const { return Entry.Name; }
  Definition entry() const { return Entry.Place; }
  ArrayRef<Root> roots() const { return Roots; }
  /// The meanings that `--defsym` gives.
  auto assignments() const { return Assigned.getArrayRef(); }

  /// What to add to an error that \p Name is not defined.
  StringRef adviseOn(StringRef Name) const {
    return In->adviseOn(Name, !IsPastErrorLimit);
  }

private:
  class TileResolver;
  explicit Resolution(const Inputs &In) : In(&In) {}

  /// Adds a file's groups and definitions.
  void load(FileId Id, Diagnostics &Diags);
  void define(SymbolRef New, Diagnostics &Diags);

  SymbolRef chosen(NameId Name) const;
  Definition lookUp(NameId Name) const;
  Definition supplied(StringRef Name) const;
  uint32_t commonAlignment(NameId Name) const;

  const Inputs *In;
  const Resolution *Shared = nullptr;
  bool SimulationOnly = false, IsPastErrorLimit = false;

  llvm::SmallDenseSet<FileId> Loaded;
  llvm::SmallDenseMap<FileId, uint32_t> Ranks;
  llvm::DenseMap<NameId, SymbolRef> Chosen; ///< For contested names.
  llvm::DenseMap<NameId, uint32_t> CommonAlignments;
  llvm::DenseSet<llvm::CachedHashStringRef> Signatures;
  llvm::DenseSet<SectionId> DiscardedGroups;
  std::vector<SectionId> Retained;
  std::vector<NameId> Wanted; ///< Needed, and yet to be sought in archives.

  llvm::MapVector<StringRef, Definition> Assigned;
  llvm::DenseMap<NameId, Definition> AssignedIds;
  Root Entry;
  std::vector<Root> Roots;
};

} // namespace tessera

#endif
