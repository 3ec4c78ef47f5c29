//===- Relocations.cpp - Patching and reading through the table -----------===//

#include "tessera/ABI/Relocations.h"
#include "tessera/Support/Diagnostics.h"
#include <array>
#include <bit>

using namespace tessera;

const RelocInfo *tessera::findReloc(uint32_t Type) {
  static constexpr auto ByType = [] {
    std::array<const RelocInfo *, 256> Rows{};
    for (const RelocInfo &R : Relocs)
      Rows[uint8_t(R.Type)] = &R;
    return Rows;
  }();
  return Type < ByType.size() ? ByType[Type] : nullptr;
}

static int64_t origin(const RelocInfo &R, Arch Target) {
  return R.From == Origin::TileMemory ? archInfo(Target).MemoryBase : 0;
}

/// Calls \p Visit with each run of ones in \p Field: its mask, and how far the
/// value's bits move up to reach it.
template <typename Fn> static void forEachRun(uint64_t Field, Fn Visit) {
  for (unsigned Taken = 0; Field;) {
    const uint64_t Rest = Field & (Field + (Field & -Field));
    const uint64_t Run = Field ^ Rest;
    Visit(Run, std::countr_zero(Run) - Taken);
    Taken += std::bit_width(Run) - std::countr_zero(Run);
    Field = Rest;
  }
}

static uint64_t load(const RelocInfo &R, const uint8_t *Place) {
  uint64_t Bits = 0;
  for (unsigned I = 0; I < R.Bytes; ++I)
    Bits |= uint64_t(Place[I]) << 8 * I;
  return Bits;
}

RelocRange tessera::relocRange(const RelocInfo &R, Arch Target) {
  if (R.Check == Fit::Any)
    return {INT64_MIN, INT64_MAX};
  if (R.Check != Fit::Unsigned)
    return {INT32_MIN, UINT32_MAX};
  const int64_t Largest = (int64_t(1) << std::popcount(R.Field)) - 1;
  return {origin(R, Target), origin(R, Target) + (Largest << R.Shift)};
}

Error tessera::applyReloc(const RelocInfo &R, Arch Target, uint8_t *Place,
                          int64_t Value) {
  const int64_t Scale = int64_t(1) << R.Shift;
  if (R.Check != Fit::Slice && (Value & (Scale - 1)))
    return llvm::createStringError(Twine(hex(Value)) +
                                   " is not a multiple of " + Twine(Scale) +
                                   ", as " + R.Name + " needs");
  const auto [Min, Max] = relocRange(R, Target);
  if (Value < Min || Value > Max)
    return llvm::createStringError(Twine(hex(Value)) + " is out of range for " +
                                   R.Name + ", which holds " + hex(Min) +
                                   " to " + hex(Max));

  const uint64_t Stored = (Value - origin(R, Target)) >> R.Shift;
  uint64_t Bits = load(R, Place) & ~R.Field;
  forEachRun(R.Field,
             [&](uint64_t Run, unsigned Up) { Bits |= Stored << Up & Run; });
  for (unsigned I = 0; I < R.Bytes; ++I)
    Place[I] = Bits >> 8 * I;
  return Error::success();
}

int64_t tessera::readReloc(const RelocInfo &R, Arch Target,
                           const uint8_t *Place) {
  const uint64_t Bits = load(R, Place);
  uint64_t Stored = 0;
  forEachRun(R.Field,
             [&](uint64_t Run, unsigned Up) { Stored |= (Bits & Run) >> Up; });
  return (Stored << R.Shift) + origin(R, Target);
}
