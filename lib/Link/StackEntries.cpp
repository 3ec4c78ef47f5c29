//===- StackEntries.cpp - Where a tile's contexts start, and their proofs -===//
//
// The entries are the image's entry, `main` and the codelets, and then the
// workers that their proofs are seen to launch. If some live `run` or `runall`
// is not accounted for by that, every worker whose address is taken is added.
//
//===----------------------------------------------------------------------===//

#include "StackEntries.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace tessera;

namespace {

/// One attempt, given the tables that are known to be stored to.
class EntryFinder {
public:
  EntryFinder(StackCache::Impl &Cache, const Resolution &Symbols,
              const LiveSet &Live, const ForeignDeclarations &Foreign,
              const std::vector<Extent> &Rewritten, uint64_t &Steps)
      : Cache(Cache), In(Cache.In), Symbols(Symbols), Live(Live),
        Foreign(Foreign), Rewritten(Rewritten), Steps(Steps) {}

  TileEntries run();

private:
  void addRoots();
  void addNamedCodelets();
  void addLaunched();
  void addBlind(Place Site, StringRef Entry);
  void addWorker(Place At, const std::vector<StatePointer> &VertexState);
  void addUnseenLaunches();
  bool addAddressTaken(SectionId Id);
  void findSubroutines();

  void add(ProvedEntry E);
  ProvedEntry proveRoot(StringRef Name, ProvedEntry::Kind Is, Place At);
  ProofRef prove(Start From);
  ProofRef deepestToReach(Place At);
  bool isOverBudget() const { return Steps > limits::StackStepsPerTile; }
  std::optional<Place> livePlace(const Definition &D) const;

  StackCache::Impl &Cache;
  const Inputs &In;
  const Resolution &Symbols;
  const LiveSet &Live;
  const ForeignDeclarations &Foreign;
  const std::vector<Extent> &Rewritten;
  uint64_t &Steps; ///< Shared proofs count too, so that tiles are alike.

  TileEntries Found;
  SmallVector<Place, 32> LaunchSites;
  SmallDenseSet<uint64_t, 32> SeenSites;
  DenseMap<uint64_t, size_t> BlindSites; ///< Indices into Found.Blind.
  size_t Launchers = 0; ///< So many entries have had their workers added.
  /// For each worker, its index in Found.Proved.
  SmallDenseMap<uint64_t, size_t, 128> Workers;
};

} // namespace

static bool isSound(const StackProof &Proof) {
  return !Proof.Obstacle && !Proof.Fault;
}

TileEntries EntryFinder::run() {
  Found.Proved.reserve(Symbols.roots().size() * 2);
  addRoots();
  addLaunched();
  addNamedCodelets();
  addUnseenLaunches();
  findSubroutines();
  return std::move(Found);
}

ProofRef EntryFinder::prove(Start From) {
  From.Rewritten = Rewritten;
  if (isOverBudget()) {
    const auto None = std::make_shared<SharedProof>(From);
    None->Proof.Obstacle = {Problem::TooComplex, {{From.At, From.At, 0}}};
    return None;
  }
  ProofRef P = Cache.prove(From, Symbols, Foreign);
  Steps += P->Proof.Steps + Rewritten.size();
  return P;
}

std::optional<Place> EntryFinder::livePlace(const Definition &D) const {
  if (D.Is != Definition::InSection || !Live.contains(D.Section))
    return std::nullopt;
  return Place{D.Section, uint32_t(D.Value)};
}

void EntryFinder::addRoots() {
  const StringRef EntryName = Symbols.entryName();
  // An address means nothing before layout, but it is most likely `_start`'s.
  Found.StartsAtAddress =
      !EntryName.empty() && Symbols.entry().Is != Definition::InSection;
  const StringRef First = Found.StartsAtAddress ? "_start" : EntryName;
  if (!First.empty())
    if (const std::optional<Place> At = livePlace(Symbols.find(First)))
      add(proveRoot(First, ProvedEntry::ImageEntry, *At));
  if (const std::optional<Place> At = livePlace(Symbols.find("main"));
      At && EntryName != "main" && In.header(At->Section).isCode())
    add(proveRoot("main", ProvedEntry::Main, *At));

  for (const SectionId Id : Live.sections()) {
    if (!In.header(Id).isCode())
      continue;
    const CodeFacts &Facts = Cache.facts(Id);
    for (const uint32_t Offset : Facts.Launches)
      LaunchSites.push_back({Id, Offset});
    for (const uint32_t Index : Facts.Codelets) {
      const SymbolRef Ref{In.section(Id).File, Index};
      const Symbol &S = In.symbol(Ref);
      if (Symbols.prevails(Ref) && S.Name != EntryName)
        add(proveRoot(S.Name, ProvedEntry::Codelet, {Id, S.Value}));
    }
  }
}

/// Adds the codelets that only the command line names. A glob may also match
/// the helpers of other entries, and those need not make sense alone.
void EntryFinder::addNamedCodelets() {
  SmallVector<std::pair<StringRef, Place>, 0> Named;
  auto Consider = [&](StringRef Name, const Definition &D) {
    if (const std::optional<Place> At = livePlace(D);
        At && In.header(At->Section).isCode() && Name != "main" &&
        Name != Symbols.entryName())
      Named.emplace_back(Name, *At);
  };
  for (const Root &R : Symbols.roots())
    if (R.Why == "--codelet" && !R.Name.starts_with(CodeletPrefix))
      Consider(R.Name, R.Place);
  for (const auto &[Name, Meaning] : Symbols.assignments())
    if (Name.starts_with(CodeletPrefix))
      Consider(Name, Meaning);
  sort(Named);
  Named.erase(unique(Named), Named.end());

  std::vector<ProvedEntry> Doubtful;
  for (const auto &[Name, At] : Named) {
    ProvedEntry E = proveRoot(Name, ProvedEntry::Codelet, At);
    if (!isSound(E.proof()))
      Doubtful.push_back(std::move(E));
    else if (const auto It = Workers.find(At.key());
             It == Workers.end() || Found.Proved[It->second].Name != Name)
      add(std::move(E));
  }
  addLaunched();
  for (ProvedEntry &E : Doubtful)
    if (!deepestToReach(E.place()))
      add(std::move(E));
  addLaunched();
}

ProvedEntry EntryFinder::proveRoot(StringRef Name, ProvedEntry::Kind Is,
                                   Place At) {
  const std::optional<Mapping> Mark =
      Cache.facts(At.Section).mappingAt(At.Offset);
  const bool IsFlagged = In.header(At.Section).Flags & WorkerSectionFlag;
  const bool IsCodelet =
      Is == ProvedEntry::Codelet || Name.starts_with(CodeletPrefix);
  auto AsSupervisor = [&] {
    return ProvedEntry{
        Name, Is,
        prove({At, Context::Supervisor,
               Is == ProvedEntry::ImageEntry && !IsCodelet ? Start::ImageEntry
                                                           : Start::Plain})};
  };
  if (Mark == Mapping::Supervisor || Is == ProvedEntry::Main ||
      !(IsCodelet || IsFlagged || Mark == Mapping::Worker))
    return AsSupervisor();

  // Worker is the assembler's default, so that mark is not believed of an
  // image's entry that never exits, or of a codelet that simply returns.
  ProvedEntry AsWorker = {Name, Is, prove({At, Context::Worker})};
  const StackProof &Proof = AsWorker.proof();
  if (IsFlagged || (IsCodelet ? Proof.ActsAsWorker : Proof.Exits))
    return AsWorker;
  if (!IsCodelet || Mark != Mapping::Worker)
    return AsSupervisor();
  if (!isSound(Proof))
    if (ProvedEntry E = AsSupervisor(); !E.proof().Obstacle)
      return E;
  return AsWorker;
}

void EntryFinder::add(ProvedEntry E) {
  if (E.context() == Context::Worker)
    Workers.try_emplace(E.place().key(), Found.Proved.size());
  Found.Proved.push_back(std::move(E));
}

void EntryFinder::addLaunched() {
  for (; Launchers < Found.Proved.size(); ++Launchers) {
    for (const Launch &L : Found.Proved[Launchers].proof().Launches) {
      SeenSites.insert(L.Site.key());
      if (L.Worker)
        addWorker(*L.Worker, L.VertexState);
      else
        addBlind(L.Site, Found.Proved[Launchers].Name);
    }
  }
}

/// The image's entry is named only if no other entry reaches \p Site.
void EntryFinder::addBlind(Place Site, StringRef Entry) {
  const auto [It, IsNew] =
      BlindSites.try_emplace(Site.key(), Found.Blind.size());
  if (IsNew)
    Found.Blind.push_back({Site, Entry});
  else if (Found.Blind[It->second].Entry == Symbols.entryName())
    Found.Blind[It->second].Entry = Entry;
}

void EntryFinder::addWorker(Place At,
                            const std::vector<StatePointer> &VertexState) {
  const auto [It, IsNew] = Workers.try_emplace(At.key(), Found.Proved.size());
  if (!IsNew)
    Found.Proved[It->second].IsLaunched = true;
  const ProofRef Alone =
      IsNew ? prove({At, Context::Worker}) : Found.Proved[It->second].Shared;
  ProofRef P = Alone;
  // A worker is told of its state only if it is no use without.
  if (!Alone->From.VertexState.empty() ||
      (IsNew && !VertexState.empty() &&
       Alone->Proof.Status != StackStatus::Proven))
    P = prove({At, Context::Worker, Start::Plain, VertexState});
  if (IsNew || P != Alone)
    Found.Proved.push_back(
        {P->Path.empty() ? Cache.nameOf(At) : P->Path.front(),
         ProvedEntry::Worker, P});
}

void EntryFinder::addUnseenLaunches() {
  const Place *Unseen = find_if(
      LaunchSites, [&](Place Site) { return !SeenSites.contains(Site.key()); });
  if (LaunchSites.empty())
    return;

  bool AllFollowed = true;
  SmallDenseSet<SectionId, 128> Followed;
  for (const ProvedEntry &E : Found.Proved) {
    if (E.context() == Context::Worker)
      continue;
    AllFollowed &= E.proof().Status == StackStatus::Proven;
    Followed.insert_range(E.proof().Sections);
  }
  // Even where all launches are seen, code that no entry reaches may hand a
  // worker of its own to one of them.
  const bool AllSeen =
      AllFollowed && Unseen == LaunchSites.end() && Found.Blind.empty();
  bool AnyTaken = false;
  for (const SectionId Id : Live.sections())
    if (!AllSeen || (In.header(Id).isCode() && !Followed.contains(Id)))
      AnyTaken |= addAddressTaken(Id);
  // Code that could not be followed may reach it, with who knows what worker.
  if (Unseen != LaunchSites.end() &&
      (isOverBudget() || (!AllFollowed && !AnyTaken)))
    Found.Blind.push_back({*Unseen, ""});
}

/// Adds the workers whose addresses a section holds. Returns true if it has
/// any.
bool EntryFinder::addAddressTaken(SectionId Id) {
  const Section &Holder = In.header(Id);
  if (Holder.isCode() && Cache.facts(Id).Placement == Context::Worker)
    return false;
  bool Any = false;
  for (const Relocation &R : Holder.Relocations) {
    if (!is_contained({Reloc::Abs20, Reloc::Low20, Reloc::Abs32}, R.Type))
      continue;
    const std::optional<Place> At =
        livePlace(Symbols.target(In.section(Id).File, R));
    if (!At || !In.header(At->Section).isCode() ||
        Cache.facts(At->Section).mappingAt(At->Offset) == Mapping::Supervisor)
      continue;
    // A worker's own pointers, to its labels and helpers, are no entries.
    const std::optional<Mapping> Taker =
        Holder.isCode() ? Cache.facts(Id).mappingAt(R.Offset) : std::nullopt;
    const bool BySupervisor = Taker == Mapping::Supervisor;
    if (Taker == Mapping::Worker || (!BySupervisor && !Cache.symbolAt(*At)))
      continue;
    const ProofRef P = prove({*At, Context::Worker});
    if (P->Proof.Exits || (BySupervisor && P->Proof.ActsAsWorker)) {
      if (!Workers.contains(At->key()) &&
          (P->Proof.Status == StackStatus::Proven || !deepestToReach(*At)))
        addWorker(*At, {});
      Any = true;
    }
  }
  return Any;
}

/// A proof takes a table to hold what it was linked with. Returns true if some
/// entry is seen to store to one that was so taken, and proofs must start over.
static bool findRewrittenTables(const TileEntries &Found,
                                std::vector<Extent> &Rewritten) {
  std::vector<Extent> Written;
  for (const ProvedEntry &E : Found.Proved)
    append_range(Written, E.proof().TablesWritten);
  sort(Written);
  // Let each reach as far as any before it, so that one search finds overlaps.
  for (size_t I = 1; I < Written.size(); ++I)
    if (Written[I].Section == Written[I - 1].Section)
      Written[I].End = std::max(Written[I].End, Written[I - 1].End);

  const size_t Before = Rewritten.size();
  for (const ProvedEntry &E : Found.Proved) {
    for (const Extent &Read : E.proof().TablesRead) {
      const auto After =
          lower_bound(Written, Extent{Read.Section, Read.End, 0});
      if (After != Written.begin() && After[-1].overlaps(Read))
        Rewritten.push_back(Read);
    }
  }
  return Rewritten.size() != Before;
}

/// The deepest of the sound entries that go to \p At, or null.
ProofRef EntryFinder::deepestToReach(Place At) {
  ProofRef Deepest;
  if (isOverBudget())
    return Deepest;
  Steps += Found.Proved.size();
  for (const ProvedEntry &E : Found.Proved)
    if (isSound(E.proof()) && binary_search(E.proof().Reached, At) &&
        (!Deepest || Deepest->Proof.Bytes < E.proof().Bytes))
      Deepest = E.Shared;
  return Deepest;
}

/// A worker codelet takes no arguments. So if a jump in it can be followed only
/// when another worker has called it, it is no codelet, whatever its name.
void EntryFinder::findSubroutines() {
  for (ProvedEntry &E : Found.Proved) {
    const StackProof &Alone = E.proof();
    if (E.Is != ProvedEntry::Codelet || E.context() != Context::Worker ||
        E.IsLaunched || Alone.Fault || !Alone.Obstacle ||
        Alone.Obstacle->What != Problem::UnknownJump)
      continue;
    const ProofRef Caller = deepestToReach(E.place());
    if (!Caller || Caller->From.RunsIn != Context::Worker ||
        !Caller->From.VertexState.empty() ||
        Caller->Proof.Status != StackStatus::Proven)
      continue;
    const auto Part = std::make_shared<SharedProof>(E.Shared->From);
    Part->Proof.Status = StackStatus::Proven;
    Part->Proof.Bytes = Caller->Proof.Bytes;
    Part->Proof.Sections = Alone.Sections;
    E.Shared = Part;
  }
}

TileEntries tessera::findEntries(StackCache::Impl &Cache,
                                 const Resolution &Symbols, const LiveSet &Live,
                                 Diagnostics &Diags) {
  const ForeignDeclarations Foreign = Cache.foreignDeclarations(Symbols, Diags);
  std::vector<Extent> Rewritten;
  for (uint64_t Steps = 0;;) {
    TileEntries Found =
        EntryFinder(Cache, Symbols, Live, Foreign, Rewritten, Steps).run();
    if (!findRewrittenTables(Found, Rewritten))
      return Found;
  }
}
