//===- Thread.h - The state of the supervisor or of one worker ------------===//

#ifndef TESSERA_RUN_THREAD_H
#define TESSERA_RUN_THREAD_H

#include "Op.h"
#include "llvm/ADT/DenseMap.h"
#include <array>

namespace tessera::run {

class Machine;

/// Both register files are one array: $m0 to $m15, then $a0 to $a15.
namespace reg {
inline constexpr unsigned LR = 10, SP = 11, WorkerBase = 12, VertexBase = 13;
inline constexpr unsigned A0 = 16, Count = 32;
/// A set of registers has a bit for each. Writes to any others are dropped.
inline constexpr uint32_t Writable = 0x00ff0fff;

/// The first register of operand \p I.
inline unsigned of(const Instruction &Inst, unsigned I) {
  return (Inst.form().kind(I).File == RegFile::A ? A0 : 0) + Inst.operand(I);
}
uint32_t operand(const Instruction &Inst, unsigned I); ///< As a set.
uint32_t readBy(const Instruction &Inst);
uint32_t writtenBy(const Instruction &Inst);
std::string name(unsigned Reg);

inline SmallVector<unsigned, 12> members(uint32_t Set) {
  SmallVector<unsigned, 12> Members;
  for (; Set; Set &= Set - 1)
    Members.push_back(std::countr_zero(Set));
  return Members;
}
} // namespace reg

/// AMP units in a tile. Each has an even and an odd accumulator.
inline constexpr unsigned NumUnits = 16;

/// A worker's random number generator, xoroshiro128aox.
struct Random {
  uint64_t S0 = 0, S1 = 0;

  void seed(uint32_t Seed) {
    S0 = uint64_t(~Seed) << 32 | Seed;
    S1 = std::rotl(S0, 13);
  }

  /// An instruction draws once, however few of these bits it uses.
  std::array<uint64_t, 2> draw() { return {next(), next()}; }

  bool operator==(const Random &) const = default;

private:
  uint64_t next() {
    const uint64_t Both = S0 & S1, Either = S0 ^ S1;
    S0 = std::rotl(S0, 55) ^ Either ^ Either << 14;
    S1 = std::rotl(Either, 36);
    return Either ^ (std::rotl(Both, 1) | std::rotl(Both, 2));
  }
};

/// What a worker takes from the supervisor when it is launched.
struct FloatModes {
  uint32_t Control = 0; ///< $FP_CTL
  uint32_t Formats = 0; ///< $FP_NFMT
  uint32_t Scale = 0;   ///< $FP_SCL

  bool operator==(const FloatModes &) const = default;
};

/// All that decides what a context will do, memory aside.
struct ThreadState {
  Op *At = nullptr;
  std::array<uint32_t, reg::Count> Regs = {};
  /// By parity, then unit. They are bit patterns, since `f16v4istacc` moves
  /// halves through them.
  std::array<std::array<uint32_t, NumUnits>, 2> Accumulators = {};
  Random Generator;
  FloatModes Modes;
  uint32_t FloatStatus = 0; ///< $FP_STS
  uint32_t TAS = 0;
  uint32_t RepeatCount = 0, RepeatFirst = 0, RepeatEnd = 0;
  /// False for a worker that is inactive, and a supervisor that awaits them.
  bool Running = false;

  /// $AACC[N].
  uint32_t &acc(unsigned N) { return Accumulators[N % 2][N / 2]; }
  uint32_t acc(unsigned N) const { return Accumulators[N % 2][N / 2]; }

  bool operator==(const ThreadState &) const = default;
};

struct Thread : ThreadState {
  Machine *Tile = nullptr;
  uint8_t *Memory = nullptr;
  unsigned Id = 0; ///< A worker's number, or NumWorkers for the supervisor.

  uint32_t Staged[2] = {}; ///< The aux half's result, while the main half runs.
  uint32_t Sink[4] = {};   ///< Takes what is written to read-only registers.

  /// Its stack and scratch area; empty unless they are where the linker put
  /// them.
  AddressRange Stack;
  /// Whether $sp belongs to Stack. Workers often use it for other things.
  bool UsesStack = false;

  llvm::DenseMap<uint64_t, Op *> Ops;

  bool isWorker() const { return Id < NumWorkers; }
  Context context() const {
    return isWorker() ? Context::Worker : Context::Supervisor;
  }
  std::string name() const {
    return isWorker() ? "worker " + std::to_string(Id) : "supervisor";
  }

  /// The Op at \p Address, which binds itself when it is first issued.
  Op *opAt(uint32_t Address, AddressRange Body = {});

  /// Ends the run. Returns null, for a handler to return in turn.
  [[gnu::cold]] Op *fault(const Twine &Message);
};

} // namespace tessera::run

#endif
