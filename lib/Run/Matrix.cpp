//===- Matrix.cpp - The AMP and SLIC array --------------------------------===//
//
// A set is four engines of two units. Each unit multiplies the input b by one
// of its weights, and adds that term to a sum in its even accumulator. Partial
// sums d enter at the last enabled engine, and results leave from engine 0:
//
//          engine 0      engine 1      engine 2      engine 3
//   a[0] <- unit 0   <-   unit 2   <-   unit 4   <-   unit 6   <- d[0]
//   a[1] <- unit 1   <-   unit 3   <-   unit 5   <-   unit 7   <- d[1]
//
// In AMP a sum stays in its unit for a whole pass, while the odd accumulators
// carry old results out and new partial sums in. In SLIC the sums themselves
// move, and pick up a term in each engine.
//
//===----------------------------------------------------------------------===//

#include "FPU.h"

using namespace tessera;
using namespace tessera::run;

void Weights::set(unsigned Index, uint64_t Value) {
  const unsigned Unit = Index / Columns, Column = Index % Columns;
  Bits[Column][Unit] = Value;
  InvalidHalves[Column] &= ~(1 << Unit);
  for (unsigned I = 0; I < 4; ++I) {
    const auto Half = loadAs<F16>(&Value, I);
    Halves[Column][I][Unit] = fp::finiteValue(Half);
    InvalidHalves[Column] |= fp::isInvalidOperand(Half) << Unit;
  }
}

namespace {

constexpr unsigned SetUnits = 8;
template <typename T> using PerUnit = std::array<T, SetUnits>;

enum class Kind { AMP, SLIC };

/// How the values in a set move, as each unit adds its term.
enum class Move {
  Swap,  ///< Sums go down into the odd accumulators, whose values start anew.
  Shift, ///< The odd accumulators go down.
  Slide, ///< The sums go down.
  Hold,
};

/// The two values that are at the end of a set's chain.
const F32 *leaving(const Thread &T, unsigned Set, bool Odd) {
  return &T.Accumulators[Odd][Set * SetUnits];
}

/// Writes only the first \p Units of \p Values, those of the enabled engines.
void commit(F32 *Row, const PerUnit<F32> &Values, unsigned Units) {
  if (Units == SetUnits) [[likely]]
    std::memcpy(Row, Values.data(), sizeof(Values));
  else
    std::copy_n(Values.begin(), Units, Row);
}

[[gnu::always_inline]] inline void advance(Thread &T, const Op &O, unsigned Set,
                                           Move How,
                                           const PerUnit<float> &Terms,
                                           std::array<F32, 2> Entering) {
  F32 *Even = &T.Accumulators[0][Set * SetUnits];
  F32 *Odd = &T.Accumulators[1][Set * SetUnits];
  const unsigned Units = 2 * O.Step.Engines;
  PerUnit<F32> Moved = {};
  std::memcpy(Moved.data(), (How == Move::Shift ? Odd : Even) + 2,
              sizeof(Moved) - sizeof(Entering));
  std::memcpy(&Moved[Units - 2], Entering.data(), sizeof(Entering));

  auto Sums = loadAs<PerUnit<F32>>(How == Move::Swap    ? Odd
                                   : How == Move::Slide ? Moved.data()
                                                        : Even);
  for (unsigned I = 0; I < SetUnits; ++I)
    Sums[I] = fp::accumulate(Sums[I], Terms[I]);
  commit(Even, Sums, Units);
  if (How == Move::Swap || How == Move::Shift)
    commit(Odd, Moved, Units);
}

template <typename Format>
std::array<F32, 2> partialSums(FPU &U, unsigned Set) {
  return {fp::bits(U.read<Format>(D, 2 * Set)),
          fp::bits(U.read<Format>(D, 2 * Set + 1))};
}

/// Products are exact, and are summed in f64. The hardware's way is not public.
template <typename Format> class DotProducts;

template <> class DotProducts<F16> {
public:
  explicit DotProducts(FPU &U) {
    for (unsigned I = 0; I < 4; ++I)
      X[I] = U.read<F16>(B, I);
  }

  PerUnit<float> operator()(FPU &U, const Weights &W, unsigned Column,
                            unsigned First, unsigned Units) const {
    if (W.InvalidHalves[Column] >> First & ((1 << Units) - 1))
      U.raise(fp::Invalid);
    const auto &Halves = W.Halves[Column];
    PerUnit<float> Terms;
    for (size_t I = 0; I < SetUnits; ++I) {
      const auto Product = [&](unsigned K) {
        return double(X[K] * Halves[K][First + I]);
      };
      Terms[I] = float(Product(0) + Product(1) + Product(2) + Product(3));
    }
    return Terms;
  }

private:
  float X[4];
};

template <> class DotProducts<F8> {
public:
  explicit DotProducts(FPU &U) {
    const double Scale = U.scale();
    for (unsigned I = 0; I < 8; ++I)
      X[I] = U.read<F8>(B, I) * Scale;
  }

  PerUnit<float> operator()(FPU &U, const Weights &W, unsigned Column,
                            unsigned First, unsigned Units) const {
    const fp::QuarterValues &Values = U.quarters(fp::WeightFormat);
    PerUnit<float> Terms = {};
    for (unsigned I = 0; I < Units; ++I) {
      double Sum = -0.0;
      for (unsigned K = 0; K < 8; ++K)
        Sum += X[K] * Values[loadAs<F8>(&W.Bits[Column][First + I], K)];
      U.raise(std::isnan(Sum) ? fp::Invalid
                              : 0); // Only the error code does it.
      Terms[I] = float(Sum);
    }
    return Terms;
  }

private:
  double X[8];
};

/// The f16 and f8 forms, named for the formats of b, d and a.
template <Kind K, typename Input, typename Partial, typename Output,
          unsigned Sets>
[[gnu::flatten]] Op *multiplyVectors(Thread &T, Op &O) {
  const Move How = K == Kind::SLIC ? Move::Slide
                   : O.Step.Phase  ? Move::Shift
                                   : Move::Swap;
  const unsigned Column = K == Kind::SLIC ? O.Step.Column : O.Step.Phase;
  FPU U(T, O);
  const uint64_t Results = vector(2 * Sets, [&](unsigned I) {
    return U.readOut<Output>(leaving(T, I / 2, How == Move::Shift)[I % 2], I);
  });
  const DotProducts<Input> Dot(U);
  for (unsigned Set = 0; Set < Sets; ++Set)
    advance(T, O, Set, How,
            Dot(U, T.Tile->Weight, Column, Set * SetUnits, 2 * O.Step.Engines),
            partialSums<Partial>(U, Set));
  return U.finish(Results);
}

/// A weight holds two f32, so values move only in every second phase. Set 1
/// runs one phase behind set 0, on the previous input, which $TAS keeps.
template <Kind K, unsigned Sets> Op *multiplyScalars(Thread &T, Op &O) {
  constexpr unsigned Phases = K == Kind::AMP ? 8 : 2;
  FPU U(T, O);
  const F32 *Out =
      leaving(T, O.Step.Phase % Sets, K == Kind::AMP && O.Step.Phase >= Sets);
  const uint64_t Results =
      vector(2, [&](unsigned I) { return U.readOut<F32>(Out[I], I); });
  for (unsigned Set = 0; Set < Sets; ++Set) {
    const unsigned Phase = (O.Step.Phase - Set) % Phases;
    const auto &Column =
        T.Tile->Weight.Bits[K == Kind::AMP ? Phase / 2 : O.Step.Column];
    const float X = U.read(Set ? T.TAS : O.in(B));
    PerUnit<float> Terms = {};
    for (unsigned I = 0; I < 2 * O.Step.Engines; ++I)
      Terms[I] = U.multiply(
          X, U.read(loadAs<F32>(&Column[Set * SetUnits + I], Phase % 2)));
    const Move How = Phase % 2         ? Move::Hold
                     : K == Kind::SLIC ? Move::Slide
                     : Phase           ? Move::Shift
                                       : Move::Swap;
    advance(T, O, Set, How, Terms, partialSums<F32>(U, 0));
  }
  if (Sets == 2)
    T.TAS = fp::flush(O.in(B));
  return U.finish(Results);
}

constexpr Semantics Table[] = {
    {"f16sisoamp", multiplyVectors<Kind::AMP, F16, F32, F32, 1>},
    {"f16sihoamp", multiplyVectors<Kind::AMP, F16, F32, F16, 1>},
    {"f16hihoamp", multiplyVectors<Kind::AMP, F16, F16, F16, 1>},
    {"f16hihov4amp", multiplyVectors<Kind::AMP, F16, F16, F16, 2>},
    {"f8hihov4amp", multiplyVectors<Kind::AMP, F8, F16, F16, 2>},
    {"f32sisoamp", multiplyScalars<Kind::AMP, 1>},
    {"f32sisov2amp", multiplyScalars<Kind::AMP, 2>},

    {"f16sisoslic", multiplyVectors<Kind::SLIC, F16, F32, F32, 1>},
    {"f16sihoslic", multiplyVectors<Kind::SLIC, F16, F32, F16, 1>},
    {"f16hihoslic", multiplyVectors<Kind::SLIC, F16, F16, F16, 1>},
    {"f16hihov4slic", multiplyVectors<Kind::SLIC, F16, F16, F16, 2>},
    {"f8hihov4slic", multiplyVectors<Kind::SLIC, F8, F16, F16, 2>},
    {"f32sisoslic", multiplyScalars<Kind::SLIC, 1>},
    {"f32sisov2slic", multiplyScalars<Kind::SLIC, 2>},
};

} // namespace

ArrayRef<Semantics> run::matrixSemantics() { return Table; }
