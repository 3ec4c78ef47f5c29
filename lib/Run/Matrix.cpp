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
    Halves[Column][I][Unit] = fp::halfOperands()[Half];
    InvalidHalves[Column] |= fp::isInvalidOperand(Half) << Unit;
  }
}

namespace {

constexpr unsigned SetUnits = 8;
/// What the units of a set add to their sums.
using Terms = std::array<Floats, SetUnits / 4>;

enum class Kind { AMP, SLIC };

/// How the values in a set move, as each unit adds its term.
enum class Move {
  Swap,  ///< Sums go down into the odd accumulators, whose values start anew.
  Shift, ///< The odd accumulators go down.
  Slide, ///< The sums go down.
  Hold,
};

/// The two values that are at the end of a set's chain, and then zeros.
Words leaving(const Thread &T, unsigned Set, bool Odd) {
  const F32 *Row = &T.Accumulators[Odd][Set * SetUnits];
  return Words{int32_t(Row[0]), int32_t(Row[1])};
}

/// Moves the values of the first \p Units of a set, and adds their terms.
/// \p Entering has its two partial sums twice over.
void advance(Thread &T, unsigned Set, int32_t Units, Move How, const Terms &New,
             Words Entering) {
  using Row = std::array<Words, SetUnits / 4>;
  F32 *Evens = &T.Accumulators[0][Set * SetUnits];
  F32 *Odds = &T.Accumulators[1][Set * SetUnits];
  const Row Moving = loadAs<Row>(How == Move::Shift ? Odds : Evens);
  const auto Update = [&](unsigned I, Words Unit, Words Above) {
    const auto Even = loadAs<Words>(Evens, I), Odd = loadAs<Words>(Odds, I);
    const Words Moved = Unit + 2 < Units ? Above : Entering;
    const Words Sums = fp::accumulate(How == Move::Swap    ? Odd
                                      : How == Move::Slide ? Moved
                                                           : Even,
                                      New[I]);
    const Words NewEven = Unit < Units ? Sums : Even;
    const Words NewOdd = Unit < Units ? Moved : Odd;
    std::memcpy(Evens + 4 * I, &NewEven, sizeof(Words));
    if (How == Move::Swap || How == Move::Shift)
      std::memcpy(Odds + 4 * I, &NewOdd, sizeof(Words));
  };
  Update(0, Words{0, 1, 2, 3},
         __builtin_shufflevector(Moving[0], Moving[1], 2, 3, 4, 5));
  Update(1, Words{4, 5, 6, 7},
         __builtin_shufflevector(Moving[1], Entering, 2, 3, 4, 5));
}

/// Operand d, which has two for each set.
template <typename Format> Words partialSums(FPU &U, unsigned Sets) {
  if (std::is_same_v<Format, F16>)
    return Words(U.readHalves(D, 2 * Sets));
  return Words{int32_t(fp::bits(U.read<F32>(D, 0))),
               int32_t(fp::bits(U.read<F32>(D, 1)))};
}

Words entering(Words Partials, unsigned Set) {
  return Set ? __builtin_shufflevector(Partials, Partials, 2, 3, 2, 3)
             : __builtin_shufflevector(Partials, Partials, 0, 1, 0, 1);
}

/// Products are exact, and are summed in f64. The hardware's way is not public.
template <typename Format> class DotProducts;

template <> class DotProducts<F16> {
public:
  explicit DotProducts(FPU &U) : X(U.readHalves(B, 4)) {}

  Terms operator()(FPU &U, const Weights &W, unsigned Column, unsigned First,
                   unsigned Units) const {
    using Doubles [[gnu::vector_size(16)]] = double;
    using Singles [[gnu::vector_size(8)]] = float;
    if (W.InvalidHalves[Column] >> First & ((1 << Units) - 1))
      U.raise(fp::Invalid);
    const auto OfEngine = [&](unsigned Engine) {
      const auto Product = [&](unsigned K) {
        return loadAs<Doubles>(&W.Halves[Column][K][First], Engine) *
               double(X[K]);
      };
      return __builtin_convertvector(
          Product(0) + Product(1) + Product(2) + Product(3), Singles);
    };
    return {__builtin_shufflevector(OfEngine(0), OfEngine(1), 0, 1, 2, 3),
            __builtin_shufflevector(OfEngine(2), OfEngine(3), 0, 1, 2, 3)};
  }

private:
  Floats X;
};

template <> class DotProducts<F8> {
public:
  explicit DotProducts(FPU &U) {
    const double Scale = U.scale();
    for (unsigned I = 0; I < 8; ++I)
      X[I] = U.read<F8>(B, I) * Scale;
  }

  Terms operator()(FPU &U, const Weights &W, unsigned Column, unsigned First,
                   unsigned Units) const {
    const fp::QuarterValues &Values = U.quarters(fp::WeightFormat);
    Terms Sums = {};
    for (unsigned I = 0; I < Units; ++I) {
      double Sum = -0.0;
      for (unsigned K = 0; K < 8; ++K)
        Sum += X[K] * Values[loadAs<F8>(&W.Bits[Column][First + I], K)];
      U.raise(std::isnan(Sum) ? fp::Invalid : 0); // An error code's doing.
      Sums[I / 4][I % 4] = float(Sum);
    }
    return Sums;
  }

private:
  double X[8];
};

/// The f16 and f8 forms, named for the formats of b, d and a.
template <Kind K, typename Input, typename Partial, typename Output,
          unsigned Sets>
[[gnu::flatten]] Op *multiplyVectors(Thread &T, Op &O) {
  const unsigned Column = K == Kind::SLIC ? O.Step.Column : O.Step.Phase;
  const bool Shifts = K == Kind::AMP && O.Step.Phase;
  FPU U(T, O);
  const uint64_t Results = U.readOut<Output>(__builtin_shufflevector(
      leaving(T, 0, Shifts), Sets == 2 ? leaving(T, 1, Shifts) : Words{}, 0, 1,
      4, 5));
  const Words Partials = partialSums<Partial>(U, Sets);
  const DotProducts<Input> Dot(U);
  const auto AdvanceSets = [&](unsigned Units) {
    const Move How = K == Kind::SLIC ? Move::Slide
                     : Shifts        ? Move::Shift
                                     : Move::Swap;
#pragma GCC unroll 2
    for (unsigned Set = 0; Set < Sets; ++Set)
      advance(T, Set, Units, How,
              Dot(U, T.Tile->Weight, Column, Set * SetUnits, Units),
              entering(Partials, Set));
  };
  // Code nearly always enables every engine, and then no lane is masked.
  if (2 * O.Step.Engines == SetUnits)
    AdvanceSets(SetUnits);
  else
    AdvanceSets(2 * O.Step.Engines);
  return U.finish(Results);
}

/// A weight holds two f32, so values move only in every second phase. Set 1
/// runs one phase behind set 0, on the previous input, which $TAS keeps.
template <Kind K, unsigned Sets> Op *multiplyScalars(Thread &T, Op &O) {
  constexpr unsigned Phases = K == Kind::AMP ? 8 : 2;
  const unsigned Units = 2 * O.Step.Engines;
  FPU U(T, O);
  const uint64_t Results = U.readOut<F32>(
      leaving(T, O.Step.Phase % Sets, K == Kind::AMP && O.Step.Phase >= Sets));
  const Words Entering = entering(partialSums<F32>(U, 1), 0);
  for (unsigned Set = 0; Set < Sets; ++Set) {
    const unsigned Phase = (O.Step.Phase - Set) % Phases;
    const auto &Column =
        T.Tile->Weight.Bits[K == Kind::AMP ? Phase / 2 : O.Step.Column];
    const float X = U.read(Set ? T.TAS : O.in(B));
    Terms Products = {};
    for (unsigned I = 0; I < Units; ++I)
      Products[I / 4][I % 4] = U.multiply(
          X, U.read(loadAs<F32>(&Column[Set * SetUnits + I], Phase % 2)));
    for (Floats &Four : Products)
      Four = Floats(fp::flush(Words(Four)));
    const Move How = Phase % 2         ? Move::Hold
                     : K == Kind::SLIC ? Move::Slide
                     : Phase           ? Move::Shift
                                       : Move::Swap;
    advance(T, Set, Units, How, Products, Entering);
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
