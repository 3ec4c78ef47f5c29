//===- Walk.h - Following an entry's code ---------------------------------===//
//
// A walk interprets code on what is known of each register and stack slot,
// until nothing more changes. It has no notion of a function's extent or of a
// link register, since real code keeps to neither. A jump goes wherever its
// operand may point, and a call is any jump made with the next address in a
// register.
//
// An Activation follows one call. The callee is told which values are stack
// addresses, and inherits the rest unseen; it leaves by jumping to one that it
// inherited. Its Summary therefore serves every call made at the same depth,
// and a call graph costs no more than its size. Only a callee that turns out to
// call or launch what it inherited is followed again, and told everything.
//
// The first walk is quick: it forgets numbers at each branch, and keeps apart
// only the visits to a place that differ in $sp. If that proves too little, a
// precise walk keeps numbers, and so prunes branches that cannot be taken. It
// is tried with a few distinct visits to each place, and then with enough to
// unroll counted loops.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_ANALYSIS_WALK_H
#define TESSERA_LIB_ANALYSIS_WALK_H

#include "State.h"
#include "tessera/Analysis/StackProof.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Allocator.h"
#include <queue>

namespace tessera::walk {

/// The Id of a Table that is the entry's vertex state.
inline constexpr uint32_t VertexStateId = UINT32_MAX;

/// A call chain that shares its tail with others.
struct Trail {
  CallStep Step;
  const Trail *Next;
};

/// How many bytes below the base of the stack something reaches.
struct Reach {
  uint32_t Depth = 0;
  const Trail *Via = nullptr;
};

/// A Finding whose chain is still growing towards the entry.
struct Note {
  Problem What;
  const Trail *Via;
  uint32_t Bytes = 0, Declared = 0;
  Place Culprit;
};

/// A jump to an inherited value: as a rule, a return.
struct Exit {
  Value To;
  State After;
  Place Site, Next;       ///< The jump, and what follows it.
  bool IsAssumed = false; ///< The calling convention stands in for the code.
};

struct Summary {
  State Entry;
  uint32_t Origin = 0; ///< The depth at the call.

  Reach Bound;   ///< No path goes deeper, unless there is an obstacle.
  Reach Certain; ///< Some path goes this deep.
  std::optional<uint32_t> Declared; ///< In bytes from Origin.
  bool Trusts = false;              ///< Bound rests on a declaration.
  std::optional<Note> Obstacle, Fault;

  SmallVector<Exit, 1> Exits;
  /// The inherited values that it launches, and where.
  SmallVector<std::pair<Value, Place>, 0> Launches;
};

/// A call, or a jump to a function with a declaration of its own.
struct Call {
  Place Callee;
  Place Site;
  std::optional<unsigned> Link; ///< Empty for a jump.
};

/// How hard a walk tries.
struct Effort {
  bool Precise;
  bool Reuses;     ///< It takes the proofs of other entries for calls to them.
  unsigned Visits; ///< To one place, that are kept apart.
  uint64_t Budget;
};

/// What the activations of one walk share.
struct Walk : Effort {
  Walk(Program &P, const Start &From, Effort How)
      : Effort(How), P(P), From(From) {}

  /// Charges for work. Returns false once the budget is spent.
  bool spend(uint64_t Steps) {
    Result.Steps += Steps;
    return Result.Steps + Sets.work() <= Budget;
  }
  bool inWorker() const { return From.RunsIn == Context::Worker; }

  /// The bytes of its section that an access to a table may touch.
  Extent extentOf(Value Address, unsigned Bytes);
  /// If \p V points into a writable table, takes it that something stores
  /// there.
  void loseTable(Value V);

  /// \p Via is null for the entry itself.
  const Summary &summarise(Place Function, const State &Entry, const Call *Via);

  Program &P;
  const Start &From;

  StackProof Result;
  Choices Sets;
  llvm::BumpPtrAllocator Trails;
  /// For each section that control reaches, how many it reached before.
  llvm::SmallMapVector<uint32_t, uint32_t, 4> Sections;
  bool IsHopeless = false; ///< A precise walk must not overturn the result.
  bool WasObstructed = false;
  bool HasReused = false;
  bool IsTight = false;     ///< Some path uses all that was found.
  bool HasOwnStack = false; ///< The image's entry has set $sp for itself.

  struct ActiveCall {
    Place Site;
    uint32_t Origin;
  };
  llvm::SmallDenseMap<uint64_t, ActiveCall, 4> Active;
  llvm::DenseMap<uint64_t, const StackProof *> Offered; ///< By callee.

private:
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, std::unique_ptr<Summary>> Known;
  std::vector<std::unique_ptr<Summary>> Displaced;
};

/// The depth of a stack address, or 0 for anything else.
inline uint32_t depthOf(Value V) {
  return V.Is == Value::Stack && V.Lo < 0 && V.Lo != Value::NoLo ? -V.Lo : 0;
}

/// Empty unless \p V is the address of one word of code.
inline std::optional<Place> placeOf(Value V) {
  if (!V.isExact(Value::Code) || V.Lo < 0 || V.Lo % 4)
    return std::nullopt;
  return Place{V.Id, uint32_t(V.Lo)};
}

/// The return that the calling convention promises, from \p Entry.
Exit assumedExit(const State &Entry, const Call &C, Choices &Sets);

/// What a Start::Callee is told.
State stateOfAnyCall();

/// Follows one call of one function.
class Activation {
public:
  Activation(Walk &W, Place Function, const Call *Via, Summary &Out);

  void run();

private:
  /// The visits to one place that are treated as one.
  struct Node {
    Place At;
    uint64_t Key;
    State Before;
    Node *Sibling; ///< Another for the same place.
    bool IsQueued = false, IsVisited = false;
  };

  // Control.cpp
  void enqueue(Place At, State &S);
  void schedule(Node &N);
  void runBlock(Place At, State &S);
  const Op *fetch(ArrayRef<Op> Code, Place At);
  bool canResume(ArrayRef<Op> Code, Place At);
  bool jumpsToData();
  bool repeat(const Op &O, ArrayRef<Op> Code, Place Body, State &S);
  void branch(const Op &O, Place Next, State &S);
  void forEachTarget(Value Target, function_ref<void(Value)> Visit);
  void jump(Value Target, Place Next, State &S, std::optional<unsigned> Link);
  void transfer(Place To, Place Next, State &S, std::optional<unsigned> Link);
  bool settleStackPointer(State &S, const Place *Next);

  // Calls.cpp
  void call(const Call &C, State &S);
  bool needsValues(const Summary &Callee, const State &S);
  void adopt(const Summary &Callee, const State &S);
  void resume(const Exit &E, const State &Caller);
  void exitTo(Value To, Place Next, const State &S);
  void startWorkers(const Op &O, State &S);
  void launch(Value Worker, Value Vertex, const State &S);
  bool forEachListedCallee(function_ref<void(Place)> Visit);

  // Reuse.cpp
  bool reuse(const Call &C, State &S);
  void noteReturn(const State &S);

  // Data.cpp
  void execute(const Op &O, State &S);
  Value read(uint8_t Operand, const Op &O, const State &S);
  Value valueOf(const Referent &R);
  void write(uint8_t Register, Value V, State &S);
  void mix(const Op &O, State &S);
  void access(const Op &O, State &S);
  bool touchStack(Value Address, const Op &O);
  void touchStray(Value Address, const Op &O);
  Value load(Value Address, const Op &O, State &S);
  Value loadStack(Value Address, const State &S);
  void storeStack(Value Address, unsigned Bytes, Value V, State &S);
  Value loadTable(Value Address);
  void storeTable(Value Address, unsigned Bytes);
  void escape(Value V);
  void share(Value V, State &S);
  void leak(Value V, State &S);

  // Verdict.cpp
  const Trail *trail(uint32_t Depth, const Trail *Next = nullptr);
  void reach(Value Address);
  void deepen(Reach Bound, Reach Certain);
  void obstruct(Problem What, const Trail *Next = nullptr);
  void fault(Note N);
  void conclude();
  void checkDeclaration();
  void trustDeclaration();
  void assumeReturn();

  Walk &W;
  const Place Function;
  const Call *const Via;
  Summary &Out;
  std::optional<Declaration> Declares;

  /// In the order of the code, so that most blocks come after all that lead to
  /// them, and are followed once.
  struct Waiting {
    Place Order;
    uint64_t Arrival;
    Node *N;

    bool operator<(const Waiting &Other) const {
      return std::tie(Order, Arrival) > std::tie(Other.Order, Other.Arrival);
    }
  };

  llvm::SpecificBumpPtrAllocator<Node> Nodes;
  std::priority_queue<Waiting, SmallVector<Waiting, 16>> Queue;
  llvm::SmallDenseMap<uint64_t, Node *, 16> NodesAt;

  Place Here;           ///< The instruction being followed.
  uint32_t InUse = 0;   ///< The depth of $sp there.
  bool IsFirst = true;  ///< It is being visited with the first $sp seen there.
  bool MovedSP = false; ///< The instruction has written $sp.
  Reach FirstVisits;    ///< Out.Certain, less what later passes of loops add.
  Reach OwnFrame;       ///< The same, less callees.
  uint32_t CalleeNeed = 0;
};

} // namespace tessera::walk

#endif
