//===- Control.cpp - Following control within one activation --------------===//

#include "Walk.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

/// The most values that are followed one by one, for $sp and for a jump.
static constexpr unsigned MostStackPointers = 16, MostTargets = 1024;
/// What keeping a state costs, in steps, beside its slots.
static constexpr unsigned StateCost = 16;

void Activation::run() {
  State S = Out.Entry;
  enqueue(Function, S);
  while (!Queue.empty()) {
    Node &N = *Queue.top().N;
    Queue.pop();
    N.IsQueued = false;
    N.IsVisited = true;
    S = N.Before;
    IsFirst = !N.Sibling;
    runBlock(N.At, S);
    if (!W.spend(0)) {
      obstruct(Problem::TooComplex);
      break;
    }
  }
  conclude();
}

void Activation::enqueue(Place At, State &S) {
  if (!W.spend(StateCost + S.Slots.size()))
    return;
  if (!W.Precise)
    S.forgetNumbers();
  const uint64_t Key = W.Precise                      ? S.hash()
                       : S.sp().isExact(Value::Stack) ? uint32_t(S.sp().Lo)
                                                      : UINT64_MAX;
  Node *&Latest = NodesAt[At.key()];
  Node *N = Latest;
  unsigned Visits = 0;
  for (; N && N->Key != Key; N = N->Sibling)
    ++Visits;
  W.spend(Visits / 4);
  if (!N && Visits < W.Visits) {
    if (!Latest)
      W.Result.Reached.push_back(At);
    Latest = new (Nodes.Allocate()) Node{At, Key, S, Latest};
    return schedule(*Latest);
  }
  // Past the bound, the latest visit stands for all further ones.
  if (!N)
    N = Latest;
  if (N->Before.absorb(S, W.Sets, N->IsVisited) && !N->IsQueued)
    schedule(*N);
}

void Activation::schedule(Node &N) {
  const uint32_t Rank =
      W.Sections.try_emplace(N.At.Section, W.Sections.size()).first->second;
  N.IsQueued = true;
  Queue.push({{Rank, N.At.Offset}, W.Result.Steps, &N});
}

/// Returns null, having noted why, if nothing at \p At can be executed.
const Op *Activation::fetch(ArrayRef<Op> Code, Place At) {
  if (At.Offset / 4 >= Code.size()) {
    obstruct(Problem::LeavesSection);
    return nullptr;
  }
  Here = At;
  const Op &O = Code[At.Offset / 4];
  if (O.Kind == OpKind::Invalid || At.Offset % 4) {
    obstruct(Problem::NoInstruction);
    return nullptr;
  }
  constexpr unsigned Bases = 1 << reg::WorkerBase | 1 << reg::VertexBase;
  W.Result.ActsAsWorker |= !O.InSupervisor || O.Reads & Bases;
  if (!O.runsIn(W.From.RunsIn)) {
    fault({Problem::IllegalInstruction, trail(InUse)});
    return nullptr;
  }
  return &O;
}

/// A debugger can go on after a trap. But one that only padding parts from a
/// label, or from the end of its section, is the end of its function.
bool Activation::canResume(ArrayRef<Op> Code, Place At) {
  while (At.Offset / 4 < Code.size() && !W.P.isLabelled(At) && W.spend(1)) {
    const Op &O = Code[At.Offset / 4];
    if (O.Kind != OpKind::Compute || O.Data != reg::Unspecified)
      return O.runsIn(W.From.RunsIn);
    At.Offset += O.Length;
  }
  return false;
}

/// Follows code from \p At up to the first transfer of control.
void Activation::runBlock(Place At, State &S) {
  const ArrayRef<Op> Code = W.P.code(At.Section);
  Here = At;
  if (At.Offset && At.Offset == 4 * Code.size())
    Here.Offset -= 4; // The end of a section has no source line.
  if (!S.sp().isExact() && !settleStackPointer(S, nullptr))
    return;
  InUse = depthOf(S.sp());

  while (const Op *O = fetch(Code, At)) {
    if (!W.spend(1))
      return;
    At.Offset += O->Length;
    switch (O->Kind) {
    case OpKind::Jump:
      return jump(read(O->B, *O, S), At, S, std::nullopt);
    case OpKind::Branch:
      return branch(*O, At, S);
    case OpKind::Call:
      write(O->Data, Value::code(At), S);
      if (std::exchange(MovedSP, false) && !settleStackPointer(S, nullptr))
        return;
      return jump(read(O->B, *O, S), At, S,
                  O->Data < reg::NumWritable ? std::optional(O->Data)
                                             : std::nullopt);
    case OpKind::Exit:
      W.Result.Exits = true;
      return;
    case OpKind::Trap:
      if (!canResume(Code, At))
        return;
      break;
    case OpKind::Repeat:
      if (!repeat(*O, Code, At, S))
        return;
      At.Offset += 8 * (O->Bytes + 1);
      break;
    case OpKind::Launch:
      startWorkers(*O, S);
      break;
    default:
      execute(*O, S);
      if (std::exchange(MovedSP, false) && !settleStackPointer(S, &At))
        return;
    }
  }
}

/// Leaves \p S as it is after the loop. Returns false if the path ends in it.
bool Activation::repeat(const Op &O, ArrayRef<Op> Code, Place Body, State &S) {
  const uint32_t End = Body.Offset + 8 * (O.Bytes + 1);
  auto RunBody = [&](State &Pass) {
    if (!W.spend(StateCost + Pass.Slots.size() + O.Bytes))
      return false;
    for (Place At = Body; At.Offset < End; At.Offset += 8) {
      const Op *Inner = fetch(Code, At);
      if (!Inner)
        return false;
      if (!Inner->Bundled || Inner->Kind >= OpKind::GetPC) {
        fault({Problem::IllegalInRepeat, trail(InUse)});
        return false;
      }
      execute(*Inner, Pass);
      if (std::exchange(MovedSP, false) && !settleStackPointer(Pass, nullptr))
        return false;
    }
    return true;
  };

  const Value Count = read(O.A, O, S);
  if (W.Precise && Count.Is == Value::Number && Count.Lo >= 0 &&
      Count.Hi <= int32_t(W.Visits)) {
    State Pass = S;
    for (int32_t Done = 1; Done <= Count.Hi; ++Done) {
      if (!RunBody(Pass))
        return false;
      if (Done == Count.Lo)
        S = Pass;
      else if (Done > Count.Lo)
        S.absorb(Pass, W.Sets, /*Widen=*/false);
    }
  } else {
    if (!W.Precise)
      S.forgetNumbers();
    for (State Pass = S;; Pass = S) {
      if (!RunBody(Pass))
        return false;
      if (!S.absorb(Pass, W.Sets, /*Widen=*/true))
        break;
    }
  }
  return settleStackPointer(S, nullptr);
}

void Activation::branch(const Op &O, Place Next, State &S) {
  const Value Tested = read(O.A, O, S);
  const bool Prunes = W.Precise || O.A == reg::Zero;
  if (O.Steps)
    write(O.A, Tested + Value::number(-1), S);
  if (std::exchange(MovedSP, false) && !settleStackPointer(S, nullptr))
    return;

  // What is left of a count that is known to be no more than some bound.
  auto Follow = [&](bool Taken) {
    if (O.Steps && O.A < reg::NumWritable && Tested.Is == Value::Number &&
        Tested.Lo == 0)
      S.Registers[O.A] =
          Taken ? Value::between(0, Tested.Hi - 1) : Value::number(-1);
    return !Prunes || canTest(Tested, O.Test, Taken);
  };
  if (Follow(false))
    enqueue(Next, S);
  if (Follow(true))
    jump(read(O.B, O, S), Next, S, std::nullopt);
}

/// Calls \p Visit with each exact code address and inherited value that \p
/// Target may be, or else with an unknown value.
void Activation::forEachTarget(Value Target, function_ref<void(Value)> Visit) {
  if (Target.Is == Value::Choice) {
    W.spend(W.Sets.members(Target).size());
    for (const Value Member : W.Sets.members(Target))
      forEachTarget(Member, Visit);
  } else if (Target.Is == Value::Code && Target.count() <= MostTargets) {
    for (uint32_t I = 0; I < Target.count(); ++I)
      Visit(Value::exactly(Value::Code, Target.nth(I), Target.Id));
  } else if (Target.Is == Value::Inherited) {
    Visit(Target);
  } else if (Target != Value::number(0)) {
    // Null, which is also an undefined weak function, always faults.
    Visit({});
  }
}

/// True if the jump that is being followed names a label in data.
bool Activation::jumpsToData() {
  const Relocation *Named = W.P.code(Here.Section)[Here.Offset / 4].Symbolic;
  const Referent To = Named ? W.P.resolve(Here.Section, *Named) : Referent();
  return To.Is == Referent::InSection && !W.P.header(To.Section).isCode();
}

/// \p Link is the register that a `call` has put \p Next in.
void Activation::jump(Value Target, Place Next, State &S,
                      std::optional<unsigned> Link) {
  forEachTarget(Target, [&](Value To) {
    if (To.Is == Value::Inherited)
      return exitTo(To, Next, S);
    if (const std::optional<Place> At = placeOf(To))
      return transfer(*At, Next, S, Link);
    if (!forEachListedCallee([&](Place At) { transfer(At, Next, S, Link); }))
      obstruct(jumpsToData() ? Problem::JumpToData : Problem::UnknownJump);
  });
}

void Activation::transfer(Place To, Place Next, State &S,
                          std::optional<unsigned> Link) {
  if (!Link && To != Next)
    Link = S.holderOf(Value::code(Next));
  if (Link)
    return call({To, Here, Link}, S);
  if (To.Section != Here.Section || (To != Function && W.P.isDeclared(To))) {
    // A total of 0 is what the macros write for any shared piece of code.
    const std::optional<Declaration> D = W.P.declarationOf(To);
    if (D && (D->Total.value_or(0) || D->Own || D->ListsCallees))
      return call({To, Here, std::nullopt}, S);
  }
  enqueue(To, S);
}

/// Accounts for a new value of $sp. Returns false if the path goes no further,
/// or has been split into one for each value, to go on at \p Next.
bool Activation::settleStackPointer(State &S, const Place *Next) {
  const Value SP = S.sp();
  if (W.From.As == Start::ImageEntry && !Via && !W.inWorker()) {
    // Start-up code may pick any address, and depth is measured from there.
    const bool IsNew =
        SP.Is == Value::Number ? SP.isBounded() : SP.isExact(Value::Table);
    if (IsNew || (W.HasOwnStack && SP.isExact(Value::Stack) && SP.Lo > 0)) {
      W.HasOwnStack = true;
      S.sp() = Value::exactly(Value::Stack, 0);
      S.Slots.clear();
      InUse = 0;
      return true;
    }
  }

  if (SP.isExact(Value::Stack)) {
    InUse = depthOf(SP);
    reach(SP);
    return true;
  }
  if (SP.Is == Value::Stack && !SP.Doubtful && Next &&
      SP.count() <= MostStackPointers) {
    reach(SP);
    for (uint32_t I = 0; I < SP.count(); ++I) {
      S.sp() = Value::exactly(Value::Stack, SP.nth(I));
      enqueue(*Next, S);
    }
    return false;
  }
  // To a worker it is an ordinary register, until it sinks out of sight.
  if (W.inWorker() &&
      (SP.Is != Value::Stack ||
       (!SP.Sinking && (SP.Doubtful || SP.Lo != Value::NoLo)))) {
    InUse = 0;
    return true;
  }
  obstruct(SP.Sinking ? Problem::GrowsInLoop : Problem::DynamicFrame);
  W.IsHopeless |= SP.Sinking;
  return false;
}
