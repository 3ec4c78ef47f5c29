//===- State.cpp - What is known at one point of one function -------------===//

#include "State.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

Value State::slot(int32_t Offset) const {
  const Slot *It = std::ranges::lower_bound(Slots, Offset, {}, &Slot::Offset);
  return It != Slots.end() && It->Offset == Offset ? It->Holds
                                                   : unlisted(Offset);
}

void State::setSlot(int32_t Offset, Value V) {
  Slot *It = std::ranges::lower_bound(Slots, Offset, {}, &Slot::Offset);
  if (It != Slots.end() && It->Offset == Offset)
    It->Holds = V;
  else
    Slots.insert(It, {Offset, V});
}

std::optional<unsigned> State::holderOf(Value V) const {
  const auto It = find(Registers, V);
  if (It == Registers.end())
    return std::nullopt;
  return It - Registers.begin();
}

bool State::absorb(const State &Other, Choices &Sets, bool Widen) {
  bool Changed = false;
  auto Join = [&](Value Mine, Value Theirs) {
    const Value Both = Sets.join(Mine, Theirs, Widen);
    Changed |= Both != Mine;
    return Both;
  };
  for (unsigned I = 0; I < Registers.size(); ++I)
    if (Registers[I] != Other.Registers[I])
      Registers[I] = Join(Registers[I], Other.Registers[I]);
  if (Slots == Other.Slots)
    return Changed;

  decltype(Slots) Merged;
  ArrayRef<Slot> Mine = Slots, Theirs = Other.Slots;
  while (!Mine.empty() || !Theirs.empty()) {
    const int32_t Offset = Mine.empty() ? Theirs[0].Offset
                           : Theirs.empty()
                               ? Mine[0].Offset
                               : std::min(Mine[0].Offset, Theirs[0].Offset);
    auto Take = [&](ArrayRef<Slot> &From) {
      return !From.empty() && From[0].Offset == Offset
                 ? From.consume_front().Holds
                 : unlisted(Offset);
    };
    Merged.push_back({Offset, Join(Take(Mine), Take(Theirs))});
  }
  // A slot that one path has written must be listed, even if it is unknown.
  Changed |= Merged.size() != Slots.size();
  Slots = std::move(Merged);
  return Changed;
}

void State::forgetNumbers() {
  for (Value &V : Registers)
    if (V.Is == Value::Number && !V.isUnknown())
      V = V.lessNumber();
  for (Slot &S : Slots)
    S.Holds = S.Holds.lessNumber();
}

uint64_t State::hash() const {
  static_assert(std::has_unique_object_representations_v<Slot>);
  auto Hash = [](const auto &Items) {
    return xxh3_64bits(ArrayRef(reinterpret_cast<const uint8_t *>(Items.data()),
                                Items.size() * sizeof(Items[0])));
  };
  return Hash(Registers) ^ Hash(Slots);
}

State walk::enter(const State &Caller, std::optional<unsigned> Link,
                  function_ref<bool(Value)> Tell) {
  State Callee;
  for (const auto &[I, V] : enumerate(Caller.Registers))
    Callee.Registers[I] = I != Link && Tell(V) ? V : Value::inherited(I);
  Callee.InheritsSlots = Caller.InheritsSlots || !Tell(Value());
  for (const auto &[Offset, V] : Caller.Slots) {
    if (Tell(V))
      Callee.Slots.push_back({Offset, V});
    else if (!Callee.InheritsSlots)
      Callee.Slots.push_back({Offset, Value::inheritedSlot(Offset)});
  }
  return Callee;
}

Value walk::leave(Value V, const State &Caller, Choices &Sets) {
  if (V.Is == Value::Inherited)
    return V.Id == Value::InSlot ? Caller.slot(V.Lo) : Caller.Registers[V.Id];
  if (V.Is != Value::Choice || V == Value::null())
    return V;
  std::vector<Value> Members;
  for (const Value Member : Sets.members(V)) {
    const Value Outer = leave(Member, Caller, Sets).lessNumber();
    if (Outer.Is == Value::Choice)
      append_range(Members, Sets.members(Outer));
    else if (Outer.Is == Value::Inherited || Outer.isExact(Value::Code))
      Members.push_back(Outer);
    else
      return {};
  }
  return Sets.make(std::move(Members));
}

State walk::leave(const State &Callee, const State &Caller, Choices &Sets) {
  State After = Caller;
  for (const auto &[I, V] : enumerate(Callee.Registers))
    After.Registers[I] = leave(V, Caller, Sets);
  for (const auto &[Offset, V] : Callee.Slots)
    After.setSlot(Offset, leave(V, Caller, Sets));
  return After;
}
