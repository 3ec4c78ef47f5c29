//===- Options.h - What a link is asked to do -----------------------------===//

#ifndef TESSERA_LINK_OPTIONS_H
#define TESSERA_LINK_OPTIONS_H

#include "tessera/Link/Stacks.h"
#include <string>
#include <vector>

namespace tessera {

/// `--defsym Name=Base+Value`, or with no Base, `--defsym Name=Value`.
struct Assignment {
  std::string Name;
  std::string Base;
  int64_t Value = 0;

  /// Takes a number, a symbol, or a symbol plus or minus a number.
  static Expected<Assignment> parse(StringRef Name, StringRef Expression);

  auto operator<=>(const Assignment &) const = default;
};

/// `--section-start Name=Address`. The name is an image's section, such as
/// `.data`, or an object's, such as `.data.weights`.
struct SectionStart {
  std::string Name;
  uint32_t Address;
};

/// What all the tiles of a link have in common.
struct LinkOptions {
  std::string Entry; ///< A symbol or an address; empty for the default.
  std::vector<std::string> Codelets;
  std::vector<std::string> Undefined;
  std::vector<Assignment> Assignments;
  std::vector<SectionStart> SectionStarts;
  std::vector<AddressRange> Reserved;
  StackOptions Stacks;
  bool CollectGarbage = false; ///< Any codelet implies it.
  bool FoldIdenticalCode = false;
  bool SimulationOnly = false;
  bool Strip = false;
  bool RawBinary = false;
};

/// What one tile adds to them.
struct TileSpec {
  std::vector<StringRef> Codelets;
  std::vector<uint32_t> Objects; ///< Indices into the per-tile inputs.
  ArrayRef<Assignment> Assignments;
  /// Set once no new error will be shown, so that none is worth explaining.
  bool IsPastErrorLimit = false;
};

} // namespace tessera

#endif
