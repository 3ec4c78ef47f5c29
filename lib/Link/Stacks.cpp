//===- Stacks.cpp - The pass that sizes a tile's stacks -------------------===//
//
// Each context's stack is the most that any of its entries needs or declares,
// or what the command line says if that is enough.
//
//===----------------------------------------------------------------------===//

#include "StackEntries.h"

using namespace llvm;
using namespace tessera;

static std::optional<uint32_t> statedSize(const StackOptions &Options,
                                          Context C) {
  return C == Context::Worker ? Options.WorkerStack : Options.SupervisorStack;
}

/// Reports what is wrong with one entry. \p Main is the proof of `main` if this
/// entry may call it, and what is wrong there is left for `main` to report.
static void check(StackCache::Impl &Cache, const ProvedEntry &Entry,
                  const ProvedEntry *Main, const StackOptions &Options,
                  Diagnostics &Diags) {
  const StackProof &Proof = Entry.proof();
  auto IsInMain = [&](const CallChain &Chain) {
    return Main && any_of(Chain, [&](const CallStep &Step) {
             return Step.Function == Main->place();
           });
  };
  const std::optional<uint32_t> Stated = statedSize(Options, Entry.context());

  if (Proof.Fault) {
    if (!IsInMain(Proof.Fault->Chain) || !Main->proof().Fault)
      reportFinding(Cache, Entry, *Proof.Fault, Diags);
  } else if (Proof.Obstacle && !Stated) {
    if (!IsInMain(Proof.Obstacle->Chain) || !Main->proof().Obstacle)
      reportFinding(Cache, Entry, *Proof.Obstacle, Diags);
  } else if (Stated && Proof.Bytes > *Stated) {
    if (!IsInMain(Proof.Deepest) || Main->proof().Bytes < Proof.Bytes)
      reportTooLittle(Cache, Entry, Proof.Bytes, *Stated, Diags);
  }
}

static StackEntry describe(const ProvedEntry &Entry) {
  const StackProof &Proof = Entry.proof();
  StackEntry E{Entry.Name,     Entry.context(), Proof.Bytes,
               Proof.Declared, Proof.Status,    Entry.Shared->Path};
  if (E.Status == StackStatus::Unknown)
    E.Stack.reset();
  // Several names may share the place.
  E.Path.resize(std::max<size_t>(E.Path.size(), 1));
  E.Path.front() = Entry.Name;
  return E;
}

static std::vector<StackEntry> describe(StackCache::Impl &Cache,
                                        const TileEntries &Entries) {
  std::vector<StackEntry> List;
  List.reserve(Entries.Proved.size());
  // A worker that was proved for several vertex states appears as its worst.
  DenseMap<uint64_t, size_t> Repeated;
  for (const ProvedEntry &Entry : Entries.Proved) {
    StackEntry E = describe(Entry);
    if (!Entry.Shared->From.VertexState.empty())
      Repeated.try_emplace(Entry.place().key(), List.size());
    const size_t Index =
        Entry.Is == ProvedEntry::Worker
            ? Repeated.lookup_or(Entry.place().key(), List.size())
            : List.size();
    if (Index == List.size()) {
      List.push_back(std::move(E));
      continue;
    }
    StackEntry &Worst = List[Index];
    const StackStatus Status = std::max(Worst.Status, E.Status);
    if (Worst.Stack && (!E.Stack || E.Stack > Worst.Stack))
      Worst = std::move(E);
    Worst.Status = Status;
  }
  for (const TileEntries::BlindLaunch &Launch : Entries.Blind) {
    const StringRef Name =
        Cache.keep("<launched at " + Cache.nameOf(Launch.Site) + ">");
    List.push_back({.Name = Name, .RunsIn = Context::Worker, .Path = {Name}});
  }
  return List;
}

static uint32_t reserve(ArrayRef<StackEntry> Entries, Context C,
                        const StackOptions &Options) {
  uint32_t Most = 0;
  for (const StackEntry &E : Entries)
    if (E.RunsIn == C)
      Most = std::max({Most, E.Stack.value_or(0), E.Declared.value_or(0)});
  // A size that saturates is far too large for layout, which will say so.
  return alignDown(
      SaturatingAdd(statedSize(Options, C).value_or(Most), StackAlignment - 1),
      StackAlignment);
}

/// Where nothing marks a section, it belongs to whoever runs it; and if no one
/// is seen to, to the context that its instructions need.
static std::vector<Context> placeCode(StackCache::Impl &Cache,
                                      const LiveSet &Live,
                                      ArrayRef<ProvedEntry> Entries) {
  std::vector<Context> Contexts(Live.sections().size(), Context::Supervisor);
  bool AnyUnmarked = false;
  for (const auto &[I, Id] : enumerate(Live.sections())) {
    if (!Cache.In.header(Id).isCode())
      continue;
    const CodeFacts &Facts = Cache.facts(Id);
    AnyUnmarked |= !Facts.Placement;
    Contexts[I] = Facts.Placement.value_or(
        Facts.HasOnlyWorkerCode ? Context::Worker : Context::Supervisor);
  }
  if (!AnyUnmarked)
    return Contexts;

  // The supervisor goes last, and so gets the sections that both run.
  for (const Context Who : {Context::Worker, Context::Supervisor})
    for (const ProvedEntry &Entry : Entries)
      if (Entry.context() == Who)
        for (const SectionId Id : Entry.proof().Sections)
          if (const CodeFacts &Facts = Cache.facts(Id);
              !Facts.Placement && Facts.Launches.empty() && Live.contains(Id))
            Contexts[Live.indexOf(Id)] = Who;
  return Contexts;
}

StackUsage tessera::verifyStacks(const Inputs &In, const Resolution &Symbols,
                                 const LiveSet &Live,
                                 const StackOptions &Options,
                                 StackCache &Shared, Diagnostics &Diags) {
  StackCache::Impl &Cache = Shared.impl();
  const TileEntries Entries = findEntries(Cache, Symbols, Live, Diags);

  const ArrayRef<ProvedEntry> Proved = Entries.Proved;
  const bool HasMain = Proved.size() > 1 && Proved[1].Is == ProvedEntry::Main;
  for (const ProvedEntry &Entry : Proved)
    if (!Diags.isFull())
      check(Cache, Entry,
            HasMain && &Entry == &Proved[0] ? &Proved[1] : nullptr, Options,
            Diags);
  for (const TileEntries::BlindLaunch &Launch : Entries.Blind)
    if (!Options.WorkerStack && !Diags.isFull())
      reportBlindLaunch(Cache, Launch, Diags);
  if (Entries.StartsAtAddress && !Options.SupervisorStack)
    Diags.error("the stack use of the entry '" + Symbols.entryName() +
                "' is unknown, since it is an absolute address; name a label "
                "with -e, or link with " +
                stackOption(Context::Supervisor));
  if (Options.WarnAll)
    reportSloppiness(Cache, Proved, Diags);

  StackUsage Usage;
  StackMetadata &Stacks = Usage.Metadata;
  Stacks.Target = In.target();
  Stacks.Entries = describe(Cache, Entries);
  if (const StringRef Name = Symbols.entryName(); Entries.StartsAtAddress)
    Stacks.Entries.push_back(
        {.Name = Name, .RunsIn = Context::Supervisor, .Path = {Name}});
  Stacks.SupervisorStack =
      reserve(Stacks.Entries, Context::Supervisor, Options);
  Stacks.WorkerStack = reserve(Stacks.Entries, Context::Worker, Options);
  Usage.Contexts = placeCode(Cache, Live, Proved);
  return Usage;
}
