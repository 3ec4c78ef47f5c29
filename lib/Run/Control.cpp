//===- Control.cpp - Branches, loops, and launching workers ---------------===//

#include "Machine.h"

using namespace tessera;
using namespace tessera::run;

namespace {

using Condition = bool(int32_t);
bool isZero(int32_t X) { return X == 0; }
bool isNonZero(int32_t X) { return X != 0; }
bool isNegative(int32_t X) { return X < 0; }
bool isPositive(int32_t X) { return X >= 0; }

bool isEntryPoint(const Thread &T, uint32_t Address) {
  return Address % 4 == 0 && T.Tile->Prog.region0().contains(Address);
}

/// A lone branch to itself can never end. That is how a supervisor halts.
[[gnu::cold]] Op *spin(Thread &T, Op &O) {
  if (T.isWorker())
    return T.fault("deadlock: this branches to itself, so it never exits");
  T.Tile->awaitWorkers();
  return T.Running ? T.Tile->stop() : &O;
}

Op *jump(Thread &T, Op &O) { return O.Target == &O ? spin(T, O) : O.Target; }

template <Condition Taken> Op *branch(Thread &T, Op &O) {
  return Taken(O.in(A)) ? jump(T, O) : O.Next;
}

/// The register is decremented even if it was zero.
Op *countDown(Thread &, Op &O) {
  const uint32_t Count = O.in(A);
  O.set(A, Count - 1);
  return Count ? O.Target : O.Next;
}

Op *call(Thread &, Op &O) {
  O.set(A, O.Next->Address);
  return O.Target;
}

[[gnu::noinline]] Op *retarget(Thread &T, Op &O) {
  if (!isEntryPoint(T, O.in(A)))
    return T.fault("INVALID_PC: the target " + T.Tile->Prog.describe(O.in(A)) +
                   (O.in(A) % 4 ? " is not aligned" : " is not executable"));
  O.Target = T.opAt(O.in(A));
  return jump(T, O);
}

/// Most often it goes where it went last time.
Op *jumpThroughRegister(Thread &T, Op &O) {
  return O.Target && O.Target->Address == O.in(A) ? jump(T, O) : retarget(T, O);
}

/// The body gets Ops of its own, which know that they are in it. `rpt` keeps
/// the first of them in Target.
Op *repeat(Thread &T, Op &O) {
  const Program &P = T.Tile->Prog;
  const uint32_t First = O.Next->Address, End = First + 8 * (O.in(B) + 1);
  if (First % 8)
    return T.fault("INVALID_OP: the body is not 8-byte aligned");
  if (!P.region0().contains(End))
    return T.fault("INVALID_OP: the body runs past the executable region");
  const uint32_t Count = O.in(A) & ((1U << P.arch().RepeatCountBits) - 1);
  if (!Count)
    return T.opAt(End);
  T.RepeatCount = Count;
  T.RepeatFirst = First;
  T.RepeatEnd = End;
  if (!O.Target)
    O.Target = T.opAt(First, {First, End});
  return O.Target;
}

template <Condition Succeeds> Op *exitWorker(Thread &T, Op &O) {
  if (!Succeeds(O.in(A)))
    return T.fault("exited with failure");
  T.Tile->retire(T);
  return &O;
}

/// `run` and `runall` start code at a, on vertex state found from b and d.
template <bool All> Op *launch(Thread &T, Op &O) {
  Machine &M = *T.Tile;
  const uint32_t Entry = O.in(A), Base = O.in(B), Offset = 4 * O.in(D);
  if (All && M.anyWorkerRuns())
    return T.fault("INVALID_INSTR: 'runall' while a worker is running");
  if (!isEntryPoint(T, Entry))
    return T.fault("INVALID_OP: a worker cannot start at " +
                   M.Prog.describe(Entry));
  if (Base % 4)
    return T.fault("INVALID_OP: the vertex state is not 4-byte aligned");
  if (All)
    for (Thread &Worker : M.workers())
      M.launch(Worker, Entry, Base + Offset * Worker.Id);
  else
    M.launch(M.nextFreeWorker(), Entry, M.Prog.memory().Begin + Base + Offset);
  return O.Next;
}

Op *synchronise(Thread &T, Op &O) {
  constexpr uint32_t LocalZone = 2;
  if (O.in(A) != LocalZone)
    return T.fault("sync zone " + Twine(O.in(A)) +
                   " is not simulated; only TEXCH_SYNCZONE_LOCAL is");
  T.Tile->awaitWorkers();
  return O.Next;
}

Op *trap(Thread &T, Op &O) {
  return T.fault("PBRK" + Twine(O.in(A) % 2) + ": trap " + Twine(O.in(A)));
}

constexpr Semantics Table[] = {
    {"bri", jump},
    {"br", jumpThroughRegister},
    {"brz", branch<isZero>},
    {"brnz", branch<isNonZero>},
    {"brneg", branch<isNegative>},
    {"brpos", branch<isPositive>},
    {"brnzdec", countDown},
    {"call", call},
    {"rpt", repeat},
    {"exitz", exitWorker<isZero>},
    {"exitnz", exitWorker<isNonZero>},
    {"exitneg", exitWorker<isNegative>},
    {"exitpos", exitWorker<isPositive>},
    {"run", launch<false>},
    {"runall", launch<true>},
    {"sync", synchronise},
    {"trap", trap},
};

} // namespace

ArrayRef<Semantics> run::controlSemantics() { return Table; }
