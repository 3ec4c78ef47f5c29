//===- FPU.cpp - Number formats, rounding and exception flags -------------===//

#include "FPU.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

/// LLVM's FNUZ formats are the tile's: biases 16 and 8, and one NaN at 0x80.
static const fltSemantics &quarter(bool Is143) {
  return Is143 ? APFloat::Float8E4M3FNUZ() : APFloat::Float8E5M2FNUZ();
}

const fp::QuarterValues &fp::quarterValues(bool Is143) {
  static const auto Tables = [] {
    std::array<QuarterValues, 2> Both;
    for (auto [Format, Table] : enumerate(Both))
      for (auto [Code, Value] : enumerate(Table))
        Value = APFloat(quarter(Format), APInt(8, Code)).convertToFloat();
    return Both;
  }();
  return Tables[Is143];
}

/// Adds noise below the last place that \p Format has, and rounds towards zero.
/// The noise has \p Width bits below the leading one of a normal number.
static float dither(float X, const fltSemantics &Format, int Width,
                    uint32_t Noise) {
  if (!std::isfinite(X))
    return X;
  const int Fraction = APFloat::semanticsPrecision(Format) - 1;
  const int Exponent = (fp::magnitude(bit_cast<F32>(X)) >> 23) - 127;
  const int Normal = std::max(Exponent, APFloat::semanticsMinExponent(Format));
  if (Exponent < Normal - Fraction - 1)
    return std::copysign(0.0F, X);
  const int Bits = Width - Fraction + Normal - Exponent;
  const double Places = std::abs(X) * fp::powerOf2(Fraction - Normal) +
                        Noise % (1U << Bits) * fp::powerOf2(-Bits);
  const double Rounded = uint32_t(Places) * fp::powerOf2(Normal - Fraction);
  const double Limit = 2 << APFloat::semanticsMaxExponent(Format);
  return std::copysign(std::min(Rounded, Limit), X);
}

const std::array<uint64_t, 2> &FPU::noise() {
  if (!Noise)
    Noise = T.Generator.draw();
  return *Noise;
}

float FPU::dither16(float X, unsigned Lane) {
  const auto &[R0, R1] = noise();
  return dither(X, APFloat::IEEEhalf(), 23,
                uint16_t(R0 >> 16 * Lane) | uint8_t(R1 >> 8 * Lane) << 16);
}

uint64_t FPU::roundEachToHalf(Floats Values) {
  return vector(4, [&](unsigned I) { return roundToF16(Values[I], I); });
}

uint64_t FPU::readOutEachHalf(Floats Sums) {
  return vector(4, [&](unsigned I) {
    const bool IsInfinite = std::isinf(Sums[I]);
    raise(IsInfinite ? fp::Overflow | fp::Invalid : 0);
    return roundToF16(IsInfinite ? NAN : Sums[I], I);
  });
}

bool FPU::overflow() {
  const bool GivesNaN = T.Modes.Control & fp::NaNOnOverflow;
  raise(fp::Overflow | (GivesNaN ? fp::Invalid : 0));
  return GivesNaN;
}

/// The one infinity that gets here is the logarithm of zero, which is no OFLO.
F16 FPU::outOfRange(float X) {
  if (std::isnan(X) ||
      (std::isinf(X) ? T.Modes.Control & fp::NaNOnOverflow : overflow()))
    return fp::NaN<F16>;
  return (X < 0 ? fp::Sign<F16> : 0) | (fp::Infinity<F16> - 1);
}

F16 FPU::toF16(double X) {
  if (!std::isfinite(X))
    return outOfRange(X);
  // Rounding to odd on the way through f32 keeps the second rounding right.
  constexpr uint64_t Dropped = (1 << 29) - 1;
  const auto Bits = bit_cast<uint64_t>(std::clamp(X, -65536.0, 65536.0));
  const uint64_t Odd = (Bits | ((Bits & Dropped) + Dropped)) & ~Dropped;
  return toF16(float(bit_cast<double>(Odd)));
}

F8 FPU::roundToF8(float X, unsigned Lane) {
  const bool Is143 = T.Modes.Formats & fp::OperandFormat;
  if (T.Modes.Control & fp::Stochastic) {
    const auto &[R0, R1] = noise();
    X = dither(X, quarter(Is143), 10,
               uint8_t(R0 >> 8 * Lane) | (R1 >> 8 * Lane & 7) << 8);
  }
  if (std::isnan(X))
    return fp::ErrorCode;
  // The positive codes are in order of value, and a tie goes to the even one.
  const float *Values = fp::quarterValues(Is143).data();
  const unsigned Above =
      std::upper_bound(Values, Values + 0x7f, std::abs(X)) - Values;
  const float Steps =
      (std::abs(X) - Values[Above - 1]) / (Values[Above] - Values[Above - 1]);
  const float Code = std::nearbyint(double(Above - 1) + Steps);
  if (Code > 0x7f && overflow())
    return fp::ErrorCode;
  return Code == 0 ? 0 : F8(std::min<float>(Code, 0x7f)) | (X < 0) << 7;
}

Op *FPU::trap() {
  constexpr StringLiteral Names[] = {
      "invalid operation (INV)", "division by zero (DIV0)", "overflow (OFLO)"};
  SmallVector<StringRef> Trapped;
  for (const auto [Bit, Name] : enumerate(Names))
    if ((Flags & T.Modes.Control) >> Bit & 1)
      Trapped.push_back(Name);
  return T.fault("FP: " + join(Trapped, " and "));
}
