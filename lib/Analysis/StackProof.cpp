//===- StackProof.cpp - How much stack an entry needs, from its code ------===//

#include "Walk.h"
#include "tessera/Support/Limits.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

Walk::Walk(Program &P, const Start &From, bool Precise)
    : P(P), From(From), Precise(Precise),
      Budget(limits::StackStepsPerEntry / (Precise ? 8 : 1)) {}

static State initialState(Context RunsIn) {
  State S;
  if (RunsIn == Context::Worker)
    return S;
  for (unsigned R = reg::FirstSaved; R < reg::SP; ++R)
    S.Registers[R] = Value::inherited(R);
  S.sp() = Value::exactly(Value::Stack, 0);
  return S;
}

static CallChain chainOf(const Trail *Link) {
  CallChain Chain;
  for (; Link; Link = Link->Next)
    Chain.push_back(Link->Step);
  return Chain;
}

static std::optional<Finding> findingOf(const std::optional<Note> &N) {
  if (!N)
    return std::nullopt;
  return Finding{N->What, chainOf(N->Via), N->Bytes, N->Declared, N->Culprit};
}

static StackProof finish(Walk &W) {
  const Summary &Entry =
      W.summarise(W.From.At, initialState(W.From.RunsIn), nullptr);
  for (const Value Table : W.Sets.lostTables())
    W.loseTable(Table);
  StackProof Proof = std::move(W.Result);
  Proof.Status = Entry.Obstacle ? StackStatus::Unknown
                 : Entry.Trusts ? StackStatus::Declared
                                : StackStatus::Proven;
  Proof.Bytes = Entry.Bound.Depth;
  Proof.Declared = Entry.Declared;
  Proof.Deepest = chainOf(Entry.Bound.Via);
  Proof.Obstacle = findingOf(Entry.Obstacle);
  Proof.Fault = findingOf(Entry.Fault);
  Proof.Sections.assign(W.Sections.begin(), W.Sections.end());
  Proof.Steps += W.Sets.work();
  removeDuplicates(Proof.Launches);
  removeDuplicates(Proof.TablesRead);
  removeDuplicates(Proof.TablesWritten);
  removeDuplicates(Proof.Checked);
  return Proof;
}

/// What a proof leaves to be desired, with the worst first.
static auto shortfall(const StackProof &Proof) {
  auto IsUnknown = [](const Launch &L) { return !L.Worker; };
  return std::tuple(Proof.Status, any_of(Proof.Launches, IsUnknown),
                    Proof.Fault.has_value());
}

StackProof tessera::proveStack(Program &P, const Start &From) {
  Walk Quick(P, From, /*Precise=*/false);
  StackProof Proof = finish(Quick);
  if (shortfall(Proof) == std::tuple(StackStatus::Proven, false, false) ||
      Quick.IsHopeless || Proof.Steps > Quick.Budget)
    return Proof;

  Walk Precise(P, From, /*Precise=*/true);
  StackProof Second = finish(Precise);
  const uint64_t Steps = Proof.Steps + Second.Steps;
  // A walk that stops short has seen too little to clear the code of anything.
  if (!Precise.WasObstructed && shortfall(Second) < shortfall(Proof))
    Proof = std::move(Second);
  Proof.Steps = Steps;
  return Proof;
}
