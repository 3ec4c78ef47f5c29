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

static APFloat nearest(const fltSemantics &Format, double X) {
  APFloat Value(X);
  bool IsInexact = false;
  Value.convert(Format, APFloat::rmNearestTiesToEven, &IsInexact);
  return Value;
}

float fp::quarterValue(F8 Bits, bool Is143) {
  static const auto Values = [] {
    std::array<float, 512> All;
    for (auto [I, Value] : enumerate(All))
      Value = APFloat(quarter(I / 256), APInt(8, I % 256)).convertToFloat();
    return All;
  }();
  return Values[Is143 * 256 + Bits];
}

/// Adds noise below the last place that \p Format has, and rounds towards zero.
/// The noise has \p Width bits below the leading one of a normal number.
static float dither(float X, const fltSemantics &Format, int Width,
                    uint32_t Noise) {
  if (!std::isfinite(X) || X == 0)
    return X;
  const int Fraction = APFloat::semanticsPrecision(Format) - 1;
  const int Exponent = std::ilogb(X);
  const int Normal = std::max(Exponent, APFloat::semanticsMinExponent(Format));
  if (Exponent < Normal - Fraction - 1)
    return std::copysign(0.0F, X);
  const int Bits = Width - Fraction + Normal - Exponent;
  const double Places = std::ldexp(std::abs(double(X)), Fraction - Normal) +
                        std::ldexp(Noise % (1U << Bits), -Bits);
  const double Rounded = std::ldexp(std::floor(Places), Normal - Fraction);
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
  // Going by way of f32 would round twice.
  const APFloat Half = nearest(APFloat::IEEEhalf(), X);
  if (Half.isFinite())
    return Half.bitcastToAPInt().getZExtValue();
  return outOfRange(std::isfinite(X) ? std::copysign(65536, X) : X);
}

F8 FPU::roundToF8(float X, unsigned Lane) {
  const fltSemantics &Format = quarter(T.Modes.Formats & fp::OperandFormat);
  if (T.Modes.Control & fp::Stochastic) {
    const auto &[R0, R1] = noise();
    X = dither(X, Format, 10,
               uint8_t(R0 >> 8 * Lane) | (R1 >> 8 * Lane & 7) << 8);
  }
  if (std::isnan(X))
    return fp::ErrorCode;
  const APFloat Quarter = nearest(Format, X);
  if (Quarter.isFinite())
    return Quarter.bitcastToAPInt().getZExtValue();
  return overflow() ? fp::ErrorCode : X < 0 ? 0xff : 0x7f;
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
