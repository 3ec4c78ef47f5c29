//===- State.h - What is known at one point of one function ---------------===//

#ifndef TESSERA_LIB_ANALYSIS_STATE_H
#define TESSERA_LIB_ANALYSIS_STATE_H

#include "Value.h"
#include <array>

namespace tessera::walk {

/// A word of the stack or the scratch area.
struct Slot {
  int32_t Offset;
  Value Holds;

  bool operator==(const Slot &) const = default;
};

struct State {
  /// After the $m registers come leaked() and shared().
  std::array<Value, reg::NumWritable + 2> Registers;
  SmallVector<Slot, 4> Slots; ///< By offset.
  /// A slot that is not listed still holds what the caller left there. If that
  /// is not of interest, it reads as unknown.
  bool InheritsSlots = false;

  Value &sp() { return Registers[reg::SP]; }
  const Value &sp() const { return Registers[reg::SP]; }

  /// If of kind Stack, the addresses that have gone to other memory, an $a
  /// register or a control register.
  Value &leaked() { return Registers[reg::NumWritable]; }
  const Value &leaked() const { return Registers[reg::NumWritable]; }
  /// Likewise, those that have gone there or to a worker.
  Value &shared() { return Registers[reg::NumWritable + 1]; }
  const Value &shared() const { return Registers[reg::NumWritable + 1]; }

  /// What is read from anywhere that is not followed.
  Value outside() const {
    return leaked().Is == Value::Stack ? leaked().as(Value::Stray) : Value();
  }

  Value slot(int32_t Offset) const;
  void setSlot(int32_t Offset, Value V);

  /// The register that holds \p V, if one does.
  std::optional<unsigned> holderOf(Value V) const;

  /// Makes this cover \p Other too, and returns true if that changed it.
  bool absorb(const State &Other, Choices &Sets, bool Widen);
  void forgetNumbers();
  uint64_t hash() const;

  bool operator==(const State &) const = default;

private:
  Value unlisted(int32_t Offset) const {
    return InheritsSlots ? Value::inheritedSlot(Offset) : Value();
  }
};

/// What a callee is told of \p Caller: the values that \p Tell picks. It
/// inherits the rest, and always the return address in \p Link.
State enter(const State &Caller, std::optional<unsigned> Link,
            function_ref<bool(Value)> Tell);

/// \p V, a callee's value, in the terms of \p Caller.
Value leave(Value V, const State &Caller, Choices &Sets);
State leave(const State &Callee, const State &Caller, Choices &Sets);

} // namespace tessera::walk

#endif
