//===- Convert.cpp - Conversions between number formats -------------------===//

#include "FPU.h"

using namespace tessera;
using namespace tessera::run;

namespace {

Op *widenHalves(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    return fp::bits(U.readRaw(O.element<F16>(B, I)));
  }));
}

/// An infinity is invalid here. A single result fills both halves.
Op *narrowToHalves(Thread &T, Op &O) {
  FPU U(T, O);
  const uint64_t Halves = vector(O.Lanes, [&](unsigned I) {
    const float X = U.read<F32>(B, I);
    U.raise(std::isinf(X) ? fp::Invalid : 0);
    return U.roundToF16(std::isinf(X) ? NAN : X, I);
  });
  return U.finish(O.Lanes == 1 ? Halves * 0x10001 : Halves);
}

/// Both directions multiply by the scale.
Op *widenQuarters(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    return U.toF16(U.read<F8>(B, I) * U.scale());
  }));
}

/// Two results are repeated to fill the register.
Op *narrowToQuarters(Thread &T, Op &O) {
  FPU U(T, O);
  const uint64_t Quarters = vector(O.Lanes, [&](unsigned I) {
    return U.roundToF8(U.read<F16>(B, I) * U.scale(), I);
  });
  return U.finish(O.Lanes == 2 ? Quarters * 0x10001 : Quarters);
}

template <typename Int> Op *fromInteger(Thread &, Op &O) {
  return O.finish(fp::bits(float(Int(O.in(B)))));
}

/// What is out of range gives the type's least value.
template <typename Int> Op *toInteger(Thread &T, Op &O) {
  using Limits = std::numeric_limits<Int>;
  FPU U(T, O);
  const double X = std::nearbyint(double(U.read<F32>(B, 0)));
  const bool Fits = X >= Limits::min() && X <= Limits::max();
  U.raise(Fits ? 0 : fp::Invalid);
  return U.finish(uint32_t(Fits ? Int(X) : Limits::min()));
}

float roundToIntegral(float X, unsigned Mode) {
  enum { Up = 1, Down, TowardsZero, TiesAway };
  switch (Mode) {
  case Up:
    return std::ceil(X);
  case Down:
    return std::floor(X);
  case TowardsZero:
    return std::trunc(X);
  case TiesAway:
    return std::round(X);
  default:
    return std::nearbyint(X);
  }
}

Op *toIntegral(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(fp::bits(roundToIntegral(U.read<F32>(B, 0), O.in(D) & 7)));
}

/// Spreads the unsigned integers evenly over -1/2 to 1/2, avoiding 0.
template <typename Format> Op *symmetricUniform(Thread &, Op &O) {
  constexpr double Count = std::numeric_limits<Format>::max() + 1.0;
  return O.finish(vector(O.Lanes, [&](unsigned I) {
    const auto X = float((O.element<Format>(B, I) + 0.5) / Count - 0.5);
    if constexpr (std::is_same_v<Format, F16>)
      return fp16_ieee_from_fp32_value(X);
    else
      return fp::bits(X);
  }));
}

constexpr Semantics Table[] = {
    {"f16tof32", widenHalves},
    {"f32tof16", narrowToHalves},
    {"f8tof16", widenQuarters},
    {"f16tof8", narrowToQuarters},
    {"f32fromi32", fromInteger<int32_t>},
    {"f32fromui32", fromInteger<uint32_t>},
    {"f32toi32", toInteger<int32_t>},
    {"f32toui32", toInteger<uint32_t>},
    {"f32int", toIntegral},
    {"f16sufromui", symmetricUniform<F16>},
    {"f32sufromui", symmetricUniform<F32>},
};

} // namespace

ArrayRef<Semantics> run::conversionSemantics() { return Table; }
