//===- Integer.cpp - Integer, bit and random instructions -----------------===//
//
// None of these raises an exception, and the $m and $a forms do the same.
//
//===----------------------------------------------------------------------===//

#include "Thread.h"
#include "llvm/Support/MathExtras.h"
#include <functional>

using namespace tessera;
using namespace tessera::run;

namespace {

template <uint32_t Fn(uint32_t)> Op *unary(Thread &, Op &O) {
  O.set(A, Fn(O.in(B)));
  return O.Next;
}

/// Applies \p Fn to operands b and d, which are of type \p T.
template <typename Fn, typename T = uint32_t> Op *binary(Thread &, Op &O) {
  O.set(A, T(Fn()(loadAs<T>(O.In[B]), loadAs<T>(O.In[D]))));
  return O.Next;
}

/// The result's elements, lowest first, are picked from b's and then d's.
template <typename T, unsigned... Picks> Op *permute(Thread &, Op &O) {
  constexpr unsigned N = sizeof...(Picks);
  O.set(A, std::array{O.element<T>(Picks < N ? B : D, Picks % N)...});
  return O.Next;
}

uint32_t same(uint32_t X) { return X; }
uint32_t invert(uint32_t X) { return ~X; }
uint32_t countOnes(uint32_t X) { return std::popcount(X); }
uint32_t leadingZeros(uint32_t X) { return std::countl_zero(X); }
uint32_t matchingSigns(uint32_t X) {
  return leadingZeros(X >> 31 ? ~X : X) - 1;
}
/// The most negative number gives 0.
uint32_t magnitude(uint32_t X) { return (X >> 31 ? -X : X) & INT32_MAX; }
uint32_t reverseEachByte(uint32_t X) {
  return llvm::byteswap(llvm::reverseBits(X));
}

using AndNot = decltype([](auto X, auto Y) { return X & ~Y; });
using Xnor = decltype([](auto X, auto Y) { return ~(X ^ Y); });
using Max = decltype([](auto X, auto Y) { return std::max(X, Y); });
using Min = decltype([](auto X, auto Y) { return std::min(X, Y); });
using ShiftLeft = decltype([](auto X, auto Y) { return X << (Y & 31); });
using ShiftRight = decltype([](auto X, auto Y) { return X >> (Y & 31); });

Op *invertPair(Thread &, Op &O) { return O.finish(~O.pair(B)); }

/// Despite its name, `movz` copies when b is not zero.
Op *moveIfNonZero(Thread &, Op &O) { return O.finish(O.in(O.in(B) ? D : A)); }

Op *uniformBits(Thread &T, Op &O) { return O.finish(T.Generator.draw()[0]); }

constexpr Semantics Table[] = {
    {"abs", unary<magnitude>},
    {"add", binary<std::plus<>>},
    {"sub", binary<std::minus<>>},
    {"mul", binary<std::multiplies<>>},
    {"max", binary<Max, int32_t>},
    {"min", binary<Min, int32_t>},
    {"cmpeq", binary<std::equal_to<>>},
    {"cmpne", binary<std::not_equal_to<>>},
    {"cmpslt", binary<std::less<>, int32_t>},
    {"cmpult", binary<std::less<>>},
    {"shl", binary<ShiftLeft>},
    {"shr", binary<ShiftRight>},
    {"shrs", binary<ShiftRight, int32_t>},
    {"setzi", unary<same>},
    {"atom", unary<same>},
    {"movz", moveIfNonZero},

    {"and", binary<std::bit_and<>>},
    {"and64", binary<std::bit_and<>, uint64_t>},
    {"andc", binary<AndNot>},
    {"andc64", binary<AndNot, uint64_t>},
    {"or", binary<std::bit_or<>>},
    {"or64", binary<std::bit_or<>, uint64_t>},
    {"xor", binary<std::bit_xor<>>},
    {"xnor", binary<Xnor>},
    {"not", unary<invert>},
    {"not64", invertPair},
    {"popc", unary<countOnes>},
    {"clz", unary<leadingZeros>},
    {"cms", unary<matchingSigns>},
    {"bitrev8", unary<reverseEachByte>},

    {"roll8l", permute<uint8_t, 3, 4, 5, 6>},
    {"roll8r", permute<uint8_t, 1, 2, 3, 4>},
    {"shuf8x8lo", permute<uint8_t, 0, 4, 1, 5>},
    {"shuf8x8hi", permute<uint8_t, 2, 6, 3, 7>},
    {"sort8x8lo", permute<uint8_t, 0, 2, 4, 6>},
    {"sort8x8hi", permute<uint8_t, 1, 3, 5, 7>},
    {"sort8", permute<uint8_t, 0, 2, 1, 3>},
    {"swap8", permute<uint8_t, 1, 0, 3, 2>},
    {"roll16", permute<uint16_t, 1, 2>},
    {"sort4x16lo", permute<uint16_t, 0, 2>},
    {"sort4x16hi", permute<uint16_t, 1, 3>},
    {"roll32", permute<uint32_t, 1, 2>},
    {"sort4x32lo", permute<uint32_t, 0, 2>},
    {"sort4x32hi", permute<uint32_t, 1, 3>},

    {"urand32", uniformBits},
    {"urand64", uniformBits},
};

} // namespace

ArrayRef<Semantics> run::integerSemantics() { return Table; }
