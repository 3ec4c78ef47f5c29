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

/// Four lanes, which the host works on at once.
using Floats [[gnu::vector_size(16)]] = float;
using Words [[gnu::vector_size(16)]] = int32_t;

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
/// The least magnitude that rounds past the greatest half.
inline constexpr float HalfOverflow = 65520;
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
inline Words flush(Words Bits) {
  return Bits & ~(((Bits & int32_t(Infinity<F32>)) == 0) & INT32_MAX);
}

inline float value(F32 Bits) { return std::bit_cast<float>(flush(Bits)); }
inline float value(F16 Bits) { return fp16_ieee_to_fp32_value(Bits); }

/// The value of each half as an operand of arithmetic: finite, or NaN<F32>.
inline const std::array<float, 0x10000> &halfOperands() {
  static const struct Table : std::array<float, 0x10000> {
    Table() {
      for (auto [Code, X] : llvm::enumerate(*this))
        X = magnitude(F16(Code)) < Infinity<F16>
                ? value(F16(Code))
                : std::bit_cast<float>(NaN<F32>);
    }
  } Values;
  return Values;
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
/// The same for four, whose terms are no denormals.
inline Words accumulate(Words Sums, Floats Terms) {
  const Words Bits = flush(Words(Floats(flush(Sums)) + Terms));
  return (Bits & INT32_MAX) > int32_t(Infinity<F32>) ? int32_t(NaN<F32>) : Bits;
}

/// Rounds four numbers that are in range to halves. Adding a large power of two
/// leaves each, in units of its last place, in the low bits of the sum.
inline uint64_t nearestHalves(Floats Values) {
  using Halves [[gnu::vector_size(8)]] = F16;
  constexpr int32_t LeastNormal = std::bit_cast<int32_t>(0x1p-14F);
  const Words Size = Words(Values) & INT32_MAX;
  const Words Power =
      Size > LeastNormal ? Size & int32_t(Infinity<F32>) : LeastNormal;
  const Words Places = Words(Floats(Size) + Floats(Power) * 0x1p13F) & 0xfff;
  const Words Signs = Words(Values) >> 16 & Sign<F16>;
  return std::bit_cast<uint64_t>(__builtin_convertvector(
      Signs | (((Power - LeastNormal) >> 13) + Places), Halves));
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
    return fp::halfOperands()[Bits];
  }
  float read(F8 Bits) {
    raise(Bits == fp::ErrorCode ? fp::Invalid : 0);
    return quarters(fp::OperandFormat)[Bits];
  }
  template <typename Format> float read(Operand I, unsigned Lane) {
    return read(O.element<Format>(I, Lane));
  }

  /// The first \p Count halves of operand \p I, which is 2 or 4, and then
  /// zeros.
  Floats readHalves(Operand I, unsigned Count) {
    constexpr uint64_t Each = 0x0001000100010001;
    uint64_t Bits = Count == 4 ? O.pair(I) : O.in(I);
    if (I == B && O.Spread != Broadcast::None)
      Bits = O.element<F16>(B, 0) * Each >> 16 * (4 - Count);
    // Only an exponent of all ones, with no quiet bit, carries into the sign.
    const uint64_t Tops = (Bits ^ fp::QuietBit<F16> * Each) & 0x7e00 * Each;
    raise((Tops + 0x200 * Each) & fp::Sign<F16> * Each ? fp::Invalid : 0);
    const auto &Values = fp::halfOperands();
    return Floats{Values[F16(Bits)], Values[F16(Bits >> 16)],
                  Values[F16(Bits >> 32)], Values[Bits >> 48]};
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
    return std::abs(X) < fp::HalfOverflow ? fp16_ieee_from_fp32_value(X)
                                          : outOfRange(X);
  }
  F16 toF16(double X);

  /// These round stochastically if $FP_CTL asks for it.
  F16 roundToF16(float X, unsigned Lane) {
    return toF16(T.Modes.Control & fp::Stochastic ? dither16(X, Lane) : X);
  }
  F8 roundToF8(float X, unsigned Lane);
  uint64_t roundToHalves(Floats Values) {
    return isPlain(Values) ? fp::nearestHalves(Values)
                           : roundEachToHalf(Values);
  }

  /// Accumulators on their way out, which is when their overflow shows: two as
  /// f32, or four as f16.
  template <typename Format> uint64_t readOut(Words Sums) {
    if constexpr (std::is_same_v<Format, F32>) {
      const auto Single = [&](unsigned I) {
        raise(std::isinf(Floats(Sums)[I]) ? fp::Overflow : 0);
        return asElement(fp::bits(Floats(Sums)[I]), I);
      };
      return Single(0) | Single(1);
    }
    return isPlain(Floats(Sums)) ? fp::nearestHalves(Floats(Sums))
                                 : readOutEachHalf(Floats(Sums));
  }

  /// Records the flags, and traps or writes \p Result.
  Op *finish(uint64_t Result = 0) {
    T.FloatStatus |= Flags;
    return Flags & T.Modes.Control ? trap() : O.finish(Result);
  }

private:
  /// Whether \p Values round to nearest, and none overflows f16 or is a NaN.
  bool isPlain(Floats Values) const {
    const auto [Low, High] = std::bit_cast<std::array<uint64_t, 2>>(
        (Words(Values) & INT32_MAX) >=
        std::bit_cast<int32_t>(fp::HalfOverflow));
    return !(Low | High | (T.Modes.Control & fp::Stochastic));
  }
  uint64_t roundEachToHalf(Floats Values);
  uint64_t readOutEachHalf(Floats Sums);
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
