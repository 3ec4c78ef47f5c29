//===- Calls.cpp - Calls, returns and launches ----------------------------===//

#include "Walk.h"
#include "tessera/Support/Limits.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

const Summary &Walk::summarise(Place Function, const State &Entry,
                               const Call *Via) {
  // All that a summary takes from its call.
  const uint64_t Manner = !Via
                              ? 0
                              : 4 * (1 + Via->Link.value_or(reg::NumWritable)) +
                                    2 * Entry.InheritsSlots +
                                    (Via->Site.Section == Function.Section);
  const std::pair Key(Function.key(), (Entry.hash() >> 8 << 7) | Manner);
  const auto It = Known.find(Key);
  if (It != Known.end() && It->second->Entry == Entry)
    return *It->second;

  auto New = std::make_unique<Summary>();
  New->Entry = Entry;
  New->Origin = depthOf(Entry.sp());
  Active[Function.key()] = {Via ? Via->Site : Place{UINT32_MAX}, New->Origin};
  // On the heap, so that a long chain of calls needs little of our own stack.
  std::make_unique<Activation>(*this, Function, Via, *New)->run();
  Active.erase(Function.key());

  std::unique_ptr<Summary> &Kept = Known[Key];
  if (Kept)
    Displaced.push_back(std::move(Kept));
  Kept = std::move(New);
  return *Kept;
}

static bool isAlwaysTold(Value V) { return V.isTracked(); }

void Activation::call(const Call &C, State &S) {
  if (const auto It = W.Active.find(C.Callee.key()); It != W.Active.end()) {
    // Code may well branch back to where it came from. That is only a loop,
    // unless it takes more stack or calls itself from within.
    const bool IsLoop = !C.Link || It->second.Site == C.Site;
    if (IsLoop && depthOf(S.sp()) <= It->second.Origin)
      return enqueue(C.Callee, S);
    W.IsHopeless = true;
    obstruct(C.Link ? Problem::Recursion : Problem::GrowsInLoop);
    if (C.Link)
      resume(assumedExit(enter(S, C.Link, isAlwaysTold), C, W.Sets), S);
    return;
  }
  if (reuse(C, S))
    return;
  if (W.Active.size() > limits::CallDepth || !W.spend(64 + 2 * S.Slots.size()))
    return obstruct(Problem::TooComplex);

  const Summary *Callee = nullptr;
  if (!W.Precise)
    Callee = &W.summarise(C.Callee, enter(S, C.Link, isAlwaysTold), &C);
  if (!Callee || needsValues(*Callee, S)) {
    auto IsOurs = [&](Value V) {
      auto IsInherited = [](Value M) { return M.Is == Value::Inherited; };
      return V.Is == Value::Choice ? none_of(W.Sets.members(V), IsInherited)
                                   : !IsInherited(V);
    };
    Callee = &W.summarise(C.Callee, enter(S, C.Link, IsOurs), &C);
  }
  adopt(*Callee, S);
  for (const Exit &E : Callee->Exits)
    resume(E, S);
}

/// True if the callee does more with what it inherits than return to it, so
/// that it is the callee's stack use, and its declaration, that are concerned.
bool Activation::needsValues(const Summary &Callee, const State &S) {
  for (const auto &[Worker, Site] : Callee.Launches)
    if (leave(Worker, S, W.Sets).Is != Value::Inherited)
      return true;
  return any_of(Callee.Exits, [&](const Exit &E) {
    const Value To = leave(E.To, S, W.Sets);
    if (To.Is == Value::Inherited || E.IsAssumed)
      return false;
    const bool IsKnown = To.Is == Value::Code || To.Is == Value::Choice;
    return !IsKnown ||
           (To != Value::code(E.Next) && E.After.holderOf(Value::code(E.Next)));
  });
}

/// Makes what is known of a callee part of what is known of its caller.
void Activation::adopt(const Summary &Callee, const State &S) {
  auto FromHere = [&](Reach R) { return Reach{R.Depth, trail(InUse, R.Via)}; };
  deepen(FromHere(Callee.Bound), FromHere(Callee.Certain));
  CalleeNeed = std::max({CalleeNeed, Callee.Bound.Depth - Callee.Origin,
                         Callee.Declared.value_or(0)});
  Out.Trusts |= Callee.Trusts;
  if (Callee.Obstacle)
    obstruct(Callee.Obstacle->What, Callee.Obstacle->Via);
  if (std::optional<Note> Fault = Callee.Fault) {
    Fault->Via = trail(InUse, Fault->Via);
    fault(*Fault);
  }

  const Place Site = Here;
  for (const auto &[Worker, Where] : Callee.Launches) {
    Here = Where;
    launch(leave(Worker, S, W.Sets), {}, S);
  }
  Here = Site;
}

/// Goes on from where a callee has left by \p E.
void Activation::resume(const Exit &E, const State &Caller) {
  if (!W.spend(Caller.Slots.size() + E.After.Slots.size()))
    return;
  State S = leave(E.After, Caller, W.Sets);
  const Place Site = std::exchange(Here, E.Site);
  forEachTarget(leave(E.To, Caller, W.Sets), [&](Value To) {
    if (const std::optional<Place> At = placeOf(To))
      enqueue(*At, S);
    else if (To.Is == Value::Inherited)
      exitTo(To, E.Next, S);
    else if (!E.IsAssumed)
      obstruct(Problem::UnknownJump);
  });
  Here = Site;
}

void Activation::exitTo(Value To, Place Next, const State &S) {
  if (Via) {
    W.spend(Out.Exits.size() + S.Slots.size());
    for (Exit &E : Out.Exits)
      if (E.To == To && E.Site == Here && E.After.sp() == S.sp()) {
        E.After.absorb(S, W.Sets, /*Widen=*/false);
        return;
      }
    W.spend(32);
    Out.Exits.push_back({To, S, Here, Next});
    return;
  }
  // Only $lr holds an address when an entry starts.
  if (To != Value::inherited(reg::Link))
    return obstruct(Problem::UnknownJump);
  if (W.From.As == Start::Callee)
    return noteReturn(S);
  for (uint8_t R = reg::SP; R >= reg::FirstSaved && !W.Result.Unrestored; --R)
    if (S.Registers[R] != Out.Entry.Registers[R])
      W.Result.Unrestored = {Here, R};
}

/// The code addresses in a vertex state that has been built on the stack.
static std::vector<StatePointer> pointersFrom(Value Vertex, const State &S,
                                              const Choices &Sets) {
  std::vector<StatePointer> Pointers;
  if (!Vertex.isExact(Value::Stack))
    return Pointers;
  for (const auto &[Offset, V] : S.Slots) {
    const ArrayRef<Value> Members =
        V.Is == Value::Choice ? Sets.members(V) : ArrayRef(V);
    if (Offset >= Vertex.Lo && all_of(Members, placeOf))
      for (const Value Member : Members)
        Pointers.push_back({uint32_t(Offset) - Vertex.Lo, *placeOf(Member)});
  }
  return Pointers;
}

void Activation::startWorkers(const Op &O, State &S) {
  const Value Vertex = read(O.B, O, S) + read(O.C, O, S);
  if (Vertex.Is == Value::Stack) {
    share(Vertex, S);
    W.spend(S.Slots.size());
    for (const auto &[Offset, V] : S.Slots)
      if (Offset >= Vertex.Lo)
        share(V, S);
  }
  launch(read(O.A, O, S), O.Steps ? Value() : Vertex, S);
}

void Activation::launch(Value Worker, Value Vertex, const State &S) {
  const std::vector<StatePointer> Pointers = pointersFrom(Vertex, S, W.Sets);
  auto Add = [&](std::optional<Place> At) {
    if (W.spend(8 + S.Slots.size() + Pointers.size()))
      W.Result.Launches.push_back({Here, At, Pointers});
  };
  forEachTarget(Worker, [&](Value To) {
    if (To.Is == Value::Inherited && Via) {
      W.spend(Out.Launches.size());
      if (!is_contained(Out.Launches, std::pair(To, Here)))
        Out.Launches.emplace_back(To, Here);
    } else if (placeOf(To) || !forEachListedCallee(Add)) {
      Add(placeOf(To));
    }
  });
}

/// Returns false unless the function lists its callees, and all are code.
bool Activation::forEachListedCallee(function_ref<void(Place)> Visit) {
  if (!Declares || !Declares->ListsCallees)
    return false;
  bool AllKnown = true;
  for (const Referent &Callee : W.P.listedCallees(Function)) {
    W.spend(1);
    forEachTarget(valueOf(Callee), [&](Value To) {
      if (const std::optional<Place> At = placeOf(To))
        Visit(*At);
      else
        AllKnown = false;
    });
  }
  Out.Trusts = true;
  return AllKnown;
}
