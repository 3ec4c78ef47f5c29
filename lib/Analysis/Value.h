//===- Value.h - What is known of a register or a stack slot --------------===//
//
// The invariant that proofs rest on: a value that may be derived from a stack
// address, in $m registers and stack slots, is always of kind Stack, however
// little else is known of it.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_ANALYSIS_VALUE_H
#define TESSERA_LIB_ANALYSIS_VALUE_H

#include "tessera/Analysis/Program.h"
#include <cstring>
#include <map>
#include <set>

namespace tessera::walk {

/// Stands for Lo, Lo + 2^Stride and so on up to Hi, counted from an origin that
/// depends on the kind. The default is any number at all.
struct Value {
  enum Kind : uint8_t {
    Number,
    Stack, ///< From the entry's $sp, or in a worker from $mworker_base.
    /// Likewise, but only if it is a stack address that was put somewhere else
    /// and has been read back. Far more likely, it is any number at all.
    Stray,
    Code,  ///< From the start of section Id.
    Table, ///< Likewise, in a data section that holds addresses.
    /// What the caller left in register Id, or if that is InSlot, in the slot
    /// at Lo. It is no stack address.
    Inherited,
    Choice, ///< One of set Id of code addresses, inherited values and null.
  };

  static constexpr int32_t NoLo = INT32_MIN, NoHi = INT32_MAX;
  static constexpr uint8_t NoStride = 31;
  static constexpr uint32_t InSlot = UINT32_MAX;

  Kind Is = Number;
  uint8_t Stride = 0;
  bool Doubtful = false; ///< It may not be of its kind after all.
  bool Sinking = false;  ///< It gets lower with each pass of a loop.
  uint32_t Id = 0;
  int32_t Lo = NoLo, Hi = NoHi;

  static constexpr Value exactly(Kind Is, int32_t Offset, uint32_t Id = 0) {
    return {Is, NoStride, false, false, Id, Offset, Offset};
  }
  static constexpr Value number(int32_t N) { return exactly(Number, N); }
  static Value between(int64_t Lo, int64_t Hi, unsigned Stride = 0);
  static Value code(Place At) { return exactly(Code, At.Offset, At.Section); }
  static Value inherited(unsigned Register) {
    return exactly(Inherited, 0, Register);
  }
  static Value inheritedSlot(int32_t Offset) {
    return exactly(Inherited, Offset, InSlot);
  }
  /// Zero, as a code pointer that is not set. Nothing but a jump relies on it.
  static Value null() { return exactly(Choice, 0); }
  /// Something computed from a stack address in a way that is not followed.
  static Value tainted() { return {Stack, 0, true}; }

  /// Any stack address at all.
  static Value anywhere() { return {Stack}; }

  /// A store through it, if nothing else, would matter to a proof.
  bool isTracked() const { return Is == Stack || Is == Stray || Is == Table; }
  Value as(Kind K) const { return {K, Stride, true, Sinking, Id, Lo, Hi}; }
  /// Itself, unless it is a number.
  Value lessNumber() const {
    return Is != Number ? *this : Lo || Hi ? Value() : null();
  }

  bool isUnknown() const { return *this == Value(); }
  bool isBounded() const { return isExact() || (Lo != NoLo && Hi != NoHi); }
  bool isExact() const { return Lo == Hi && !Doubtful; }
  bool isExact(Kind K) const { return Is == K && isExact(); }

  /// How many values it stands for.
  uint64_t count() const { return (uint64_t(int64_t(Hi) - Lo) >> Stride) + 1; }
  int32_t nth(uint32_t N) const { return Lo + (int64_t(N) << Stride); }

  auto operator<=>(const Value &) const = default;
  bool operator==(const Value &Other) const {
    return !std::memcmp(this, &Other, sizeof(Value));
  }
};

Value computeFromKnown(Arithmetic Does, Value A, Value B);
inline Value compute(Arithmetic Does, Value A, Value B) {
  // Most arithmetic is on data, of which nothing is known.
  if (Does <= Arithmetic::Sub && A.Is == Value::Number &&
      B.Is == Value::Number && (A.isUnknown() || B.isUnknown()))
    return {};
  return computeFromKnown(Does, A, B);
}
inline Value operator+(Value A, Value B) {
  return compute(Arithmetic::Add, A, B);
}

/// Whether a test of \p V can have the result \p Outcome.
bool canTest(Value V, Condition Test, bool Outcome);

/// Keeps the order, since no result may depend on how sections are numbered.
template <typename T> void removeDuplicates(std::vector<T> &Items) {
  if (Items.size() < 2)
    return;
  std::set<T> Seen;
  std::erase_if(Items,
                [&](const T &Item) { return !Seen.insert(Item).second; });
}

/// Owns the sets that values of kind Choice name.
class Choices {
public:
  /// \p Members are exact code addresses, inherited values or the number 0.
  Value make(std::vector<Value> Members);
  ArrayRef<Value> members(Value V) const {
    static constexpr Value Zero = Value::number(0);
    return V.Id ? ArrayRef(*Sets[V.Id - 1]) : ArrayRef(Zero);
  }

  /// A value that covers both. To \p Widen is to drop each bound that moves,
  /// so that a loop settles.
  Value join(Value A, Value B, bool Widen = false) {
    return A == B ? A : joinDifferent(A, B, Widen);
  }

  /// The members made so far, as a measure of the work done.
  uint64_t work() const { return Work; }
  /// The addresses of tables that a join could not keep.
  ArrayRef<Value> lostTables() const { return LostTables; }

private:
  Value joinDifferent(Value A, Value B, bool Widen);

  std::map<std::vector<Value>, uint32_t> Ids;
  std::vector<const std::vector<Value> *> Sets;
  std::map<std::pair<Value, Value>, Value> Unions;
  std::vector<Value> LostTables;
  uint64_t Work = 0;
};

} // namespace tessera::walk

#endif
