//===- Relocations.h - The one table of relocations -----------------------===//
//
// The assembler and the linker patch through this table, and the other tools
// name and decode through it. All relocations are absolute.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ABI_RELOCATIONS_H
#define TESSERA_ABI_RELOCATIONS_H

#include "tessera/ABI/Arch.h"

namespace tessera {

enum class Reloc : uint8_t {
  None = 0,
  Abs8 = 1,
  Abs16 = 2,
  Abs20 = 3,
  Abs32 = 4,
  Abs64 = 5,
  Relative16S2 = 6,
  Abs18S2 = 7,
  Abs19S2 = 8,
  Run = 9,
  Abs16S3 = 14,
  Abs16S4 = 15,
  Abs16S5 = 16,
  Abs21 = 17,
  // Ours. They appear only where the vendor's assembler refuses the source.
  Low20 = 128,
  High12 = 129,
  MatrixFlags = 130,
};

/// What a value is measured from.
enum class Origin : uint8_t { Zero, TileMemory };

/// What becomes of the bits of a value that lie outside the field.
enum class Fit : uint8_t {
  Unsigned, ///< There must be none.
  Word,     ///< The value is 32 bits, written signed or unsigned.
  Slice,    ///< Likewise, and the field takes just its own part of them.
  Any,
};

struct RelocInfo {
  Reloc Type;
  llvm::StringLiteral Name;
  uint8_t Bytes;
  uint64_t Field; ///< The value's bits fill these, from the lowest up.
  uint8_t Shift;  ///< The value is stored divided by 2 to this power.
  Origin From = Origin::Zero;
  Fit Check = Fit::Unsigned;
  llvm::StringLiteral Variant = ""; ///< How a source asks for this type.
};

// clang-format off
inline constexpr RelocInfo Relocs[] = {
    {Reloc::None,         "R_COLOSSUS_NONE",           0, 0,          0, Origin::Zero, Fit::Any},
    {Reloc::Abs8,         "R_COLOSSUS_8",              1, 0x000000ff, 0},
    {Reloc::Abs16,        "R_COLOSSUS_16",             2, 0x0000ffff, 0},
    {Reloc::Abs20,        "R_COLOSSUS_20",             4, 0x000fffff, 0},
    {Reloc::Abs32,        "R_COLOSSUS_32",             4, 0xffffffff, 0, Origin::Zero, Fit::Word},
    {Reloc::Abs64,        "R_COLOSSUS_64",             8, ~0ULL,      0, Origin::Zero, Fit::Any},
    {Reloc::Relative16S2, "R_COLOSSUS_RELATIVE_16_S2", 2, 0x0000ffff, 2, Origin::TileMemory, Fit::Unsigned, "@relative@16@s2"},
    {Reloc::Abs18S2,      "R_COLOSSUS_18_S2",          4, 0x0003ffff, 2, Origin::Zero, Fit::Unsigned, "@abs18@s2"},
    {Reloc::Abs19S2,      "R_COLOSSUS_19_S2",          4, 0x0007ffff, 2, Origin::Zero, Fit::Unsigned, "@abs19@s2"},
    {Reloc::Run,          "R_COLOSSUS_RUN",            4, 0x000f0fff, 2, Origin::TileMemory},
    {Reloc::Abs16S3,      "R_COLOSSUS_16_S3",          2, 0x0000ffff, 3},
    {Reloc::Abs16S4,      "R_COLOSSUS_16_S4",          2, 0x0000ffff, 4},
    {Reloc::Abs16S5,      "R_COLOSSUS_16_S5",          2, 0x0000ffff, 5},
    {Reloc::Abs21,        "R_COLOSSUS_21",             4, 0x001fffff, 0, Origin::Zero, Fit::Unsigned, "@abs@21"},
    {Reloc::Low20,        "R_TESSERA_LOW_20",          4, 0x000fffff, 0, Origin::Zero, Fit::Slice},
    {Reloc::High12,       "R_TESSERA_HIGH_12",         4, 0x00000fff, 20, Origin::Zero, Fit::Slice},
    {Reloc::MatrixFlags,  "R_TESSERA_MATRIX_FLAGS",    4, 0x0000003f, 0},
};
// clang-format on

/// Returns null for a number that is no relocation.
const RelocInfo *findReloc(uint32_t Type);
inline const RelocInfo &relocInfo(Reloc Type) {
  return *findReloc(uint32_t(Type));
}

/// The values that a relocation can hold, both ends included.
struct RelocRange {
  int64_t Min, Max;
};
RelocRange relocRange(const RelocInfo &R, Arch Target);

/// Stores \p Value, a symbol plus an addend, into the R.Bytes bytes at \p
/// Place. Range and alignment follow from the row; the error gives both.
Error applyReloc(const RelocInfo &R, Arch Target, uint8_t *Place,
                 int64_t Value);

/// The value that the field at \p Place stands for.
int64_t readReloc(const RelocInfo &R, Arch Target, const uint8_t *Place);

} // namespace tessera

#endif
