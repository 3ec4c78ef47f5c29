//===- LineTable.h - From code back to source lines -----------------------===//
//
// Reads the line tables of DWARF 2 to 4. LLVM's reader cannot apply tile
// relocations.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_OBJECT_LINETABLE_H
#define TESSERA_OBJECT_LINETABLE_H

#include "tessera/Object/ObjectFile.h"

namespace tessera {

struct SourceLine {
  StringRef File; ///< As the assembler or compiler was given it.
  unsigned Line;
  unsigned Column; ///< 0 if unknown.

  bool operator==(const SourceLine &) const = default;
};

class LineTable {
public:
  /// Lines only ever explain something else, so a table that is malformed, or
  /// of a later DWARF, gives no lines and no error.
  explicit LineTable(const ObjectFile &Object);

  /// The line of a place in an object.
  std::optional<SourceLine> find(uint32_t SectionIndex, uint32_t Offset) const;
  /// The line of an address in an image.
  std::optional<SourceLine> find(uint32_t Address) const {
    return find(0, Address);
  }

  bool empty() const { return Rows.empty(); }

private:
  class Reader;

  /// The bytes from Begin up to End come from one line.
  struct Row {
    uint32_t SectionIndex, Begin, End;
    uint32_t File, Line, Column;
  };

  std::vector<Row> Rows;
  std::vector<std::string> Files;
};

} // namespace tessera

#endif
