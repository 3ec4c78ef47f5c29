//===- LiveSet.h - The sections that one tile keeps -----------------------===//

#ifndef TESSERA_LINK_LIVESET_H
#define TESSERA_LINK_LIVESET_H

#include "tessera/Link/Resolution.h"
#include "llvm/ADT/SetVector.h"

namespace tessera {

/// Why a section is kept.
struct LiveReason {
  SectionId From = NoId; ///< The section that leads to it; NoId for a root.
  uint32_t Offset = 0;   ///< Where From refers to it.
  StringRef Symbol;      ///< By what name, if any.
  StringRef Why;         ///< For a root, what makes it one.
  SectionId Root = NoId; ///< Where its chain begins.
};

/// Holds only sections that take up memory; stack records and debug sections
/// are never in it.
class LiveSet {
public:
  /// Keeps what the roots reach, or everything if not \p CollectGarbage, and
  /// reports the undefined symbols that this refers to.
  static LiveSet mark(const Inputs &In, const Resolution &Symbols,
                      bool CollectGarbage, Diagnostics &Diags);

  /// In the order of the tile's command line.
  ArrayRef<SectionId> sections() const { return Sections; }

  bool contains(SectionId Id) const { return indexOf(Id) != NoId; }
  /// The place of \p Id in sections(), or NoId.
  uint32_t indexOf(SectionId Id) const {
    return Id == NoId ? NoId : Indices.lookup_or(Id, NoId);
  }

  /// The files that the image takes anything from, in the same order.
  ArrayRef<FileId> files() const { return Files; }
  /// The global names in use that stand for no place in a section.
  ArrayRef<StringRef> constants() const { return Constants.getArrayRef(); }

  const LiveReason &reasonFor(SectionId Id) const {
    return Reasons[indexOf(Id)];
  }
  /// `'main' (the entry) -> 'sum' -> 'table'`, ending at \p Id.
  std::string chainTo(const Inputs &In, SectionId Id) const;

private:
  class Marker;

  std::vector<SectionId> Sections;
  std::vector<LiveReason> Reasons;
  llvm::DenseMap<SectionId, uint32_t> Indices;
  std::vector<FileId> Files;
  llvm::SetVector<StringRef> Constants;
};

} // namespace tessera

#endif
