//===- Run.cpp - Running an image on a simulated tile ---------------------===//

#include "Observer.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Object/Image.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

//===----------------------------------------------------------------------===//
// Where a run begins
//===----------------------------------------------------------------------===//

namespace {
struct Beginning {
  uint32_t Entry = 0;
  std::optional<Context> Codelet; ///< Empty for the image's own entry.
  uint32_t State = 0;
  unsigned Workers = 1;

  void apply(Machine &M) const;
};
} // namespace

/// A codelet is called as start-up code would call it, with the stacks set up.
void Beginning::apply(Machine &M) const {
  if (!Codelet)
    return M.start(Entry);
  const StackAreas &Stacks = M.Prog.stacks();
  for (Thread &Worker : M.workers())
    M.setWorkerBase(Worker, Stacks.workerBase(Worker.Id));
  M.ReturnAddress = M.Prog.memory().Begin; // Loaders keep this from images.
  if (Codelet == Context::Worker) {
    for (Thread &Worker : M.workers().take_front(Workers))
      M.launch(Worker, Entry, State);
    M.start(M.ReturnAddress);
    return M.awaitWorkers();
  }
  Thread &Supervisor = M.supervisor();
  Supervisor.Regs[0] = State;
  Supervisor.Regs[reg::LR] = M.ReturnAddress;
  Supervisor.Regs[reg::SP] = Stacks.Supervisor.End;
  Supervisor.UsesStack = true;
  M.start(Entry);
}

/// What the linker found, or else how the code was assembled.
static Expected<Context> contextOf(const Program &P, const Symbol &Code) {
  BumpPtrAllocator Storage;
  StringSaver Names(Storage);
  auto Metadata = readStackMetadata(P.image(), Names);
  if (!Metadata)
    return Metadata.takeError();
  if (!*Metadata || !P.stacks().Workers.size())
    return createStringError(
        "--codelet needs the stacks that tile-ld reserves, "
        "and this image has none");
  for (const StackEntry &Entry : (*Metadata)->Entries)
    if (Entry.Name == Code.Name)
      return Entry.RunsIn;
  const Symbol *Mark = nullptr;
  for (const Symbol &S : P.image().symbols())
    if (parseMappingSymbol(S.Name) && S.Value <= Code.Value &&
        (!Mark || S.Value >= Mark->Value))
      Mark = &S;
  return Mark && parseMappingSymbol(Mark->Name) == Mapping::Worker
             ? Context::Worker
             : Context::Supervisor;
}

static Expected<Beginning> findCodelet(const Program &P,
                                       const RunOptions &Options) {
  const std::string Mangled = codeletSymbol(Options.Codelet);
  const bool IsClass =
      StringRef(Options.Codelet).find_first_of(":<") != StringRef::npos ||
      (!P.image().findSymbol(Options.Codelet) && P.image().findSymbol(Mangled));
  Expected<const Symbol &> Code =
      P.findSymbol(IsClass ? Mangled : Options.Codelet);
  if (!Code)
    return Code.takeError();
  const Section *Home = P.sectionAt(Code->Value);
  if (!Home || !Home->isCode() || Code->Value % 4)
    return createStringError("'" + Code->Name + "' is not code");
  Expected<Context> RunsIn = contextOf(P, *Code);
  if (!RunsIn)
    return RunsIn.takeError();
  if (Options.AllWorkers && *RunsIn == Context::Supervisor)
    return createStringError("--all-workers is for worker codelets, and '" +
                             Code->Name + "' runs in the supervisor");

  Beginning B{Code->Value, *RunsIn, 0, Options.AllWorkers ? NumWorkers : 1};
  if (Options.State.empty())
    return B;
  Expected<const Symbol &> State = P.findSymbol(Options.State);
  if (!State)
    return State.takeError();
  if (!P.memory().contains(State->Value) || State->Value % 4)
    return createStringError("the vertex state at " + P.describe(State->Value) +
                             " is not a 4-byte aligned address in tile memory");
  B.State = State->Value;
  return B;
}

static Expected<Beginning> findBeginning(const Program &P,
                                         const RunOptions &Options) {
  if (!Options.Codelet.empty())
    return findCodelet(P, Options);
  const uint32_t Entry = P.image().entry();
  if (!Entry)
    return createStringError("the image has no entry; name a codelet with "
                             "--codelet, or link it with a global 'main'");
  if (!P.region0().contains(Entry) || Entry % 4)
    return createStringError("the entry " + hex(Entry) + " is not executable");
  return Beginning{Entry};
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

namespace {
class Runner {
public:
  Runner(Machine &M, uint64_t MaxSteps) : M(M), MaxSteps(MaxSteps) {}

  void add(std::unique_ptr<Observer> O) {
    Observers.push_back(std::move(O));
    M.LogsAccesses = true;
  }

  void run(Diagnostics &Diags) {
    // Looking for a deadlock ever more rarely keeps its cost out of sight.
    for (uint64_t Stretch = 1 << 16; !isOver();
         Stretch = SaturatingAdd(Stretch, Stretch)) {
      advance(Stretch);
      if (isStuck())
        abandon("deadlock: the tile has come back to the same state, so this "
                "loop never ends");
    }
    if (!M.hasStopped())
      abandon("still running after " + Twine(MaxSteps) +
              " steps; --max-steps raises the bound");
    if (M.Failure)
      reportFault(M, *M.Failure, Diags);
    for (const auto &O : Observers)
      O->finish(Diags);
  }

private:
  bool isOver() const { return M.hasStopped() || M.steps() >= MaxSteps; }

  void advance(uint64_t Steps) {
    if (isOver())
      return;
    Steps = std::min(Steps, MaxSteps - M.steps());
    if (Observers.empty())
      return M.run(Steps);
    while (Steps-- && !M.hasStopped())
      observeStep();
  }

  void observeStep() {
    Thread &T = M.upNext();
    const ThreadState Before = T;
    M.Accesses.clear();
    M.run(1);
    for (const auto &O : Observers)
      if (!M.Failure && Before.At->Inst) // A codelet's return is no step.
        O->observe({T, Before, *Before.At, M.Accesses});
  }

  /// Whether all the registers return, soon, to what they are now.
  bool registersRecur() {
    constexpr unsigned LongestCycle = 4096;
    const std::vector<ThreadState> Then(M.Threads.begin(), M.Threads.end());
    const auto Shared = M.sharedState();
    for (unsigned I = 0; I < LongestCycle && !isOver(); ++I) {
      advance(1);
      if (equal(Then, M.Threads) && Shared == M.sharedState())
        return !M.hasStopped();
    }
    return false;
  }

  bool isStuck() {
    if (isOver() || !registersRecur())
      return false;
    const std::vector<uint8_t> Then = M.Memory.at(M.Prog.memory()).vec();
    return registersRecur() && ArrayRef(Then) == M.Memory.at(M.Prog.memory());
  }

  /// Blames a worker if one runs, since the supervisor likely waits for it.
  void abandon(const Twine &Reason) {
    Thread &T = *find_if(M.Threads, [](Thread &T) { return T.Running; });
    consumeError(bindGroup(T, *T.At)); // So that it can be shown.
    T.fault(Reason);
  }

  Machine &M;
  const uint64_t MaxSteps;
  std::vector<std::unique_ptr<Observer>> Observers;
};
} // namespace

void tessera::runProgram(const Program &P, TileMemory &Memory,
                         const RunOptions &Options, Diagnostics &Diags) {
  Expected<Beginning> Begin = findBeginning(P, Options);
  if (!Diags.check(Begin.takeError()))
    return;
  DecodedWords Words(P.arch().Id);
  Machine M(P, Memory, Words);
  Begin->apply(M);

  Runner R(M, Options.MaxSteps);
  if (Options.Trace)
    R.add(makeTracer(*Options.Trace));
  if (Options.Profile)
    R.add(makeProfiler(M, *Options.Profile));
  if (Options.CheckUninit)
    R.add(makeUninitCheck(M, Options,
                          [&](Machine &Twin) { Begin->apply(Twin); }));
  if (Options.CheckBounds)
    R.add(makeBoundsCheck(M, Options.Overread));
  R.run(Diags);

  if (M.Failure && Begin->Codelet && !Begin->State)
    Diags.note("the codelet was given no vertex state; name it with --state");
  if (Begin->Codelet == Context::Worker && !Options.AllWorkers &&
      M.ReadWorkerId)
    Diags.warning("the codelet asks which worker it is, but ran only on worker "
                  "0; --all-workers runs it on all six");
}
