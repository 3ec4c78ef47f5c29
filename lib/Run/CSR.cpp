//===- CSR.cpp - Control and status registers -----------------------------===//
//
// TableGen says which registers exist, and this file what each does. Writing a
// read-only register raises nothing and changes nothing.
//
//===----------------------------------------------------------------------===//

#include "FPU.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

namespace {

struct Behaviour {
  uint32_t (*Read)(Thread &, const Op &);
  /// Null if it is read-only. Returns O.Next, or faults.
  Op *(*Write)(Thread &, Op &, uint32_t) = nullptr;
};

uint32_t zero(Thread &, const Op &) { return 0; }

template <auto Field> uint32_t read(Thread &T, const Op &) { return Field(T); }

/// A register that only holds the bits in \p Mask of what was last written.
template <auto Field, uint32_t Mask = UINT32_MAX>
constexpr Behaviour Holds = {read<Field>, [](Thread &T, Op &O, uint32_t Value) {
                               Field(T) = Value & Mask;
                               return O.Next;
                             }};

uint32_t &control(Thread &T) { return T.Modes.Control; }
uint32_t &formats(Thread &T) { return T.Modes.Formats; }
uint32_t &scale(Thread &T) { return T.Modes.Scale; }
uint32_t &tas(Thread &T) { return T.TAS; }
uint32_t &debugData(Thread &T) { return T.Tile->DebugData; }
uint32_t &weightAddress(Thread &T) { return T.Tile->WeightAddress; }
template <unsigned Reg> uint32_t alias(Thread &T) { return T.Regs[Reg]; }
template <uint32_t ThreadState::*Field> uint32_t status(Thread &T) {
  return T.*Field;
}

uint32_t programCounter(Thread &, const Op &O) { return O.Address; }

uint32_t workerStatus(Thread &T) {
  T.Tile->ReadWorkerId = true;
  return T.Id;
}

uint32_t supervisorStatus(Thread &T) { return T.Tile->LocalConsensus; }

/// Two bits for each context, the supervisor first; 1 is active.
uint32_t contextStatus(Thread &T) {
  uint32_t Status = 1;
  for (const Thread &Worker : T.Tile->workers())
    Status |= Worker.Running << 2 * (Worker.Id + 1);
  return Status;
}

/// Counts steps, since the cycles that they would take are not known.
template <unsigned Shift> uint32_t counter(Thread &T) {
  ++T.Tile->CounterReads;
  return T.Tile->steps() >> Shift;
}

/// A worker cannot change the format of the weights.
Op *setFormats(Thread &T, Op &O, uint32_t Value) {
  T.Modes.Formats =
      (T.Modes.Formats & fp::WeightFormat) | (Value & fp::OperandFormat);
  return O.Next;
}

Op *clearFloatState(Thread &T, Op &O, uint32_t Value) {
  T.FloatStatus &= ~Value;
  if (Value & fp::ZeroAccumulators)
    T.Accumulators = {};
  return O.Next;
}

Op *seed(Thread &T, Op &O, uint32_t Value) {
  T.Generator.seed(Value);
  return O.Next;
}

template <uint64_t Random::*Word, unsigned Shift>
constexpr Behaviour RandomState = {
    [](Thread &T, const Op &) { return uint32_t(T.Generator.*Word >> Shift); },
    [](Thread &T, Op &O, uint32_t Value) {
      uint64_t &State = T.Generator.*Word;
      State ^= uint64_t(uint32_t(State >> Shift) ^ Value) << Shift;
      return O.Next;
    }};

/// $CR: each bit that is written as 1 is a command.
Op *command(Thread &T, Op &O, uint32_t Value) {
  enum { ClearConsensus = 1, SetConsensus = 2, ZeroWeights = 4 };
  if (Value & (ClearConsensus | SetConsensus))
    T.Tile->LocalConsensus = Value & SetConsensus;
  if (Value & ZeroWeights)
    T.Tile->Weight = {};
  return O.Next;
}

constexpr uint32_t AddressMask = 0xfffff;

template <unsigned Id>
constexpr Behaviour WorkerBase = {
    [](Thread &T, const Op &) {
      return T.Tile->Threads[Id].Regs[reg::WorkerBase];
    },
    [](Thread &T, Op &O, uint32_t Value) {
      Thread &Worker = T.Tile->Threads[Id];
      if (Worker.Running)
        return T.fault("INVALID_INSTR: " + Worker.name() + " is running");
      T.Tile->setWorkerBase(Worker, Value & AddressMask);
      return O.Next;
    }};

constexpr std::pair<StringLiteral, Behaviour> Behaviours[] = {
    {"PC", {programCounter}},
    {"DBG_DATA", Holds<debugData>},
    {"DBG_BRK_ID", {zero}},

    {"WSR", {read<workerStatus>}},
    {"VERTEX_BASE", {read<alias<reg::VertexBase>>}},
    {"WORKER_BASE", {read<alias<reg::WorkerBase>>}},
    {"REPEAT_COUNT", {read<status<&ThreadState::RepeatCount>>}},
    {"REPEAT_FIRST", {read<status<&ThreadState::RepeatFirst>>}},
    {"REPEAT_END", {read<status<&ThreadState::RepeatEnd>>}},
    {"COUNT_L", {read<counter<0>>}},
    {"COUNT_U", {read<counter<32>>}},
    {"FP_STS", {read<status<&ThreadState::FloatStatus>>}},
    {"FP_CLR", {zero, clearFloatState}},
    {"FP_CTL", Holds<control, fp::ControlBits>},
    {"PRNG_0_0", RandomState<&Random::S0, 0>},
    {"PRNG_0_1", RandomState<&Random::S0, 32>},
    {"PRNG_1_0", RandomState<&Random::S1, 0>},
    {"PRNG_1_1", RandomState<&Random::S1, 32>},
    {"PRNG_SEED", {zero, seed}},
    {"TAS", Holds<tas>},
    {"FP_NFMT", {read<formats>, setFormats}},
    {"FP_SCL", Holds<scale, fp::ScaleBits>},

    {"SSR", {read<supervisorStatus>}},
    {"CR", {zero, command}},
    {"TILE_ID", {zero}},
    {"FP_ICTL", Holds<control, fp::ControlBits>},
    {"FP_INFMT", Holds<formats, fp::WeightFormat | fp::OperandFormat>},
    {"FP_ISCL", Holds<scale, fp::ScaleBits>},
    {"WORKER0_BASE", WorkerBase<0>},
    {"WORKER1_BASE", WorkerBase<1>},
    {"WORKER2_BASE", WorkerBase<2>},
    {"WORKER3_BASE", WorkerBase<3>},
    {"WORKER4_BASE", WorkerBase<4>},
    {"WORKER5_BASE", WorkerBase<5>},
    {"CCCSLOAD", Holds<weightAddress, AddressMask>},
    {"SCOUNT_L", {read<counter<0>>}},
    {"SCOUNT_U", {read<counter<32>>}},
    {"CTXT_STS", {read<contextStatus>}},
};

/// Finds the register that operand \p I names, and keeps its row in \p O.
/// Returns false after a fault.
[[gnu::noinline]] bool resolve(Thread &T, Op &O, Operand I) {
  const CSR *Named = namedCSR(T, O, I);
  if (!Named)
    return T.fault("INVALID_OP: a " + contextName(T.context()) +
                   " has no such CSR");
  const auto *Row = find_if(
      Behaviours, [&](const auto &Row) { return Row.first == Named->Name; });
  if (Row == std::end(Behaviours))
    return T.fault("the debug or exchange register $" + Twine(Named->Name) +
                   " is not simulated");
  O.Constants[F] = Row - Behaviours;
  O.In[F] = &O.Constants[F];
  return true;
}

const Behaviour *behaviourOf(Thread &T, Op &O, Operand I) {
  return O.In[F] || resolve(T, O, I) ? &Behaviours[O.in(F)].second : nullptr;
}

Op *get(Thread &T, Op &O) {
  const Behaviour *Register = behaviourOf(T, O, B);
  return Register ? O.finish(Register->Read(T, O)) : nullptr;
}

Op *put(Thread &T, Op &O) {
  const Behaviour *Register = behaviourOf(T, O, A);
  if (!Register)
    return nullptr;
  return Register->Write ? Register->Write(T, O, O.in(B)) : O.Next;
}

constexpr Semantics Table[] = {
    {"get", get}, {"uget", get}, {"put", put}, {"uput", put}};

} // namespace

const CSR *run::namedCSR(const Thread &T, const Op &O, Operand I) {
  const uint32_t Index = O.in(I) + (O.Inst->form().Aux ? 256 : 0);
  for (const CSR &C : allCSRs())
    if (C.Index == Index && !C.IsWeight && C.existsOn(T.Tile->Prog.arch().Id) &&
        (T.isWorker() ? C.InWorker : C.InSupervisor))
      return &C;
  return nullptr;
}

ArrayRef<Semantics> run::csrSemantics() { return Table; }
