//===- Reuse.cpp - One proof of a codelet for all its callers -------------===//
//
// Each tile has a control program of its own, which calls the codelets that all
// tiles share. So a codelet is proved once for any caller: $m0 is its state,
// and $m1 to $m6 may point anywhere into the stack. That succeeds if it leaves
// those and its caller's frame alone, as a codelet does.
//
// Reuse only saves time. A call that does not fit is followed as usual, and if
// what reuse forgets spoils the caller's proof, that is found again without.
//
//===----------------------------------------------------------------------===//

#include "Walk.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

static bool isTemporary(unsigned Register) {
  return Register > 0 && Register < reg::FirstSaved;
}

State walk::stateOfAnyCall() {
  State S;
  for (unsigned R = 1; R < reg::SP; ++R)
    S.Registers[R] = isTemporary(R) ? Value::anywhere() : Value::inherited(R);
  S.Registers[0] = Value::exactly(Value::Table, 0, VertexStateId);
  S.sp() = Value::exactly(Value::Stack, 0);
  return S;
}

void Activation::noteReturn(const State &S) {
  StackProof &Proof = W.Result;
  Proof.Returns = true;
  for (unsigned R = 0; R < reg::SP; ++R) {
    const Value V = S.Registers[R];
    if (V == Out.Entry.Registers[R] && !isTemporary(R))
      continue;
    Proof.Changes |= 1 << R;
    Proof.LeavesAddresses |= V.isTracked() << R;
  }
  if (S.sp() != Out.Entry.sp() || S.leaked().Is == Value::Stack)
    obstruct(Problem::DynamicFrame);
}

/// True if \p S is among the states that \p Callee was proved for.
static bool fits(const State &S, const StackProof &Callee) {
  const Value Vertex = S.Registers[0], SP = S.sp();
  if (!SP.isExact(Value::Stack) || SP.Lo > 0 || SP.Lo % StackAlignment ||
      S.leaked().Is == Value::Stack ||
      (Vertex.isTracked() &&
       (Vertex.Is != Value::Table || Callee.TouchesState)))
    return false;
  for (unsigned R = reg::FirstSaved; R < reg::SP; ++R)
    if (S.Registers[R].isTracked())
      return false;
  return none_of(S.Slots, [&](const Slot &X) {
    return X.Offset < SP.Lo && X.Holds.isTracked();
  });
}

/// Returns false if the call has yet to be followed.
bool Activation::reuse(const Call &C, State &S) {
  const std::optional<Place> Back = placeOf(S.Registers[reg::Link]);
  if (!W.Reuses || W.inWorker() || C.Link != reg::Link || !Back)
    return false;
  const auto [It, IsNew] = W.Offered.try_emplace(C.Callee.key());
  if (IsNew)
    It->second = W.P.proofOfCallee(C.Callee);
  const StackProof *Callee = It->second;
  if (!Callee)
    return false;
  if (IsNew) {
    W.spend(Callee->Steps);
    append_range(W.Result.TablesRead, Callee->TablesRead);
  }
  if (!Callee->IsReusable ||
      !W.spend(Callee->Deepest.size() + S.Slots.size()) || !fits(S, *Callee) ||
      !isUInt<30>(uint64_t(InUse) + Callee->Bytes))
    return false;

  W.HasReused = true;
  CalleeNeed =
      std::max({CalleeNeed, Callee->Bytes, Callee->Declared.value_or(0)});
  const uint32_t Depth = InUse + Callee->Bytes;
  const Trail *Chain = nullptr;
  for (const CallStep &Step : reverse(Callee->Deepest))
    Chain = new (W.Trails)
        Trail{{Step.Function, Step.Site, InUse + Step.InUse}, Chain};
  const Reach Deepest = {Depth, trail(InUse, Chain)};
  deepen(Deepest, Deepest);
  if (!Callee->Returns)
    return true;

  State After = S;
  for (unsigned R = 0; R < reg::SP; ++R)
    if (Callee->Changes >> R & 1)
      After.Registers[R] =
          Callee->LeavesAddresses >> R & 1 ? Value::anywhere() : Value();
  for (Slot &X : After.Slots)
    if (X.Offset < S.sp().Lo)
      X.Holds = {};
  enqueue(*Back, After);
  return true;
}
