//===- LoadStore.cpp - Loads and stores -----------------------------------===//
//
// Every handler checks all of its addresses before it changes anything, since
// checkAccess may run it again from the start.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

using namespace tessera;
using namespace tessera::run;

namespace {

using Quad = std::array<uint32_t, 4>;

template <typename T> constexpr Port loading(uint8_t Index, uint8_t Pointers) {
  return {Index, sizeof(T), Pointers, false, sizeof(T) == sizeof(Quad)};
}

template <typename T> constexpr Port storing(uint8_t Index, uint8_t Pointers) {
  return {Index, sizeof(T), Pointers, true};
}

/// The rotation moves a misaligned address far out of the window.
template <Port P> bool allows(const Op &O, uint32_t Address) {
  const Window &W = O.Windows[P.Index];
  return std::rotr(Address - W.Begin, std::countr_zero(P.Size)) < W.Count;
}

/// In region 1, a pair of elements holds alternate 8-byte words.
bool shareElement(const Thread &T, uint32_t X, uint32_t Y) {
  const uint32_t Offset = X < T.Tile->Prog.arch().Region1Base
                              ? ElementBytes - 1
                              : (2 * ElementBytes - 1) & ~8U;
  return !((X ^ Y) & ~Offset);
}

[[gnu::cold]] Op *conflict(Thread &T, Access X, Access Y) {
  const Program &P = T.Tile->Prog;
  return T.fault("CONFLICT: " + X.describe(P) + " and " + Y.describe(P) +
                 " are in the same memory element");
}

/// Calls \p Transfer once the accesses at the three addresses are all allowed.
/// A Port of size 0 makes no access.
template <Port P, Port Q = Port{}, Port R = Port{}>
[[gnu::always_inline]] inline Op *
    access(Thread &T, Op &O, std::array<uint32_t, 3> Addresses, auto Transfer) {
  const auto [X, Y, Z] = Addresses;
  if (P.Size && !allows<P>(O, X)) [[unlikely]]
    return checkAccess(T, O, P, X);
  if (Q.Size && !allows<Q>(O, Y)) [[unlikely]]
    return checkAccess(T, O, Q, Y);
  if (R.Size && !allows<R>(O, Z)) [[unlikely]]
    return checkAccess(T, O, R, Z);
  if (P.Size && Q.Size && shareElement(T, X, Y))
    return conflict(T, {P, X}, {Q, Y});
  if (P.Size && R.Size && shareElement(T, X, Z))
    return conflict(T, {P, X}, {R, Z});
  if (Q.Size && R.Size && shareElement(T, Y, Z))
    return conflict(T, {Q, Y}, {R, Z});
  Transfer();
  return O.Next;
}

/// A narrow value that is repeated to fill a register.
template <typename T> struct Repeated {
  T Value;
  operator uint32_t() const { return UINT32_MAX / T(~0) * Value; }
};

/// What a register, pair or quad receives from a load of a \p Item.
template <typename Item> auto load(const Thread &T, uint32_t Address) {
  using Wide = std::conditional_t<sizeof(Item) < 4, uint32_t, Item>;
  return Wide(loadAs<Item>(T.Memory + Address));
}

//===----------------------------------------------------------------------===//
// Single accesses
//===----------------------------------------------------------------------===//

constexpr uint8_t ViaB = 1 << B, ViaD = 1 << D;

/// `op a, b, d, e` uses b + d + size * e. `opstep a, b, d+=, e` uses b + d, and
/// then adds size * e to d.
template <typename Item, bool Steps, bool Stores> Op *single(Thread &T, Op &O) {
  const uint32_t Delta = O.in(D), Offset = O.in(E) * sizeof(Item);
  const uint32_t Address = O.in(B) + Delta + (Steps ? 0 : Offset);
  constexpr Port P =
      Stores ? storing<Item>(0, ViaB | ViaD) : loading<Item>(0, ViaB | ViaD);
  return access<P>(T, O, {Address}, [&] {
    if (Stores)
      std::memcpy(T.Memory + Address, O.In[A], sizeof(Item));
    else
      O.set(A, load<Item>(T, Address));
    if (Steps)
      O.set(D, Delta + Offset);
  });
}

template <typename Item> constexpr Handler Load = single<Item, false, false>;
template <typename Item> constexpr Handler LoadStep = single<Item, true, false>;
template <typename Item> constexpr Handler Store = single<Item, false, true>;
template <typename Item> constexpr Handler StoreStep = single<Item, true, true>;

/// `stm32 a, b, d` has no delta, and its step form moves b.
template <bool Steps> Op *storeIndexed(Thread &T, Op &O) {
  const uint32_t Moved = O.in(B) + 4 * O.in(D);
  const uint32_t Address = Steps ? O.in(B) : Moved;
  return access<storing<uint32_t>(0, ViaB)>(T, O, {Address}, [&] {
    std::memcpy(T.Memory + Address, O.In[A], 4);
    if (Steps)
      O.set(B, Moved);
  });
}

/// `ld64putcs` and `ld128putcs`.
template <unsigned Count> Op *loadWeights(Thread &T, Op &O) {
  using Item = std::array<uint64_t, Count>;
  Machine &M = *T.Tile;
  const unsigned Units =
      M.Prog.arch().Id == Arch::IPU1 ? NumUnits / 2 : NumUnits;
  const uint32_t Index = O.in(A), Address = M.WeightAddress;
  if (Index >= Units * Weights::Columns)
    return T.fault("INVALID_OP: there is no weight " + Twine(Index));
  if (Index % Count)
    return T.fault("INVALID_OP: a pair of weights needs an even index");
  return access<loading<Item>(0, 0)>(T, O, {Address}, [&] {
    for (const auto [I, Value] : llvm::enumerate(load<Item>(T, Address)))
      M.Weight.set(Index + I, Value);
    M.WeightAddress += sizeof(Item);
  });
}

//===----------------------------------------------------------------------===//
// Sparse loads, whose deltas are 16-bit byte offsets
//===----------------------------------------------------------------------===//

/// `ldd16* a, b++, d, e@` uses the delta in e, and fetches the next from b.
/// With a pair of deltas it uses the upper one.
template <typename Item, typename Deltas = uint16_t>
Op *loadWithDelta(Thread &T, Op &O) {
  const uint32_t Next = O.in(B);
  const uint32_t Data = O.in(D) + O.element<uint16_t>(E, sizeof(Deltas) == 4);
  return access<loading<Item>(0, ViaD), loading<Deltas>(1, ViaB)>(
      T, O, {Data, Next}, [&] {
        O.set(A, load<Item>(T, Data));
        O.set(B, Next + uint32_t(sizeof(Deltas)));
        O.set(E, load<Deltas>(T, Next));
      });
}

/// `ld64a32 a, b++, d, e` fills the last three registers of its quad.
Op *loadDenseAndSparse(Thread &T, Op &O) {
  const uint32_t Dense = O.in(B), Sparse = O.in(D) + O.element<uint16_t>(E, 0);
  return access<loading<uint32_t>(0, ViaD), loading<uint64_t>(1, ViaB)>(
      T, O, {Sparse, Dense}, [&] {
        O.Out[A][1] = load<uint32_t>(T, Sparse);
        std::memcpy(O.Out[A] + 2, T.Memory + Dense, 8);
        O.set(B, Dense + 8);
      });
}

/// `ldb16b16 a, b, d++, e>>`: d holds two deltas. The upper moves on by one
/// half, and the lower by the next of the eight mini-deltas in e, plus one.
Op *loadWithMiniDelta(Thread &T, Op &O) {
  using Half = Repeated<uint16_t>;
  const auto [Lower, Upper] = loadAs<std::array<uint16_t, 2>>(O.In[D]);
  const uint32_t First = O.in(B) + Upper, Second = O.in(B) + Lower;
  const uint32_t Minis = O.in(E);
  const std::array Moved{uint16_t(Lower + 2 * (Minis % 16 + 1)),
                         uint16_t(Upper + 2)};
  // One base serves two arrays, so it says nothing of where either is.
  return access<loading<Half>(0, 0), loading<Half>(1, 0)>(
      T, O, {First, Second}, [&] {
        O.set(A, std::array{load<Half>(T, First), load<Half>(T, Second)});
        O.set(D, Moved);
        O.set(E, Minis >> 4);
      });
}

//===----------------------------------------------------------------------===//
// Packed addresses
//===----------------------------------------------------------------------===//

constexpr uint32_t PackedMask = (1 << 21) - 1;

/// The third address is split between the top bits of the two registers.
std::array<uint32_t, 2> pack(uint32_t P0, uint32_t P1, uint32_t P2) {
  return {(P0 & PackedMask) | P2 << 21,
          (P1 & PackedMask) | (P2 & PackedMask) >> 11 << 21};
}

std::array<uint32_t, 3> unpack(const uint32_t *Pair) {
  return {Pair[0] & PackedMask, Pair[1] & PackedMask,
          (Pair[0] >> 21 | Pair[1] >> 21 << 11) & PackedMask};
}

Op *packAddresses(Thread &, Op &O) {
  O.set(A, pack(O.in(B), O.in(D), O.in(E)));
  return O.Next;
}

/// Each access in turn takes two bits of the last operand. They select a step
/// of one item, or one of the three signed 10-bit strides in the operand
/// before.
template <Operand Pair, Port P0, Port P1, Port P2>
[[gnu::always_inline]] inline Op *pace(Thread &T, Op &O, auto Transfer) {
  const std::array<uint32_t, 3> At = unpack(O.In[Pair]);
  const auto Moved = [&](Port P, uint32_t Address, unsigned Turn) {
    const unsigned Selector = *O.In[Pair + 2] >> 2 * Turn & 3;
    const int32_t Stride =
        Selector ? int32_t(*O.In[Pair + 1] << (32 - 10 * Selector)) >> 22 : 1;
    return Address + P.Size * Stride;
  };
  return access<P0, P1, P2>(T, O, At, [&] {
    O.set(Pair, pack(Moved(P0, At[0], 0), Moved(P1, At[1], 1),
                     Moved(P2, At[2], bool(P0.Size) + bool(P1.Size))));
    Transfer(At);
  });
}

template <typename Second> Op *loadTwoPaced(Thread &T, Op &O) {
  return pace<D, loading<uint64_t>(0, ViaD), loading<Second>(1, ViaD), Port{}>(
      T, O, [&](auto At) {
        O.set(A, load<uint64_t>(T, At[0]));
        O.set(B, load<Second>(T, At[1]));
      });
}

/// `ldst64pace` and `ld2xst64pace`. The data stored may be in the destination.
template <unsigned Loads> Op *loadAndStorePaced(Thread &T, Op &O) {
  constexpr Port Second{1, Loads == 2 ? 8 : 0, ViaD, false, true};
  return pace<D, loading<uint64_t>(0, ViaD), Second,
              storing<uint64_t>(2, ViaD)>(T, O, [&](auto At) {
    std::array<uint64_t, Loads> Loaded;
    for (unsigned I = 0; I < Loads; ++I)
      Loaded[I] = load<uint64_t>(T, At[I]);
    std::memcpy(T.Memory + At[2], O.In[B], 8);
    O.set(A, Loaded);
  });
}

Op *storePaced(Thread &T, Op &O) {
  return pace<B, Port{}, Port{}, storing<uint64_t>(2, ViaB)>(
      T, O, [&](auto At) { std::memcpy(T.Memory + At[2], O.In[A], 8); });
}

// clang-format off
constexpr Semantics Table[] = {
    {"ldz8",  Load<uint8_t>},            {"ldz8step",  LoadStep<uint8_t>},
    {"lds8",  Load<int8_t>},             {"lds8step",  LoadStep<int8_t>},
    {"ldb8",  Load<Repeated<uint8_t>>},  {"ldb8step",  LoadStep<Repeated<uint8_t>>},
    {"ldz16", Load<uint16_t>},           {"ldz16step", LoadStep<uint16_t>},
    {"lds16", Load<int16_t>},            {"lds16step", LoadStep<int16_t>},
    {"ldb16", Load<Repeated<uint16_t>>}, {"ldb16step", LoadStep<Repeated<uint16_t>>},
    {"ld32",  Load<uint32_t>},           {"ld32step",  LoadStep<uint32_t>},
    {"ld64",  Load<uint64_t>},           {"ld64step",  LoadStep<uint64_t>},
    {"ld128", Load<Quad>},               {"ld128step", LoadStep<Quad>},
    {"st32",  Store<uint32_t>},          {"st32step",  StoreStep<uint32_t>},
    {"st64",  Store<uint64_t>},          {"st64step",  StoreStep<uint64_t>},
    {"stm32", storeIndexed<false>},      {"stm32step", storeIndexed<true>},
    // clang-format on
    {"ld64putcs", loadWeights<1>},
    {"ld128putcs", loadWeights<2>},

    {"ldd16b16", loadWithDelta<Repeated<uint16_t>>},
    {"ldd16a32", loadWithDelta<uint32_t>},
    {"ldd16a64", loadWithDelta<uint64_t>},
    {"ldd16v2a32", loadWithDelta<uint32_t, uint32_t>},
    {"ld64a32", loadDenseAndSparse},
    {"ldb16b16", loadWithMiniDelta},

    {"tapack", packAddresses},
    {"ld2x64pace", loadTwoPaced<uint64_t>},
    {"ld64a32pace", loadTwoPaced<uint32_t>},
    {"ld64b16pace", loadTwoPaced<Repeated<uint16_t>>},
    {"ldst64pace", loadAndStorePaced<1>},
    {"ld2xst64pace", loadAndStorePaced<2>},
    {"st64pace", storePaced},
};

} // namespace

ArrayRef<Semantics> run::loadStoreSemantics() { return Table; }
