//===- LiveSet.h - The sections that one tile keeps -----------------------===//

#ifndef TESSERA_LINK_LIVESET_H
#define TESSERA_LINK_LIVESET_H

#include "tessera/Link/Resolution.h"

namespace tessera {

/// Holds only sections that take up memory; stack records and debug sections
/// are never in it.
class LiveSet {
public:
  /// In the order of the tile's command line.
  ArrayRef<SectionId> sections() const { return Sections; }

  bool contains(SectionId Id) const { return Indices.contains(Id); }
  /// The place of \p Id in sections(), or NoId.
  uint32_t indexOf(SectionId Id) const { return Indices.lookup_or(Id, NoId); }

private:
  std::vector<SectionId> Sections;
  llvm::DenseMap<SectionId, uint32_t> Indices;
};

} // namespace tessera

#endif
