//===- Uninit.cpp - Results that depend on what was never written ---------===//
//
// Twins of the machine run in step with it, each with different junk wherever
// the machine has nothing but its reset state. A value depends on that junk if
// a twin disagrees about it. That needs no rule for any instruction, and is not
// misled by the junk that real code carries in idle lanes and then drops.
//
// Disagreement is a fault once it reaches a branch, an address, an exception or
// an output. To explain it, each place remembers where its junk was first read.
//
//===----------------------------------------------------------------------===//

#include "Observer.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

namespace {

/// As f32 and as f16 these are a signalling NaN, a huge number, and a huge
/// negative one that differs from place to place. Between them every bit is
/// set.
uint32_t junk(unsigned Twin, uint32_t Place) {
  const uint32_t Words[] = {0xff80fc01, 0x7b7f7bfe,
                            0xf000f000 |
                                (Place * 0x9e3779b9 >> 5 & 0x07ff07ff)};
  return Words[Twin];
}
constexpr unsigned NumTwins = 3;

struct Twin {
  explicit Twin(Machine &Original)
      : Memory(Original.Prog), M(Original.Prog, Memory, Original.Words) {
    M.LogsAccesses = true;
  }

  TileMemory Memory;
  Machine M;
};

void spoilMemory(Twin &T, unsigned Id, AddressRange Range) {
  for (uint32_t Address = Range.Begin; Address < Range.End;) {
    const uint32_t Word = junk(Id, Address / 4) >> 8 * (Address % 4);
    const uint32_t Size = Address % 4 == 0 && Range.End - Address >= 4 ? 4 : 1;
    std::memcpy(T.Memory.at(Address), &Word, Size);
    Address += Size;
  }
}

/// What a loader writes: every section but the stacks.
std::vector<AddressRange> imageContents(const Program &P) {
  std::vector<AddressRange> Ranges;
  for (const Section *S : P.sections())
    if (!P.inStacks(S->Address))
      Ranges.push_back({S->Address, S->Address + S->Size});
  return Ranges;
}

/// $a12 and $a13 are left alone, as part of the quad that reads as zeros.
void spoilRegisters(Machine &M, unsigned Id) {
  constexpr uint32_t Unspecified = 1 << 14 | 0xf << (reg::A0 + 8);
  uint32_t Place = 0;
  const auto Word = [&] { return junk(Id, ++Place); };
  const auto Pair = [&] { return Word() * 0x100000001ULL; };
  for (Thread &T : M.Threads) {
    for (const unsigned Reg : reg::members(reg::Writable | Unspecified))
      T.Regs[Reg] = Word();
    for (unsigned N = 0; N < 2 * NumUnits; ++N)
      T.acc(N) = Word();
    T.TAS = Word();
    T.Generator = {Pair(), ~Pair()};
  }
  for (unsigned I = 0; I < NumUnits * Weights::Columns; ++I)
    M.Weight.set(I, Pair());
}

/// The first read of a place that was never written.
struct Origin {
  enum Kind : uint8_t { None, Register, Memory, Generator, Array } What = None;
  uint32_t Place = 0;
  uint32_t ReadAt = 0;

  explicit operator bool() const { return What != None; }
};

class UninitCheck : public Observer {
public:
  UninitCheck(Machine &M, const RunOptions &Options,
              function_ref<void(Machine &)> Start)
      : M(M), P(M.Prog), Outputs(Options.Outputs) {
    for (unsigned Id = 0; Id < NumTwins; ++Id) {
      Twin &T = Twins.emplace_back(M);
      const auto Keep = [&](AddressRange Range) {
        copy(M.Memory.at(Range), T.Memory.at(Range.Begin));
      };
      spoilMemory(T, Id, P.memory());
      for_each(imageContents(P), Keep);
      for (const AddressRange Range : Options.Unwritten)
        spoilMemory(T, Id, Range);
      for_each(Options.Inputs, Keep);
      spoilRegisters(T.M, Id);
      Start(T.M);
    }
  }

  void observe(const Step &S) override {
    const uint32_t Spoilt = spoiltRegisters(S);
    const auto Sums = Twins.back().M.Threads[S.T.Id].Accumulators;
    for (Twin &T : Twins) {
      T.M.Accesses.clear();
      T.M.run(1);
    }
    const Origin Main = originOf(S, S.O, Spoilt);
    const Origin Aux = S.O.Aux ? originOf(S, *S.O.Aux, Spoilt) : Origin();
    for (Twin &T : Twins)
      if (diverges(S, T.M, Main, Aux))
        return;
    record(S, S.O, Main);
    if (S.O.Aux)
      record(S, *S.O.Aux, Aux);
    if (Sums != Twins.back().M.Threads[S.T.Id].Accumulators)
      InArray[S.T.Id] = S.O.Aux ? Aux : Main;
  }

  /// With no outputs named, whatever was stored outside the stacks is one.
  void finish(Diagnostics &Diags) override {
    if (M.Failure || !M.hasStopped())
      return;
    for (const AddressRange Range :
         Outputs.empty() ? imageContents(P) : Outputs)
      for (uint32_t Address = Range.Begin; Address < Range.End; ++Address)
        if (isSpoilt({Address, Address + 1}) &&
            (!Outputs.empty() || Stored.contains(Address & ~3U)))
          return reportOutput(Address, Diags);
  }

private:
  struct Store {
    Origin From;
    uint32_t At;
    const Thread *By;
  };

  uint32_t spoiltRegisters(const Step &S) const {
    uint32_t Set = 0;
    for (const Twin &T : Twins)
      for (unsigned Reg = 0; Reg < reg::Count; ++Reg)
        Set |= uint32_t(T.M.Threads[S.T.Id].Regs[Reg] != S.Before.Regs[Reg])
               << Reg;
    return Set;
  }

  bool isSpoilt(AddressRange Range) {
    return any_of(Twins, [&](Twin &T) {
      return T.Memory.at(Range) != M.Memory.at(Range);
    });
  }

  /// Of the inputs of \p O, one half of the step, the likeliest to be at fault.
  Origin originOf(const Step &S, const Op &O, uint32_t Spoilt) {
    for (const unsigned Reg : reg::members(reg::readBy(*O.Inst) & Spoilt))
      return InRegisters[S.T.Id][Reg]
                 ? InRegisters[S.T.Id][Reg]
                 : Origin{Origin::Register, Reg, O.Address};
    if (O.Inst->form().Aux) {
      if (S.T.Generator != Twins.back().M.Threads[S.T.Id].Generator &&
          O.Inst->form().Operands.size() == 1 &&
          O.Inst->opcode() != Tile::F16V4GACC)
        return {Origin::Generator, 0, O.Address};
      return InArray[S.T.Id] ? InArray[S.T.Id]
                             : Origin{Origin::Array, 0, O.Address};
    }
    for (const Access &Use : S.Accesses)
      for (uint32_t At = Use.Address; !Use.Stores && At < Use.range().End; ++At)
        if (isSpoilt({At, At + 1}))
          return Stored.contains(At & ~3U) && Stored[At & ~3U].From
                     ? Stored[At & ~3U].From
                     : Origin{Origin::Memory, At, O.Address};
    return {};
  }

  void record(const Step &S, const Op &O, Origin From) {
    for (const unsigned Reg : reg::members(reg::writtenBy(*O.Inst)))
      InRegisters[S.T.Id][Reg] = From;
    for (const Access &Use : S.Accesses)
      for (unsigned I = 0; &O == &S.O && Use.Stores && I < Use.Size; I += 4)
        Stored[Use.Address + I] = {From, O.Address, &S.T};
  }

  /// Ends the run if \p Other has gone another way.
  bool diverges(const Step &S, const Machine &Other, Origin Main, Origin Aux) {
    const auto SamePlace = [](const Thread &X, const Thread &Y) {
      return X.Running == Y.Running && X.RepeatCount == Y.RepeatCount &&
             (!X.Running || X.At->Address == Y.At->Address);
    };
    const auto SameAddress = [](const Access &X, const Access &Y) {
      return X.Address == Y.Address;
    };
    const bool Traps =
        Other.Failure && StringRef(Other.Failure->Message).starts_with("FP");
    StringRef What;
    if (Traps)
      What = "whether this raises a floating-point exception";
    else if (!equal(S.Accesses, Other.Accesses, SameAddress) ||
             (Other.Failure && !S.Accesses.empty()))
      What = "this address";
    else if (Other.Failure || Other.hasStopped() != M.hasStopped() ||
             !llvm::equal(M.Threads, Other.Threads, SamePlace))
      What = "what happens next";
    else
      return false;
    const Origin From = Traps && S.O.Aux ? Aux : Main;
    Fault &F =
        S.fault("uninitialised: " + What + " depends on " + describe(From));
    if (From && From.ReadAt - S.O.Address > (S.O.Aux ? 4 : 0)) {
      F.RelatedAddress = From.ReadAt;
      F.Note = firstRead(From);
    }
    return true;
  }

  std::string describe(Origin From) const {
    const std::string Places[] = {"something", reg::name(From.Place),
                                  "memory at " + P.describe(From.Place),
                                  "the random generator's state",
                                  "an accumulator, a weight or a CSR"};
    return Places[From.What] + ", which was never written";
  }

  std::string firstRead(Origin From) const {
    return "it is read at " + P.describe(From.ReadAt);
  }

  void reportOutput(uint32_t Address, Diagnostics &Diags) {
    const auto Found = Stored.find(Address & ~3U);
    if (Found == Stored.end())
      return Diags.error({P.image().name().str()},
                         "uninitialised: the output at " + P.describe(Address) +
                             " was never written");
    const auto &[From, At, By] = Found->second;
    Diags.error(sourceOf(P, At),
                By->name() + ": uninitialised: the result at " +
                    P.describe(Address) + " depends on " + describe(From));
    Diags.note("it is stored at " + P.describe(At));
    if (From && From.ReadAt != At)
      Diags.note(sourceOf(P, From.ReadAt), firstRead(From));
  }

  Machine &M;
  const Program &P;
  const std::vector<AddressRange> Outputs;
  std::deque<Twin> Twins;
  Origin InRegisters[NumWorkers + 1][reg::Count];
  Origin InArray[NumWorkers + 1];   ///< For all of a worker's accumulators.
  DenseMap<uint32_t, Store> Stored; ///< By word.
};

} // namespace

std::unique_ptr<Observer>
run::makeUninitCheck(Machine &M, const RunOptions &Options,
                     function_ref<void(Machine &)> Start) {
  return std::make_unique<UninitCheck>(M, Options, Start);
}
