//===- Float.cpp - Element-wise floating-point instructions ---------------===//
//
// f32 arithmetic is done in f64, and f16 in f32. Each is wide enough that
// rounding it again gives the correctly rounded result.
//
//===----------------------------------------------------------------------===//

#include "FPU.h"
#include <functional>

using namespace tessera;
using namespace tessera::run;

namespace {

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

template <typename Fn> Op *onSingles(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    const double X = U.read<F32>(B, I), Y = U.read<F32>(D, I);
    return U.toF32(U.check(Fn()(X, Y), X, Y));
  }));
}

/// Halves are finite here, so only rounding the result can raise a flag.
template <typename Fn> [[gnu::flatten]] Op *onHalves(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(U.roundToHalves(
      Fn()(U.readHalves(B, O.Lanes), U.readHalves(D, O.Lanes))));
}

struct AbsAdd {
  double operator()(double X, double Y) { return std::abs(X) + std::abs(Y); }
  Floats operator()(Floats X, Floats Y) {
    return Floats(Words(X) & INT32_MAX) + Floats(Words(Y) & INT32_MAX);
  }
};

/// Adds neighbouring halves, giving f32.
Op *sumPairs(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes / 2, [&](unsigned I) {
    return fp::bits(U.read<F16>(B, 2 * I) + U.read<F16>(B, 2 * I + 1));
  }));
}

template <typename Format, double Fn(double)> Op *elementary(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    const double X = U.read<Format>(B, I), Result = U.check(Fn(X), X);
    if constexpr (std::is_same_v<Format, F16>)
      return U.toF16(Result);
    else
      return U.toF32(Result);
  }));
}

/// Makes a huge power overflow f32 but not f64, where it would pass for a pole.
double tame(double X) { return X > 200 && std::isfinite(X) ? 200 : X; }

double powerOfE(double X) { return std::exp(tame(X)); }
double powerOf2(double X) { return std::exp2(tame(X)); }
double logBaseE(double X) { return std::log(X); }
double logBase2(double X) { return std::log2(X); }
double sigmoid(double X) { return 1 / (1 + std::exp(-X)); }
double hyperbolicTangent(double X) { return std::tanh(X); }
double root(double X) { return std::sqrt(X); }
double reciprocal(double X) { return 1 / X; }
double reciprocalRoot(double X) { return 1 / std::sqrt(X); }

//===----------------------------------------------------------------------===//
// Comparing and selecting, where even an f16 may be infinite
//===----------------------------------------------------------------------===//

template <typename Format, typename Fn> Op *compare(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    const float X = fp::value(O.element<Format>(B, I));
    const float Y = fp::value(O.element<Format>(D, I));
    if (std::isunordered(X, Y))
      U.raise(fp::Invalid);
    return Format(Fn()(X, Y) ? ~0U : 0);
  }));
}

/// A quiet NaN is passed over, and -0 is less than +0.
template <bool Greater, typename Format>
Format extreme(FPU &U, Format First, Format Second) {
  const float X = U.readRaw(First), Y = U.readRaw(Second);
  if (fp::isSignalling(First) || fp::isSignalling(Second))
    return fp::NaN<Format>;
  if (std::isunordered(X, Y))
    return fp::flush(std::isnan(Y) ? First : Second);
  const bool FirstIsGreater = X == Y ? std::signbit(Y) : X > Y;
  return fp::flush(FirstIsGreater == Greater ? First : Second);
}

template <typename Format, bool Greater> Op *select(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    return extreme<Greater>(U, O.element<Format>(B, I),
                            O.element<Format>(D, I));
  }));
}

/// The vector forms take their operands the other way round.
template <typename Format> Op *absMax(Thread &T, Op &O) {
  FPU U(T, O);
  const bool IsScalar = O.Lanes == 1;
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    return extreme<true>(U,
                         fp::magnitude(O.element<Format>(IsScalar ? B : D, I)),
                         fp::magnitude(O.element<Format>(IsScalar ? D : B, I)));
  }));
}

Op *maxOfPairs(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(vector(O.Lanes / 2, [&](unsigned I) {
    return extreme<true>(U, O.element<F16>(B, 2 * I),
                         O.element<F16>(B, 2 * I + 1));
  }));
}

template <typename Format> Op *clamp(Thread &T, Op &O) {
  FPU U(T, O);
  const auto Low = O.element<Format>(D, 0), High = O.element<Format>(D, 1);
  const bool HasNoBound = std::isunordered(U.readRaw(Low), U.readRaw(High));
  return U.finish(vector(O.Lanes, [&](unsigned I) {
    const auto X = O.element<Format>(B, I);
    if (std::isnan(U.readRaw(X)) || HasNoBound)
      return fp::NaN<Format>;
    return fp::value(X) > fp::value(High) ? fp::flush(High)
                                          : extreme<true>(U, X, Low);
  }));
}

/// Public code shows the numbers of QuietNaN and NegativeZero. The rest are
/// ours.
enum Class : uint8_t {
  SignallingNaN = 1,
  QuietNaN = 2,
  NegativeInfinity,
  NegativeNormal,
  NegativeZero = 5,
  PositiveZero,
  PositiveNormal,
  PositiveInfinity,
  NegativeDenormal,
  PositiveDenormal,
};

Class classOf(float X, float LeastNormal) {
  const bool IsNegative = std::signbit(X);
  if (std::isinf(X))
    return IsNegative ? NegativeInfinity : PositiveInfinity;
  if (X == 0)
    return IsNegative ? NegativeZero : PositiveZero;
  if (std::abs(X) < LeastNormal)
    return IsNegative ? NegativeDenormal : PositiveDenormal;
  return IsNegative ? NegativeNormal : PositiveNormal;
}

template <typename Format> Op *classify(Thread &, Op &O) {
  return O.finish(vector(O.Lanes, [&](unsigned I) {
    const auto Bits = O.element<Format>(B, I);
    if (fp::isNaN(Bits))
      return fp::isSignalling(Bits) ? SignallingNaN : QuietNaN;
    return classOf(fp::value(Bits), std::is_same_v<Format, F16> ? 0x1p-14F : 0);
  }));
}

Op *classifyQuarters(Thread &T, Op &O) {
  const bool Is143 = T.Modes.Formats & fp::OperandFormat;
  return O.finish(vector(O.Lanes, [&](unsigned I) {
    const auto Bits = O.element<F8>(B, I);
    if (Bits == fp::ErrorCode)
      return SignallingNaN;
    return classOf(fp::quarterValues(Is143)[Bits], Is143 ? 0x1p-7F : 0x1p-15F);
  }));
}

//===----------------------------------------------------------------------===//
// Random values
//===----------------------------------------------------------------------===//

/// The sum of twelve 5-bit fields is roughly normal.
template <typename Format> Op *gaussian(Thread &T, Op &O) {
  const std::array<uint64_t, 2> Draw = T.Generator.draw();
  return O.finish(vector(O.Lanes, [&](unsigned I) {
    int Sum = -186;
    for (unsigned Field = 0; Field < 12; ++Field)
      Sum += Draw[I] >> 5 * Field & 31;
    if constexpr (std::is_same_v<Format, F16>)
      return fp16_ieee_from_fp32_value(Sum / 32.0F);
    else
      return fp::bits(Sum / 32.0F);
  }));
}

/// Keeps each element with a probability of d in 65536.
template <typename Format> Op *randomMask(Thread &T, Op &O) {
  const uint64_t Draw = T.Generator.draw()[0];
  return O.finish(vector(O.Lanes, [&](unsigned I) {
    const bool Keeps = uint16_t(loadAs<Format>(&Draw, I)) < (O.in(D) & 0x1ffff);
    return Keeps ? O.element<Format>(B, I) : Format(0);
  }));
}

// clang-format off
constexpr Semantics Table[] = {
    {"f16add",    onHalves<std::plus<>>},              {"f32add",    onSingles<std::plus<>>},
    {"f16sub",    onHalves<std::minus<>>},             {"f32sub",    onSingles<std::minus<>>},
    {"f16mul",    onHalves<std::multiplies<>>},        {"f32mul",    onSingles<std::multiplies<>>},
    {"f16absadd", onHalves<AbsAdd>},                   {"f32absadd", onSingles<AbsAdd>},
    {"f16exp",    elementary<F16, powerOfE>},          {"f32exp",    elementary<F32, powerOfE>},
    {"f16exp2",   elementary<F16, powerOf2>},          {"f32exp2",   elementary<F32, powerOf2>},
    {"f16ln",     elementary<F16, logBaseE>},          {"f32ln",     elementary<F32, logBaseE>},
    {"f16log2",   elementary<F16, logBase2>},          {"f32log2",   elementary<F32, logBase2>},
    {"f16sigm",   elementary<F16, sigmoid>},           {"f32sigm",   elementary<F32, sigmoid>},
    {"f16tanh",   elementary<F16, hyperbolicTangent>}, {"f32tanh",   elementary<F32, hyperbolicTangent>},
    {"f16cmpeq",  compare<F16, std::equal_to<>>},      {"f32cmpeq",  compare<F32, std::equal_to<>>},
    {"f16cmpne",  compare<F16, std::not_equal_to<>>},  {"f32cmpne",  compare<F32, std::not_equal_to<>>},
    {"f16cmplt",  compare<F16, std::less<>>},          {"f32cmplt",  compare<F32, std::less<>>},
    {"f16cmple",  compare<F16, std::less_equal<>>},    {"f32cmple",  compare<F32, std::less_equal<>>},
    {"f16cmpgt",  compare<F16, std::greater<>>},       {"f32cmpgt",  compare<F32, std::greater<>>},
    {"f16cmpge",  compare<F16, std::greater_equal<>>}, {"f32cmpge",  compare<F32, std::greater_equal<>>},
    {"f16max",    select<F16, true>},                  {"f32max",    select<F32, true>},
    {"f16min",    select<F16, false>},                 {"f32min",    select<F32, false>},
    {"f16absmax", absMax<F16>},                        {"f32absmax", absMax<F32>},
    {"f16clamp",  clamp<F16>},                         {"f32clamp",  clamp<F32>},
    {"f16class",  classify<F16>},                      {"f32class",  classify<F32>},
    {"f16grand",  gaussian<F16>},                      {"f32grand",  gaussian<F32>},
    {"f16rmask",  randomMask<F16>},                    {"f32rmask",  randomMask<F32>},
    // clang-format on
    {"f16sum", sumPairs},
    {"f16maxc", maxOfPairs},
    {"f32div", onSingles<std::divides<>>},
    {"f32sqrt", elementary<F32, root>},
    {"f32oox", elementary<F32, reciprocal>},
    {"f32oorx", elementary<F32, reciprocalRoot>},
    {"f8class", classifyQuarters},
};

} // namespace

ArrayRef<Semantics> run::floatSemantics() { return Table; }
