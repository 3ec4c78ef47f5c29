//===- Value.cpp - Arithmetic on what is known ----------------------------===//

#include "Value.h"
#include "llvm/Support/MathExtras.h"
#include <bit>

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

/// So few of an address's bits tell its alignment, and cannot rebuild it.
static constexpr int32_t AlignmentBits = 0xfff;

Value Value::between(int64_t Lo, int64_t Hi, unsigned Stride) {
  if (Lo == Hi)
    return number(Lo);
  if (Lo <= NoLo || Hi >= NoHi)
    return {};
  return {Number, uint8_t(Stride), false, false, 0, int32_t(Lo), int32_t(Hi)};
}

static unsigned strideOf(int64_t Distance) {
  return std::min<unsigned>(std::countr_zero(uint64_t(Distance)),
                            Value::NoStride);
}

static bool isPointer(Value V) {
  return V.Is == Value::Stack || V.Is == Value::Code || V.Is == Value::Table;
}

static bool isNatural(Value V) { return V.Is == Value::Number && V.Lo >= 0; }

/// Moves \p Base by each of \p By, a number.
static Value displace(Value Base, Value By) {
  auto Move = [](int32_t Bound, int32_t Amount, int32_t None) -> int32_t {
    const int64_t Sum = int64_t(Bound) + Amount;
    const bool Lost = Bound == None || Amount == None || Sum <= Value::NoLo ||
                      Sum >= Value::NoHi;
    return Lost ? None : Sum;
  };
  Base.Lo = Move(Base.Lo, By.Lo, Value::NoLo);
  Base.Hi = Move(Base.Hi, By.Hi, Value::NoHi);
  Base.Stride = Base.isBounded() ? std::min(Base.Stride, By.Stride) : 0;
  return Base;
}

static Value negate(Value N) {
  return N.isBounded()
             ? Value::between(-int64_t(N.Hi), -int64_t(N.Lo), N.Stride)
             : Value();
}

static int32_t fold(Arithmetic Does, uint32_t A, uint32_t B) {
  // clang-format off
  switch (Does) {
  case Arithmetic::Add:      return A + B;
  case Arithmetic::Sub:      return A - B;
  case Arithmetic::Mul:      return A * B;
  case Arithmetic::And:      return A & B;
  case Arithmetic::AndNot:   return A & ~B;
  case Arithmetic::Or:       return A | B;
  case Arithmetic::Shl:      return A << B % 32;
  case Arithmetic::Shr:      return A >> B % 32;
  case Arithmetic::Min:      return std::min<int32_t>(A, B);
  case Arithmetic::Max:      return std::max<int32_t>(A, B);
  case Arithmetic::Equal:    return A == B;
  case Arithmetic::NotEqual: return A != B;
  case Arithmetic::Less:     return int32_t(A) < int32_t(B);
  case Arithmetic::Below:    return A < B;
  }
  // clang-format on
  llvm_unreachable("all kinds of arithmetic are listed");
}

static Value scale(Value N, int64_t Factor) {
  if (!N.isBounded())
    return {};
  const int64_t First = N.Lo * Factor, Last = N.Hi * Factor;
  return Value::between(
      std::min(First, Last), std::max(First, Last),
      std::min<unsigned>(N.Stride + strideOf(Factor), Value::NoStride));
}

static Value mask(Value V, int32_t Mask) {
  if (Mask >= 0 && (V.Is != Value::Stack || Mask <= AlignmentBits))
    return Value::between(0, Mask, strideOf(Mask));
  if (V.Is != Value::Stack)
    return {};
  // Aligning down. The stack's own alignment decides the low bits, and the
  // others may be anything.
  const int64_t Alignment = -int64_t(Mask);
  if (Alignment <= 0 || !isPowerOf2_64(Alignment))
    return Value::tainted();
  if (!V.isExact())
    return displace(V, Value::between(1 - Alignment, 0));
  const int64_t Known = std::min<int64_t>(Alignment, StackAlignment);
  const int64_t Dropped = V.Lo & (Known - 1);
  return displace(V, Value::between(Known - Alignment - Dropped, -Dropped,
                                    strideOf(StackAlignment)));
}

/// Both are numbers, and not both are exact.
static Value computeRange(Arithmetic Does, Value A, Value B) {
  switch (Does) {
  case Arithmetic::Sub:
    B = negate(B);
    [[fallthrough]];
  case Arithmetic::Add:
    return Value::between(int64_t(A.Lo) + B.Lo, int64_t(A.Hi) + B.Hi,
                          std::min(A.Stride, B.Stride));
  case Arithmetic::Mul:
    return B.isExact()   ? scale(A, B.Lo)
           : A.isExact() ? scale(B, A.Lo)
                         : Value();
  case Arithmetic::Shl:
    return B.isExact() ? scale(A, int64_t(1) << (B.Lo & 31)) : Value();
  case Arithmetic::Shr:
    if (!B.isExact())
      return {};
    return isNatural(A)
               ? Value::between(A.Lo >> (B.Lo & 31), A.Hi >> (B.Lo & 31))
               : Value::between(0, UINT32_MAX >> (B.Lo & 31));
  case Arithmetic::Min:
  case Arithmetic::Max:
    // One bound is worth keeping: the other may follow.
    A.Lo = fold(Does, A.Lo, B.Lo);
    A.Hi = fold(Does, A.Hi, B.Hi);
    A.Stride = A.Lo == A.Hi ? Value::NoStride : 0;
    return A;
  default:
    return {};
  }
}

/// At least one is a pointer. Empty if the result is not followed.
static std::optional<Value> computePointer(Arithmetic Does, Value A, Value B) {
  if (Does == Arithmetic::Add && A.Is == Value::Number)
    std::swap(A, B);
  if (Does == Arithmetic::Add && B.Is == Value::Number) {
    // An index into a table is taken to stay in the table. Its start has to be
    // kept, to say which table that is.
    if (A.Is == Value::Table && !B.isBounded())
      B = {Value::Number, 0, false, false, 0, 0};
    return displace(A, B);
  }
  if (Does == Arithmetic::Sub && B.Is == Value::Number)
    return displace(A, negate(B));
  if (Does == Arithmetic::Sub && A.Is == B.Is && A.Id == B.Id && !A.Doubtful &&
      !B.Doubtful) {
    if (!A.isBounded() || !B.isBounded())
      return Value();
    return computeRange(Does, A, B);
  }
  return std::nullopt;
}

/// At least one is a stray, which is followed only through steps of a known
/// size. Empty if the result is none.
static std::optional<Value> computeStray(Arithmetic Does, Value A, Value B) {
  if (Does == Arithmetic::Add && A.Is != Value::Stray)
    std::swap(A, B);
  if (Does > Arithmetic::Sub || A.Is != Value::Stray || isPointer(B))
    return std::nullopt;
  if (B.Is != Value::Number || !B.isBounded())
    return A;
  return displace(A, Does == Arithmetic::Add ? B : negate(B));
}

Value walk::computeFromKnown(Arithmetic Does, Value A, Value B) {
  const Value Zero = Value::number(0);
  if (Does == Arithmetic::Add || Does == Arithmetic::Or) {
    if (A == Zero || B == Zero)
      return A == Zero ? B : A;
  }
  if (A.Is == Value::Stray || B.Is == Value::Stray)
    if (const std::optional<Value> Result = computeStray(Does, A, B))
      return *Result;
  for (Value *V : {&A, &B})
    if (!isPointer(*V) && V->Is != Value::Number)
      *V = {};

  if (A.isExact(Value::Number) && B.isExact(Value::Number))
    return Value::number(fold(Does, A.Lo, B.Lo));
  if (Does >= Arithmetic::Equal)
    return Value::between(0, 1);
  if (Does == Arithmetic::And && A.isExact(Value::Number))
    return mask(B, A.Lo);
  if (Does == Arithmetic::And && B.isExact(Value::Number))
    return mask(A, B.Lo);
  if (Does == Arithmetic::AndNot && B.isExact(Value::Number))
    return mask(A, ~B.Lo);
  if (!isPointer(A) && !isPointer(B))
    return computeRange(Does, A, B);
  if (const std::optional<Value> Result = computePointer(Does, A, B))
    return *Result;
  return A.Is == Value::Stack || B.Is == Value::Stack ? Value::tainted()
                                                      : Value();
}

bool walk::canTest(Value V, Condition Test, bool Outcome) {
  if (V.Is != Value::Number)
    return true;
  if (Test == Condition::NotZero || Test == Condition::NotNegative)
    Outcome = !Outcome;
  if (Test == Condition::Zero || Test == Condition::NotZero)
    return Outcome ? V.Lo <= 0 && V.Hi >= 0 : V.Lo || V.Hi;
  return Outcome ? V.Lo < 0 : V.Hi >= 0;
}

Value Choices::make(std::vector<Value> Members) {
  Work += 8 * Members.size();
  removeDuplicates(Members);
  if (members(Value::null()) == ArrayRef(Members))
    return Value::null();
  const auto [It, IsNew] = Ids.try_emplace(std::move(Members), Sets.size() + 1);
  if (IsNew)
    Sets.push_back(&It->first);
  return Value::exactly(Value::Choice, 0, It->second);
}

/// The range that covers two with the same origin.
static Value hull(Value A, Value B, bool Widen) {
  Value Both = A;
  Both.Doubtful |= B.Doubtful;
  Both.Sinking |= B.Sinking;
  if (B.Lo < A.Lo) {
    Both.Lo = Widen ? Value::NoLo : B.Lo;
    Both.Sinking |= Widen && B.Lo != Value::NoLo &&
                    (A.Is == Value::Stack || A.Is == Value::Stray);
  }
  if (B.Hi > A.Hi)
    Both.Hi = Widen ? Value::NoHi : B.Hi;
  Both.Stride = !Both.isBounded()
                    ? 0
                    : std::min<unsigned>(
                          {A.Stride, B.Stride, strideOf(int64_t(A.Lo) - B.Lo)});
  return Both;
}

Value Choices::joinDifferent(Value A, Value B, bool Widen) {
  auto IsChoosable = [](Value V) {
    return V.isExact(Value::Code) || V.Is >= Value::Inherited ||
           V == Value::number(0);
  };
  if (IsChoosable(A) && IsChoosable(B)) {
    // Every case of a switch brings the same two together.
    const auto [It, IsNew] = Unions.try_emplace({A, B});
    if (!IsNew)
      return It->second;
    std::vector<Value> Members;
    for (const Value V : {A, B})
      append_range(Members, V.Is == Value::Choice ? members(V) : ArrayRef(V));
    return It->second = make(std::move(Members));
  }
  if (A.Is == B.Is && A.Id == B.Id)
    return hull(A, B, Widen);

  // A store through one of these matters even if it is only possible.
  for (const Value::Kind Kept : {Value::Stack, Value::Stray, Value::Table}) {
    if (A.Is != Kept && B.Is != Kept)
      continue;
    const Value Other = A.Is == Kept ? B : A;
    if (Other.Is == Value::Stray)
      return hull(A.as(Kept), B.as(Kept), Widen);
    if (Other.Is == Value::Table)
      LostTables.push_back(Other);
    return (A.Is == Kept ? A : B).as(Kept);
  }
  return {};
}
