//===- Listing.h - What the listings share --------------------------------===//

#ifndef TESSERA_LIB_DUMP_LISTING_H
#define TESSERA_LIB_DUMP_LISTING_H

#include "tessera/ABI/ELF.h"
#include "tessera/Object/ObjectFile.h"
#include "tessera/Target/Instruction.h"
#include "llvm/ADT/StringExtras.h"

namespace tessera::listing {

/// A symbol's place in its section.
struct Label {
  uint32_t Offset;
  const Symbol *Sym;
};

/// A stretch of a section that holds one kind of thing.
struct Region {
  uint32_t Begin, End;
  std::optional<Mapping> Holds; ///< Empty for code with no mapping symbol.
};

/// The symbols of a file, by section and place.
class SymbolIndex {
public:
  explicit SymbolIndex(const ObjectFile &Object);

  /// By offset, and the best name for a place last. Section symbols and mapping
  /// symbols are left out.
  ArrayRef<Label> labels(uint32_t SectionIndex) const {
    return Labels[SectionIndex];
  }
  /// The best of the nearest labels at or before \p Offset, or null.
  const Label *labelBefore(uint32_t SectionIndex, uint32_t Offset) const;

  /// Covers the section's data, in order.
  SmallVector<Region, 4> regions(uint32_t SectionIndex) const;

  /// Names the place that \p R refers to, as `label` or `label+0x8`.
  void printTarget(const Relocation &R, raw_ostream &OS) const;
  void printPlace(uint32_t SectionIndex, uint32_t Offset,
                  raw_ostream &OS) const;

private:
  const ObjectFile &Object;
  std::vector<std::vector<Label>> Labels, Marks;
};

/// A lone instruction or a bundle.
struct IssueGroup {
  std::optional<Instruction> First, Second;

  explicit operator bool() const { return First.has_value(); }
};

/// Decodes the start of \p Bytes. A bundle fails if either word does.
IssueGroup decodeGroup(const Decoder &D, ArrayRef<uint8_t> Bytes);

/// The context of a form that has only one.
std::optional<Context> onlyContext(const Form &F);

/// False for the tables that an assembler builds by itself.
bool holdsContents(const Section &S);

/// `.hidden` and the like, for a symbol whose visibility is not the default.
inline StringRef visibilityDirective(const Symbol &S) {
  static constexpr StringRef Names[] = {"", ".internal", ".hidden",
                                        ".protected"};
  return Names[S.Visibility & 3];
}

/// A longer name overflows its column, rather than widening every row.
inline constexpr size_t WidestColumn = 200;

/// Writes digits that stop before \p End, and returns the first of them.
/// llvm::format_hex would take a third of the time of a disassembly.
inline char *putHex(char *End, uint32_t Value) {
  do
    *--End = llvm::hexdigit(Value & 15, /*LowerCase=*/true);
  while (Value >>= 4);
  return End;
}
/// Prints at least \p Width digits, which is at most 8, with no prefix.
void printHex(raw_ostream &OS, uint32_t Value, unsigned Width = 1);
/// Prints `+0x8`, `-0x8`, or nothing for 0.
void printAddend(raw_ostream &OS, int64_t Addend);
/// Prints the symbol and the addend of \p R, as they are stored.
void printValue(raw_ostream &OS, const ObjectFile &Object, const Relocation &R);

} // namespace tessera::listing

#endif
