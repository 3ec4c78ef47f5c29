//===- Accumulate.cpp - The accumulators, outside AMP and SLIC ------------===//
//
// Lane i of these instructions works on $AACC[2i], the even accumulator of unit
// i. A product is rounded before it is added, and a sum raises no flag until it
// is read out.
//
//===----------------------------------------------------------------------===//

#include "FPU.h"

using namespace tessera;
using namespace tessera::run;

namespace {

/// Sets each lane's accumulator to Update(accumulator, lane).
[[gnu::flatten]] void updateLanes(Thread &T, unsigned Lanes, auto Update) {
  for (unsigned I = 0; I < Lanes; ++I)
    T.acc(2 * I) = Update(T.acc(2 * I), I);
}

/// The accumulators of the lanes of \p O, from $AACC[First] up by twos.
template <typename Format>
uint64_t readLanes(FPU &U, const Thread &T, const Op &O, unsigned First = 0) {
  Words Sums = {};
  for (unsigned I = 0; I < O.Lanes; ++I)
    Sums[I] = T.acc(First + 2 * I);
  return U.readOut<Format>(Sums);
}

F32 addValue(F32 Sum, float X) { return fp::accumulate(Sum, X); }
F32 addSquare(F32 Sum, float X) { return fp::accumulate(Sum, X * X); }
F32 addMagnitude(F32 Sum, float X) {
  return fp::accumulate(fp::magnitude(Sum), std::abs(X));
}

template <typename Format, F32 Add(F32, float)> Op *gather(Thread &T, Op &O) {
  FPU U(T, O);
  updateLanes(T, O.Lanes, [&](F32 Sum, unsigned I) {
    return Add(Sum, U.read<Format>(A, I));
  });
  return U.finish();
}

/// Products of halves are exact in f32, so the sum is the only rounding.
float dot(float X0, float Y0, float X1, float Y1) { return X0 * Y0 + X1 * Y1; }

Op *dotPairs(Thread &T, Op &O) {
  FPU U(T, O);
  updateLanes(T, O.Lanes / 2, [&](F32 Sum, unsigned I) {
    return fp::accumulate(Sum, dot(U.read<F16>(A, 2 * I), U.read<F16>(B, 2 * I),
                                   U.read<F16>(A, 2 * I + 1),
                                   U.read<F16>(B, 2 * I + 1)));
  });
  return U.finish();
}

Op *multiplyAdd(Thread &T, Op &O) {
  FPU U(T, O);
  updateLanes(T, O.Lanes, [&](F32 Sum, unsigned I) {
    return fp::accumulate(Sum,
                          U.multiply(U.read<F32>(A, I), U.read<F32>(B, I)));
  });
  return U.finish();
}

Op *outerProduct(Thread &T, Op &O) {
  FPU U(T, O);
  updateLanes(T, 4, [&](F32 Sum, unsigned I) {
    return fp::accumulate(
        Sum, U.multiply(U.read<F32>(A, I % 2), U.read<F32>(B, I / 2)));
  });
  return U.finish();
}

/// `f16v4mix` and `f32v2axpy` give the results of the one before.
Op *mix(Thread &T, Op &O) {
  FPU U(T, O);
  const uint64_t Previous = readLanes<F16>(U, T, O);
  const float P = U.read(F16(T.TAS)), Q = U.read(F16(T.TAS >> 16));
  updateLanes(T, O.Lanes, [&](F32, unsigned I) {
    return fp::bits(dot(P, U.read<F16>(B, I), Q, U.read<F16>(D, I)));
  });
  return U.finish(Previous);
}

Op *scaledAdd(Thread &T, Op &O) {
  FPU U(T, O);
  const uint64_t Previous = readLanes<F32>(U, T, O);
  updateLanes(T, O.Lanes, [&](F32, unsigned I) {
    return fp::accumulate(fp::bits(U.read<F32>(D, I)),
                          U.multiply(U.read(F32(T.TAS)), U.read<F32>(B, I)));
  });
  return U.finish(Previous);
}

Op *getHalves(Thread &T, Op &O) {
  FPU U(T, O);
  return U.finish(readLanes<F16>(U, T, O));
}

/// Shifts the eight accumulators of one set and parity down by two: the lowest
/// come out, and b goes in.
template <typename Format> Op *getAndInitialise(Thread &T, Op &O) {
  const unsigned Parity = O.in(D) & 1;
  const unsigned Set = T.Tile->Prog.arch().Id != Arch::IPU1 && O.in(D) & 2;
  FPU U(T, O);
  const uint64_t Lowest = readLanes<Format>(U, T, O, NumUnits * Set + Parity);
  F32 *Row = &T.Accumulators[Parity][NumUnits / 2 * Set];
  std::copy(Row + 2, Row + 8, Row);
  for (unsigned I = 0; I < 2; ++I)
    Row[6 + I] = fp::bits(U.read<Format>(B, I));
  return U.finish(Lowest);
}

/// `f16v4istacc` and `f16v4stacc` transpose 4x4 halves, and move only bits.
uint64_t rawPair(const Thread &T, unsigned First) {
  return vector(2, [&](unsigned I) { return T.acc(First + 2 * I); });
}

Op *transposeIn(Thread &T, Op &O) {
  const unsigned Phase = O.in(E) & 1;
  const uint64_t Column = rawPair(T, 1);
  for (unsigned I = 0; I < 4; ++I)
    T.acc(4 * I + 2 * Phase) =
        O.element<F16>(B, I) | asElement(O.element<F16>(D, I), 1);
  for (unsigned I = 0; I < 2 && !Phase; ++I)
    T.acc(2 * I + 1) = T.acc(2 * I + 5);
  return O.finish(Column);
}

Op *transposeOut(Thread &T, Op &O) {
  const unsigned Phase = O.in(B) & 1;
  const uint64_t Column = rawPair(T, Phase);
  for (unsigned I = 0; I < (Phase ? 4 : 6); ++I)
    T.acc(2 * I + 1) = T.acc(2 * I + 4 + Phase);
  return O.finish(Column);
}

constexpr Semantics Table[] = {
    {"f16acc", gather<F16, addValue>},
    {"f32acc", gather<F32, addValue>},
    {"f16absacc", gather<F16, addMagnitude>},
    {"f32absacc", gather<F32, addMagnitude>},
    {"f16sqacc", gather<F16, addSquare>},
    {"f32sqacc", gather<F32, addSquare>},
    {"f16cmac", dotPairs},
    {"f32mac", multiplyAdd},
    {"f32aop", outerProduct},
    {"f16mix", mix},
    {"f32axpy", scaledAdd},
    {"f16gacc", getHalves},
    {"f16gina", getAndInitialise<F16>},
    {"f32gina", getAndInitialise<F32>},
    {"f16istacc", transposeIn},
    {"f16stacc", transposeOut},
};

} // namespace

ArrayRef<Semantics> run::accumulatorSemantics() { return Table; }
