//===- Defs.h - Constants for assembly, from a C or C++ header ------------===//
//
// clang lays the header's types out under the tile's ABI, and their offsets,
// sizes and values become `#define`s.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_DEFS_DEFS_H
#define TESSERA_DEFS_DEFS_H

#include "tessera/Preprocess/Preprocess.h"

namespace tessera::defs {

/// A type to describe, in the header's language, and the prefix of its names.
struct NamedType {
  std::string Spelling;
  std::string Prefix; ///< Empty for the type's own name.

  /// Splits `ns::Meta<short>::Entry=MetaEntry`; the prefix is optional.
  static Expected<NamedType> parse(StringRef Text);
};

/// Public sources give these types both 4 and 8 bytes of alignment. 0 is open.
struct DisputedAlignments {
  unsigned Double = 0;
  unsigned LongLong = 0;

  bool operator==(const DisputedAlignments &) const = default;
};

struct Options {
  Arch Target = DefaultArch;
  bool IsC = false;
  /// For the header, and for a hand-kept copy of its constants too.
  std::vector<std::string> IncludeDirs;
  std::vector<Predefinition> Predefinitions;
  /// For the header alone: `-include`, `-std=` and the like, as clang takes
  /// them.
  std::vector<std::string> CompilerArgs;
  /// Empty for every type and constant that the header itself defines.
  std::vector<NamedType> Types;
  DisputedAlignments Alignments;
};

struct Constant {
  enum KindType : uint8_t { Offset, Size, Alignment, Shift, Width, Value };

  std::string Name;
  KindType Kind;
  bool IsNegative;
  /// Two's complement. Empty for an alignment that is disputed.
  std::optional<uint64_t> Bits;

  /// The value as an operand or a macro argument: `12`, `(-3)`.
  std::string text() const;

  bool operator==(const Constant &) const = default;
};

/// The constants of one type, or of a declaration outside any.
struct Group {
  std::string Title; ///< The qualified C++ name.
  SourcePos Where;
  std::vector<Constant> Constants;
};

struct Definitions {
  std::vector<Group> Groups;
  /// The user's files that were read, the header first.
  std::vector<std::string> Files;
};

/// Reads \p Header. clang's own messages go to \p CompilerLog, as it shows
/// them. Call llvm::CrashRecoveryContext::Enable first.
std::optional<Definitions> readDefinitions(StringRef Header,
                                           const Options &Opts,
                                           raw_ostream &CompilerLog,
                                           Diagnostics &Diags);

void printDefinitions(const Definitions &Defs, raw_ostream &OS);

struct Agreement {
  size_t Shared; ///< How many constants both sides have.
  /// The files that were read, the copy first.
  std::vector<std::string> Files;
};

/// Compares the constants that the assembly header \p Copy shares with \p
/// Truth. A difference is an error, as is sharing none.
std::optional<Agreement> checkDefinitions(const Definitions &Truth,
                                          StringRef Copy, const Options &Opts,
                                          Diagnostics &Diags);

} // namespace tessera::defs

#endif
