//===- StackProof.cpp - How much stack an entry needs, from its code ------===//

#include "Walk.h"
#include "tessera/Support/Limits.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

static constexpr uint64_t Budget = limits::StackStepsPerEntry;
static constexpr Effort Reusing = {false, true, 32, Budget};
static constexpr Effort Quick = {false, false, 32, Budget};
static constexpr Effort Precise[] = {{true, false, 2, Budget / 8},
                                     {true, false, 260, Budget / 8}};

static State initialState(const Start &From) {
  if (From.As == Start::Callee)
    return stateOfAnyCall();
  State S;
  if (From.RunsIn == Context::Worker)
    return S;
  // The image's entry has no caller whose registers it could preserve.
  for (unsigned R = From.As == Start::ImageEntry ? reg::Link : reg::FirstSaved;
       R < reg::SP; ++R)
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
  const Summary &Entry = W.summarise(W.From.At, initialState(W.From), nullptr);
  for (const Value Table : W.Sets.lostTables())
    W.loseTable(Table);
  StackProof Proof = std::move(W.Result);
  Proof.Status = Entry.Obstacle ? StackStatus::Unknown
                 : Entry.Trusts ? StackStatus::Declared
                                : StackStatus::Proven;
  Proof.Bytes = Entry.Bound.Depth;
  W.IsTight = Entry.Bound.Depth == Entry.Certain.Depth;
  Proof.Declared = Entry.Declared;
  Proof.Deepest = chainOf(Entry.Bound.Via);
  Proof.Obstacle = findingOf(Entry.Obstacle);
  Proof.Fault = findingOf(Entry.Fault);
  append_range(Proof.Sections, make_first_range(W.Sections));
  Proof.Steps += W.Sets.work();
  sort(Proof.Reached);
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

static bool isFlawless(const StackProof &Proof) {
  return shortfall(Proof) == std::tuple(StackStatus::Proven, false, false);
}

StackProof tessera::proveStack(Program &P, const Start &From) {
  std::optional<Walk> First(std::in_place, P, From, Reusing);
  StackProof Proof = finish(*First);
  if (From.As == Start::Callee) {
    Proof.IsReusable =
        isFlawless(Proof) && First->IsTight && !First->WasObstructed;
    return Proof;
  }
  uint64_t Steps = Proof.Steps;
  if (!isFlawless(Proof) && First->HasReused) {
    Proof = finish(First.emplace(P, From, Quick));
    Steps += Proof.Steps;
  }
  if (isFlawless(Proof) || First->IsHopeless || Proof.Steps > Budget) {
    Proof.Steps = Steps;
    return Proof;
  }

  for (const Effort &How : Precise) {
    Walk Again(P, From, How);
    StackProof Other = finish(Again);
    Steps += Other.Steps;
    // A walk that stops short has seen too little to clear the code of
    // anything.
    if (!Again.WasObstructed && shortfall(Other) < shortfall(Proof) &&
        (&How == std::end(Precise) - 1 ||
         (isFlawless(Other) && Again.IsTight))) {
      Proof = std::move(Other);
      break;
    }
  }
  Proof.Steps = Steps;
  return Proof;
}
