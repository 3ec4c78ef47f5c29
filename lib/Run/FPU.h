//===- FPU.h - Number formats, rounding and exception flags ---------------===//
//
// An FPU lives for one instruction. It turns bits into host numbers and back,
// by the tile's rules, and gathers the flags that this raises:
//
//  - f32 denormals are zeros, on the way in and out. f16 and f8 keep theirs.
//  - Every NaN result is the same quiet NaN.
//  - f16 arithmetic has no infinity. One going in is a signalling NaN, and an
//    overflow saturates or, with NANOO, is a NaN.
//
// An element's type stands for its format: uint32_t is f32, uint16_t is f16.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_RUN_FPU_H
#define TESSERA_RUN_FPU_H

#include "Machine.h"
#include <cmath>
#include <fp16.h>

namespace tessera::run {

using F32 = uint32_t;
using F16 = uint16_t;
using F8 = uint8_t;

namespace fp {
/// The flags of $FP_STS. In $FP_CTL they enable traps; in $FP_CLR they clear.
inline constexpr uint32_t Invalid = 1, DivideByZero = 2, Overflow = 4;
inline constexpr uint32_t ZeroAccumulators = 8; ///< $FP_CLR.ZAACC
inline constexpr uint32_t Stochastic = 1 << 19; ///< $FP_CTL.ESR
inline constexpr uint32_t NaNOnOverflow = 1 << 20;
inline constexpr uint32_t ControlBits = 7 | Stochastic | NaNOnOverflow;
/// The bits of $FP_NFMT. Each is set for f8 1.4.3, and clear for 1.5.2.
inline constexpr uint32_t WeightFormat = 1, OperandFormat = 2;
inline constexpr uint32_t ScaleBits = 0x3f;

template <typename T> constexpr T Sign = T(1) << (8 * sizeof(T) - 1);
template <typename T>
constexpr T Infinity = sizeof(T) == 2 ? 0x7c00 : 0x7f800000;
template <typename T>
constexpr T QuietBit = sizeof(T) == 2 ? 0x0200 : 0x00400000;
template <typename T> constexpr T NaN = sizeof(T) == 2 ? 0x7ece : 0x7fd9c07e;
/// The only f8 code that is not a number. There is no infinity or -0.
inline constexpr F8 ErrorCode = 0x80;

template <typename T> T magnitude(T Bits) { return Bits & T(~Sign<T>); }
template <typename T> bool isNaN(T Bits) {
  return int32_t(magnitude(Bits)) > int32_t(Infinity<T>);
}
template <typename T> bool isSignalling(T Bits) {
  return isNaN(Bits) && !(Bits & QuietBit<T>);
}
/// True for a half that arithmetic refuses: infinite, or signalling.
inline bool isInvalidOperand(F16 Bits) { return (Bits & 0x7e00) == 0x7c00; }

inline F32 flush(F32 Bits) {
  return Bits & Infinity<F32> ? Bits : Bits & Sign<F32>;
}
inline F16 flush(F16 Bits) { return Bits; }

inline float value(F32 Bits) { return std::bit_cast<float>(flush(Bits)); }
inline float value(F16 Bits) { return fp16_ieee_to_fp32_value(Bits); }
/// The value of a half as an operand of arithmetic.
inline float finiteValue(F16 Bits) {
  return magnitude(Bits) < Infinity<F16> ? value(Bits) : NAN;
}
using QuarterValues = std::array<float, 256>; ///< By code.
const QuarterValues &quarterValues(bool Is143);

inline double powerOf2(int Exponent) {
  return std::bit_cast<double>(uint64_t(Exponent + 1023) << 52);
}

/// The bits of a result that is already rounded to f32.
inline F32 bits(float X) {
  const auto Bits = std::bit_cast<F32>(X);
  return isNaN(Bits) ? NaN<F32> : flush(Bits);
}

/// What an accumulator does with a new term. It raises no flag.
inline F32 accumulate(F32 Sum, float Term) {
  return bits(value(Sum) + value(std::bit_cast<F32>(Term)));
}
} // namespace fp

class FPU {
public:
  FPU(Thread &T, Op &O) : T(T), O(O) {}

  void raise(uint32_t Raised) { Flags |= Raised; }

  /// An operand that is compared or copied, so may be infinite in any format.
  template <typename Format> float readRaw(Format Bits) {
    raise(fp::isSignalling(Bits) ? fp::Invalid : 0);
    return fp::value(Bits);
  }

  /// An operand of arithmetic.
  float read(F32 Bits) { return readRaw(Bits); }
  float read(F16 Bits) {
    raise(fp::isInvalidOperand(Bits) ? fp::Invalid : 0);
    return fp::finiteValue(Bits);
  }
  float read(F8 Bits) {
    raise(Bits == fp::ErrorCode ? fp::Invalid : 0);
    return quarters(fp::OperandFormat)[Bits];
  }
  template <typename Format> float read(Operand I, unsigned Lane) {
    return read(O.element<Format>(I, Lane));
  }

  /// The f8 format that \p FormatBit of $FP_NFMT selects.
  const fp::QuarterValues &quarters(uint32_t FormatBit) const {
    return fp::quarterValues(T.Modes.Formats & FormatBit);
  }

  /// Flags a \p Result that is undefined, or a pole, for these operands.
  double check(double Result, double X, double Y = 0) {
    if (std::isfinite(Result)) [[likely]]
      return Result;
    if (std::isnan(Result) && !std::isunordered(X, Y))
      raise(fp::Invalid);
    if (std::isinf(Result) && std::isfinite(X) && std::isfinite(Y))
      raise(fp::DivideByZero);
    return Result;
  }

  /// The product that goes into an accumulator: rounded, and never OFLO.
  float multiply(float X, float Y) { return float(check(double(X) * Y, X, Y)); }

  /// 2 to the power $FP_SCL, by which f8 values are multiplied.
  float scale() const {
    return fp::powerOf2(llvm::SignExtend32<6>(T.Modes.Scale));
  }

  F32 toF32(double X) {
    const auto Rounded = float(X);
    raise(std::isinf(Rounded) && !std::isinf(X) ? fp::Overflow : 0);
    return fp::bits(Rounded);
  }

  /// Rounds to nearest.
  F16 toF16(float X) {
    return std::abs(X) < 65520 ? fp16_ieee_from_fp32_value(X) : outOfRange(X);
  }
  F16 toF16(double X);

  /// These round stochastically if $FP_CTL asks for it.
  F16 roundToF16(float X, unsigned Lane) {
    return toF16(T.Modes.Control & fp::Stochastic ? dither16(X, Lane) : X);
  }
  F8 roundToF8(float X, unsigned Lane);

  /// An accumulator on its way out, which is when its overflow shows.
  template <typename Format> Format readOut(F32 Sum, unsigned Lane) {
    const float X = fp::value(Sum);
    const bool IsInfinite = std::isinf(X);
    raise(IsInfinite ? fp::Overflow : 0);
    if constexpr (std::is_same_v<Format, F32>)
      return fp::bits(X);
    raise(IsInfinite ? fp::Invalid : 0);
    return roundToF16(IsInfinite ? NAN : X, Lane);
  }

  /// Records the flags, and traps or writes \p Result.
  Op *finish(uint64_t Result = 0) {
    T.FloatStatus |= Flags;
    return Flags & T.Modes.Control ? trap() : O.finish(Result);
  }

private:
  F16 outOfRange(float X);
  /// Returns true if the result is to be a NaN, and false to saturate.
  bool overflow();
  const std::array<uint64_t, 2> &noise();
  float dither16(float X, unsigned Lane);
  [[gnu::cold]] Op *trap();

  Thread &T;
  Op &O;
  uint32_t Flags = 0;
  std::optional<std::array<uint64_t, 2>> Noise;
};

/// The operand whose \p Count elements are Element(0), Element(1) and so on.
[[gnu::flatten]] uint64_t vector(unsigned Count, auto Element) {
  uint64_t Result = 0;
  for (unsigned I = 0; I < Count; ++I)
    Result |= asElement(Element(I), I);
  return Result;
}

} // namespace tessera::run

#endif
