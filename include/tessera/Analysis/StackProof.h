//===- StackProof.h - How much stack an entry needs, from its code --------===//
//
// docs/stack-proof.md says what a proof assumes, and lib/Analysis/Walk.h how it
// is found.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ANALYSIS_STACKPROOF_H
#define TESSERA_ANALYSIS_STACKPROOF_H

#include "tessera/ABI/StackMetadata.h"
#include "tessera/Analysis/Program.h"

namespace tessera {

/// A word of a worker's vertex state that may hold a code address.
struct StatePointer {
  uint32_t Offset;
  Place Target;

  auto operator<=>(const StatePointer &) const = default;
};

/// Where a context starts to run, and what is known then.
struct Start {
  enum Role : uint8_t {
    Plain,
    ImageEntry, ///< So it may point $sp at a stack of its choice.
    Callee,     ///< Of any caller at all: see lib/Analysis/Reuse.cpp.
  };

  Place At;
  Context RunsIn = Context::Supervisor;
  Role As = Plain;
  std::vector<StatePointer> VertexState;
  /// Data that some code stores to, so that its initial contents prove nothing.
  std::vector<Extent> Rewritten;

  bool operator==(const Start &) const = default;
};

/// One link of a call chain.
struct CallStep {
  Place Function;
  Place Site;     ///< Its call of the next link, or where the chain ends.
  uint32_t InUse; ///< The bytes of stack in use there.
};

using CallChain = SmallVector<CallStep, 2>;

enum class Problem : uint8_t {
  // Obstacles to a proof. A declaration can stand in for one.
  UnboundedAccess, ///< Through a stack address plus a run-time amount.
  UnknownJump,
  JumpToData,
  DynamicFrame, ///< $sp gets a value that is known only at run time.
  GrowsInLoop,
  Recursion,
  LeavesSection, ///< Control runs off the end of a section.
  NoInstruction,
  TooComplex,
  // Faults of the code itself.
  IllegalInstruction,
  IllegalInRepeat,
  PastScratch,
  TotalTooSmall,
  OwnTooSmall,
};

struct Finding {
  Problem What;
  CallChain Chain;
  uint32_t Bytes = 0;    ///< Reached in the scratch, or needed by Culprit.
  uint32_t Declared = 0; ///< By Culprit.
  Place Culprit;         ///< The function whose declaration is too small.
};

struct Launch {
  Place Site;
  std::optional<Place> Worker; ///< Empty if its address cannot be followed.
  std::vector<StatePointer> VertexState;

  auto operator<=>(const Launch &) const = default;
};

/// A declaration that was checked, and the need that it was checked against.
struct CheckedDeclaration {
  Place Function;
  uint32_t Declared;
  uint32_t Need;

  auto operator<=>(const CheckedDeclaration &) const = default;
};

/// A return from a supervisor entry that breaks the calling convention.
struct UnrestoredRegister {
  Place Site;
  uint8_t Register;
};

struct StackProof {
  StackStatus Status = StackStatus::Unknown;
  /// The most that it can use; or if that is unknown, what it is seen to use.
  uint32_t Bytes = 0;
  std::optional<uint32_t> Declared;
  CallChain Deepest;

  std::optional<Finding> Obstacle; ///< Why the status is Unknown.
  std::optional<Finding> Fault;

  std::vector<Launch> Launches;
  std::vector<uint32_t> Sections; ///< Those that control reaches.
  std::vector<Place> Reached;     ///< Where control is transferred to, sorted.
  /// Data that addresses are read from, and such data that is stored to.
  std::vector<Extent> TablesRead, TablesWritten;
  std::vector<CheckedDeclaration> Checked;
  std::optional<UnrestoredRegister> Unrestored;
  bool ActsAsWorker = false; ///< It does something that only a worker can.
  bool Exits = false;
  bool IgnoresZero = false; ///< A declared 0 did not stand in for an obstacle.

  // What a caller needs to know of a Start::Callee.
  bool IsReusable = false;
  bool Returns = false;
  bool TouchesState = false; ///< It stores through $m0, or gives it away.
  /// A bit for each register that may come back changed, and for each that may
  /// come back with an address that matters.
  uint16_t Changes = 0, LeavesAddresses = 0;

  uint64_t Steps = 0; ///< The work that this took.
};

/// Gives up after about limits::StackStepsPerEntry steps.
StackProof proveStack(Program &P, const Start &From);

} // namespace tessera

#endif
