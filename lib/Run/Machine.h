//===- Machine.h - One tile: seven contexts taking turns ------------------===//
//
// Six slots issue in rotation. A running worker has its own, and the supervisor
// has all the others unless it is waiting. A step is one issue group: a lone
// instruction or a bundle.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_RUN_MACHINE_H
#define TESSERA_RUN_MACHINE_H

#include "Thread.h"
#include "tessera/Run/TileMemory.h"
#include "tessera/Support/Diagnostics.h"
#include <deque>
#include <unordered_map>

namespace tessera::run {

/// Decodes each distinct word once, for every context and machine.
class DecodedWords {
public:
  struct Entry {
    std::optional<Instruction> Inst;
    Handler Run = nullptr; ///< Null for the exchange instructions.
    uint8_t Lanes = 1;
  };

  explicit DecodedWords(Arch Target) : Backend(Target) {}

  const Entry &decode(uint32_t Word);
  /// `add $m0, $m0, 1`, or `{ main ; aux }`.
  std::string text(const Op &O) const;

private:
  Decoder Backend;
  std::unordered_map<uint32_t, Entry> Entries;
};

/// The weights that the supervisor loads and all workers share.
struct Weights {
  static constexpr unsigned Columns = 4;

  std::array<std::array<uint64_t, NumUnits>, Columns> Bits = {};
  /// The same read as halves, by column, element and unit, so that an f16 AMP
  /// instruction is a few vector operations.
  alignas(16) double Halves[Columns][4][NumUnits] = {};
  /// For each column, a bit for each unit with an infinite or signalling half.
  uint16_t InvalidHalves[Columns] = {};

  /// Sets $CWEI_u_k, whose \p Index is 4u + k.
  void set(unsigned Index, uint64_t Value);
};

/// One of the memory accesses that an instruction makes.
struct Port {
  uint8_t Index; ///< Into Op::Windows. For `*pace`, which packed address.
  uint8_t Size;
  uint8_t Pointers; ///< A bit for each operand that is added into the address.
  bool Stores = false;
  bool Interleaved = false; ///< Only region 1 will do.
};

struct Access : Port {
  uint32_t Address;

  AddressRange range() const { return {Address, Address + Size}; }
  /// `4-byte load from 0x50008 <input+8>`.
  std::string describe(const Program &P) const;
};

struct Fault {
  const Thread *Culprit;
  ThreadState State; ///< Before the group at fault.
  std::string Message;
  /// Another instruction that explains the fault, and what to say of it.
  uint32_t RelatedAddress = 0;
  std::string Note;
};

class Machine {
public:
  Machine(const Program &P, TileMemory &Memory, DecodedWords &Words);
  Machine(const Machine &) = delete;
  Machine &operator=(const Machine &) = delete;

  /// Takes at most \p Steps steps, and at least one.
  void run(uint64_t Steps);
  bool hasStopped() const { return Stopped; }
  uint64_t steps() const { return Granted - Budget; }
  /// The context that takes the next step.
  Thread &upNext() { return *Turn->Owner; }

  Thread &supervisor() { return Threads.back(); }
  MutableArrayRef<Thread> workers() { return {Threads.data(), NumWorkers}; }
  bool anyWorkerRuns() const;

  /// With the threads and memory, this decides all that is to come.
  auto sharedState() const {
    return std::tuple(Turn, NextWorker, Weight.Bits, WeightAddress, DebugData,
                      LocalConsensus, CounterReads);
  }

  /// Sets the supervisor going at \p Entry.
  void start(uint32_t Entry);
  void launch(Thread &Worker, uint32_t Entry, uint32_t VertexBase);
  /// Takes the inactive workers in rotation, from worker 0 after each `sync`.
  Thread &nextFreeWorker();
  void retire(Thread &Worker);
  /// Suspends the supervisor until no worker runs.
  void awaitWorkers();
  void setWorkerBase(Thread &Worker, uint32_t Base);
  /// Ends the run. Returns null, for a handler to return in turn.
  Op *stop();

  Op *newOp() { return &Ops.emplace_back(); }
  /// Makes every Op bind itself again when it is next issued.
  void unbindAll();

  const Program &Prog;
  TileMemory &Memory;
  DecodedWords &Words;

  std::array<Thread, NumWorkers + 1> Threads;
  Weights Weight;
  uint32_t WeightAddress = 0; ///< $CCCSLOAD
  uint32_t DebugData = 0;
  bool LocalConsensus = true; ///< $SSR.LC

  /// Where a codelet returns to. The supervisor halts if it gets there.
  uint32_t ReturnAddress = 0;
  bool ReadWorkerId = false;
  uint64_t CounterReads = 0;
  std::optional<Fault> Failure;

  /// If set, no Window is kept, so that every access is added to Accesses.
  bool LogsAccesses = false;
  SmallVector<Access, 3> Accesses;
  std::vector<Op *> Bound;

private:
  struct Slot {
    Thread *Owner = nullptr;
    Slot *Next = nullptr; ///< The next that has an owner.
  };
  void assignSlots();

  std::array<Slot, NumWorkers> Slots;
  Slot *Turn = Slots.data();
  uint64_t Granted = 0, Budget = 0;
  unsigned NextWorker = 0;
  bool Stopped = false;
  std::deque<Op> Ops;
};

/// Fetches and decodes the issue group of \p O. A failure is an exception.
Error bindGroup(Thread &T, Op &O);

/// The handler of an Op that has not been issued yet.
Op *bindAndRun(Thread &T, Op &O);

/// What an Op does about an address outside its Window: it faults, or moves the
/// window there and starts again.
Op *checkAccess(Thread &T, Op &O, Port P, uint32_t Address);

/// The register that operand \p I of a `get` or a `put` names, or null.
const CSR *namedCSR(const Thread &T, const Op &O, Operand I);

/// Finds the meaning of the flags of \p Inst among the image's symbols.
Expected<MatrixStep> explainMatrixFlags(const Program &P,
                                        const Instruction &Inst);

} // namespace tessera::run

#endif
