//===- Tiles.cpp - Linking many tiles in one run --------------------------===//
//
// Tiles finish in any order. Their results wait in a ring of fixed size, and
// leave it in the plan's order, so that no output depends on the threads.
//
//===----------------------------------------------------------------------===//

#include "tessera/Link/Tiles.h"
#include "tessera/Support/Limits.h"
#include "tessera/Support/Parallel.h"
#include <atomic>
#include <condition_variable>
#include <map>

using namespace llvm;
using namespace tessera;

namespace {

/// Errors and warnings, each with the notes that it had on its first tile.
class FaultList {
public:
  void add(ArrayRef<Diagnostic> List, const TileSet &Tiles);
  void report(Diagnostics &Diags);
  /// Safe on any thread.
  bool isFull() const { return NumErrors > limits::Errors; }

private:
  struct Fault {
    std::vector<Diagnostic> Lines;
    TileSet Tiles;
  };
  std::vector<Fault> Faults;
  std::map<std::tuple<std::string, unsigned, unsigned, std::string>, size_t>
      Indices;
  std::atomic<unsigned> NumErrors = 0;
};

struct Result {
  Diagnostics Diags;
  unique_function<void()> Finish;
};

} // namespace

void FaultList::add(ArrayRef<Diagnostic> List, const TileSet &Tiles) {
  while (!List.empty()) {
    const Diagnostic &Head = List.front();
    const size_t Count = 1 + List.drop_front()
                                 .take_while([](const Diagnostic &D) {
                                   return D.Level == Severity::Note;
                                 })
                                 .size();
    std::tuple Key(Head.Where.File, Head.Where.Line, Head.Where.Column,
                   Head.Message);
    if (const auto It = Indices.find(Key); It != Indices.end()) {
      Faults[It->second].Tiles.add(Tiles);
    } else if (!isFull()) {
      NumErrors += Head.Level == Severity::Error;
      Indices.emplace(std::move(Key), Faults.size());
      Faults.push_back({List.take_front(Count), Tiles});
    }
    List = List.drop_front(Count);
  }
}

void FaultList::report(Diagnostics &Diags) {
  for (Fault &Each : Faults) {
    for (Diagnostic &Line : Each.Lines)
      Diags.report(std::move(Line));
    Each.Tiles.normalize();
    if (!Each.Tiles.empty())
      Diags.note("affects " + Each.Tiles.describe());
  }
}

static Result linkGroup(const Linker &Link, const TilePlan &Plan,
                        const TileGroup &Group, const FaultList &Faults,
                        TileHandler Handle) {
  TileSpec Spec{{}, Group.Objects, Group.Assignments, Faults.isFull()};
  Spec.Codelets.reserve(Group.Codelets.size());
  for (const uint32_t Codelet : Group.Codelets)
    Spec.Codelets.emplace_back(Plan.Codelets[Codelet]);
  Result Out;
  if (std::optional<LinkedTile> Tile = Link.link(Spec, Out.Diags))
    Out.Finish = Handle(Group, *Tile, Out.Diags);
  return Out;
}

void tessera::linkTiles(const Linker &Link, const TilePlan &Plan,
                        unsigned Threads, TileHandler Handle,
                        function_ref<void(size_t)> Progress,
                        Diagnostics &Diags) {
  constexpr size_t RingSize = 64;
  std::vector<std::optional<Result>> Ring(RingSize);
  std::mutex Mutex;
  std::condition_variable Advanced;
  size_t Next = 0, TilesDone = 0;
  FaultList Faults;

  parallelFor(Plan.Groups.size(), Threads, [&](size_t Index) {
    Result Own = linkGroup(Link, Plan, Plan.Groups[Index], Faults, Handle);
    std::unique_lock Lock(Mutex);
    Advanced.wait(Lock, [&] { return Index < Next + RingSize; });
    Ring[Index % RingSize] = std::move(Own);
    while (std::optional<Result> Ready =
               std::exchange(Ring[Next % RingSize], std::nullopt)) {
      const TileSet &Tiles = Plan.Groups[Next++].Tiles;
      if (Ready->Finish)
        Ready->Finish();
      Faults.add(Ready->Diags.all(), Tiles);
      Progress(TilesDone += Tiles.size());
    }
    Advanced.notify_all();
  });
  Faults.report(Diags);
}
