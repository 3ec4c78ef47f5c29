//===- StackCache.cpp - What the stack pass shares between tiles ----------===//

#include "StackCache.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace tessera;

/// Proofs kept for one place. Tiles that all differ would only fill memory.
static constexpr size_t ProofsPerPlace = 16;

void DeclarationTable::add(Place Function, const SizeRecord &R) {
  Entry &E = Entries[Function.key()];
  std::optional<uint32_t> &Bytes = R.IsTotal ? E.Total : E.Own;
  Bytes = std::max(Bytes.value_or(0), R.Bytes);
}

void DeclarationTable::add(Place Function, FileId File, const CalleeRecord &R) {
  Entries[Function.key()].CalleeLists.emplace_back(File, R.Callees);
}

const DeclarationTable::Entry *DeclarationTable::find(Place Function) const {
  const auto It = Entries.find(Function.key());
  return It == Entries.end() ? nullptr : &It->second;
}

static auto symbolsAt(const Inputs &In, Place At) {
  const InputSection &S = In.section(At.Section);
  auto Get = [&In, File = S.File](uint32_t I) -> const Symbol & {
    return In.symbol({File, I});
  };
  const auto Found = std::ranges::equal_range(
      S.Symbols, At.Offset, {}, [&](uint32_t I) { return Get(I).Value; });
  return map_range(ArrayRef(Found.begin(), Found.end()), Get);
}

/// How well a symbol names a function. A plain label is 0.
static unsigned rankOf(const Symbol &S) {
  return 2 * !S.isLocal() + (S.Type == ELF::STT_FUNC);
}

static std::optional<Mapping> mappingOf(const Symbol &S) {
  return S.isLocal() ? parseMappingSymbol(S.Name) : std::nullopt;
}

namespace {

/// One tile as analysis sees it. Notes what it is asked of symbol resolution.
class TileProgram final : public Program {
public:
  TileProgram(StackCache::Impl &Cache, const Resolution &Symbols,
              const ForeignDeclarations &Foreign, SharedProof &Out)
      : Cache(Cache), In(Cache.In), Symbols(Symbols), Foreign(Foreign),
        Out(Out) {}

  const Section &header(uint32_t Id) override { return In.header(Id); }
  ArrayRef<Op> code(uint32_t Id) override { return Cache.code(Id); }
  Referent resolve(uint32_t Id, const Relocation &R) override {
    return resolveIn(In.section(Id).File, R);
  }
  bool isLabelled(Place At) override { return !symbolsAt(In, At).empty(); }
  Extent objectAround(Place At) override;
  bool isDeclared(Place Function) override {
    return any_of(entries(Function), std::identity());
  }
  std::optional<Declaration> declarationOf(Place Function) override;
  SmallVector<Referent> listedCallees(Place Function) override;
  const StackProof *proofOfCallee(Place Function) override;

private:
  Referent resolveIn(FileId File, const Relocation &R);
  std::array<const DeclarationTable::Entry *, 2> entries(Place At) const {
    return {Cache.Declarations.find(At), Foreign.Table.find(At)};
  }

  StackCache::Impl &Cache;
  const Inputs &In;
  const Resolution &Symbols;
  const ForeignDeclarations &Foreign;
  SharedProof &Out;
  SmallDenseSet<std::pair<FileId, uint32_t>, 8> Asked;
  std::vector<ProofRef> Offered;
};

} // namespace

Referent TileProgram::resolveIn(FileId File, const Relocation &R) {
  const SymbolRef Ref{File, R.Symbol};
  if (!In.symbol(Ref).isLocal() && Asked.insert({File, R.Symbol}).second)
    Out.Answers.emplace_back(Ref, Symbols.resolve(Ref));
  const Definition D = Symbols.target(File, R);
  if (D.Is == Definition::Provided && D.Which == LinkerSymbol::SupervisorBase)
    return {Referent::StackBase, 0, D.Value};
  return {D.Is == Definition::InSection  ? Referent::InSection
          : D.Is == Definition::Absolute ? Referent::Number
                                         : Referent::Unplaced,
          D.Section, D.Value};
}

Extent TileProgram::objectAround(Place At) {
  const uint32_t End = In.header(At.Section).Size;
  const Symbol *S = In.symbolBefore(At.Section, At.Offset);
  if (S && At.Offset - S->Value < S->Size)
    return {At.Section, S->Value, S->Value + std::min(S->Size, End - S->Value)};
  return {At.Section, !S ? 0 : S->Value + S->Size, End};
}

std::optional<Declaration> TileProgram::declarationOf(Place Function) {
  Declaration D{Function};
  auto Merge = [&](Place Named) {
    for (const DeclarationTable::Entry *E : entries(Named)) {
      if (!E)
        continue;
      D.Total = std::max(D.Total, E->Total);
      D.Own = std::max(D.Own, E->Own);
      D.ListsCallees |= !E->CalleeLists.empty();
    }
    return D.Total || D.Own;
  };
  if (!Merge(Function) && Merge(DeclarationTable::whole(Function.Section))) {
    D.Function.Offset = 0;
    D.CoversSection = Function.Offset != 0;
  }
  if (!D.Total && !D.Own && !D.ListsCallees)
    return std::nullopt;
  return D;
}

SmallVector<Referent> TileProgram::listedCallees(Place Function) {
  SmallVector<Referent> Callees;
  for (const DeclarationTable::Entry *E : entries(Function))
    if (E)
      for (const auto &[File, List] : E->CalleeLists)
        for (const Relocation &R : List)
          Callees.push_back(resolveIn(File, R));
  return Callees;
}

/// Offers `main` to the image's entry, and codelets to anything but a codelet
/// that is itself on offer. So proofs nest at most three deep.
const StackProof *TileProgram::proofOfCallee(Place Function) {
  auto HasName = [&](Place At, auto Matches) {
    return any_of(symbolsAt(In, At), [&](const Symbol &S) {
      if (S.isLocal() || !Matches(S.Name))
        return false;
      const FileId File = In.section(At.Section).File;
      const SymbolRef Ref{File, uint32_t(&S - &In.symbol({File, 0}))};
      const Definition D =
          Out.Answers.emplace_back(Ref, Symbols.resolve(Ref)).second;
      return D.Is == Definition::InSection && D.Section == At.Section &&
             D.Value == At.Offset;
    });
  };
  auto IsMain = [](StringRef Name) { return Name == "main"; };
  auto IsCodelet = [](StringRef Name) {
    return Name.starts_with(CodeletPrefix);
  };
  const Start &Caller = Out.From;
  const bool IsOffered =
      HasName(Function, IsMain)
          ? Caller.As == Start::ImageEntry
          : HasName(Function, IsCodelet) &&
                Cache.facts(Function.Section).mappingAt(Function.Offset) !=
                    Mapping::Worker &&
                (Caller.As != Start::Callee || HasName(Caller.At, IsMain));
  if (!IsOffered)
    return nullptr;
  const ProofRef &P = Offered.emplace_back(Cache.prove(
      {Function, Context::Supervisor, Start::Callee, {}, Caller.Rewritten},
      Symbols, Foreign));
  append_range(Out.Answers, P->Answers);
  return &P->Proof;
}

CodeFacts::CodeFacts(const Inputs &In, SectionId Id) {
  const InputSection &S = In.section(Id);
  for (const uint32_t Index : S.Symbols) {
    const Symbol &Sym = In.symbol({S.File, Index});
    if (const std::optional<Mapping> Mark = mappingOf(Sym))
      Marks.emplace_back(Sym.Value, *Mark);
    else if (!Sym.isLocal() && Sym.Name.starts_with(CodeletPrefix) &&
             Sym.Value < S.Header->Size)
      Codelets.push_back(Index);
  }
  auto Holds = [&](Mapping M) {
    return is_contained(make_second_range(Marks), M);
  };
  if (Holds(Mapping::Supervisor))
    Placement = Context::Supervisor;
  else if (Holds(Mapping::Worker) || S.Header->Flags & WorkerSectionFlag)
    Placement = Context::Worker;
}

std::optional<Mapping> CodeFacts::mappingAt(uint32_t Offset) const {
  const auto *After =
      partition_point(Marks, [&](auto Mark) { return Mark.first <= Offset; });
  if (After == Marks.begin())
    return std::nullopt;
  return After[-1].second;
}

StackCache::StackCache(const Inputs &In) : Parts(std::make_unique<Impl>(In)) {}
StackCache::~StackCache() = default;

StackCache::Impl::Impl(const Inputs &In)
    : In(In), Sections(In.sections().size()), Words(In.target()) {
  for (FileId File = 0; File < In.files().size(); ++File)
    readRecords(File);
}

StackCache::Impl::~Impl() {
  for (const std::atomic<CodeFacts *> &Facts : Sections)
    delete Facts.load(std::memory_order_relaxed);
}

void StackCache::Impl::readRecords(FileId File) {
  const ObjectFile &Object = In.file(File).Object;
  Expected<StackRecords> Records = readStackRecords(Object);
  if (!Records) {
    handleAllErrors(Records.takeError(), [&](const FileError &E) {
      Malformed.emplace_back(File, E.messageWithoutFileInfo());
    });
    return;
  }
  auto Named = [&](const Relocation &R) -> std::optional<Place> {
    const Symbol &S = Object.symbols()[R.Symbol];
    if (S.Kind != SymbolKind::InSection)
      return std::nullopt;
    return Place{In.file(File).sectionId(S.SectionIndex), S.Value + R.Addend};
  };

  for (const SizeRecord &R : Records->Sizes) {
    const std::optional<Place> At = Named(*R.Function);
    if (!At) {
      ForeignSizes.emplace_back(File, R);
      continue;
    }
    // A local function at the start of a section is relocated just as the
    // section is. Only the name of the record's own section tells them apart.
    const Symbol &Via = Object.symbols()[R.Function->Symbol];
    bool IsWhole = Via.isSectionSymbol() && !At->Offset;
    if (StringRef Target = Object.sections()[R.SectionIndex].Name;
        IsWhole && Target.consume_front(stack_record::Section) &&
        Target.consume_front(".") && Target != Via.Name)
      IsWhole = none_of(symbolsAt(In, *At),
                        [&](const Symbol &S) { return S.Name == Target; });
    Declarations.add(IsWhole ? DeclarationTable::whole(At->Section) : *At, R);
  }
  for (const CalleeRecord &R : Records->Callees) {
    if (const std::optional<Place> At = Named(*R.Function))
      Declarations.add(*At, File, R);
    else
      ForeignCallees.emplace_back(File, R);
  }
}

ForeignDeclarations
StackCache::Impl::foreignDeclarations(const Resolution &Symbols,
                                      Diagnostics &Diags) const {
  for (const auto &[File, Message] : Malformed)
    if (Symbols.isLoaded(File))
      Diags.error({In.file(File).Object.name().str()}, Message);

  ForeignDeclarations Foreign;
  auto Named = [&](FileId File, const Relocation *R) -> std::optional<Place> {
    const Definition D =
        Symbols.isLoaded(File) ? Symbols.target(File, *R) : Definition();
    if (D.Is != Definition::InSection)
      return std::nullopt;
    return Foreign.Signature
        .emplace_back(R, Place{D.Section, uint32_t(D.Value)})
        .second;
  };
  for (const auto &[File, R] : ForeignSizes)
    if (const std::optional<Place> At = Named(File, R.Function))
      Foreign.Table.add(*At, R);
  for (const auto &[File, R] : ForeignCallees)
    if (const std::optional<Place> At = Named(File, R.Function))
      Foreign.Table.add(*At, File, R);
  return Foreign;
}

CodeFacts &StackCache::Impl::facts(SectionId Id) {
  CodeFacts *Known = Sections[Id].load(std::memory_order_acquire);
  if (Known)
    return *Known;
  auto New = std::make_unique<CodeFacts>(In, Id);
  if (New->Placement != Context::Worker)
    survey(Id, *New);
  // If another thread has got there first, its facts are the same.
  return Sections[Id].compare_exchange_strong(Known, New.get()) ? *New.release()
                                                                : *Known;
}

/// Fills in what only the instructions can tell.
void StackCache::Impl::survey(SectionId Id, CodeFacts &Facts) {
  bool ForWorker = false, ForSupervisor = false;
  for (const auto &[I, O] : enumerate(decode(Id, Facts))) {
    ForWorker |= O.InWorker && !O.InSupervisor;
    ForSupervisor |= O.InSupervisor && !O.InWorker;
    if (O.Kind == OpKind::Launch && Facts.mappingAt(4 * I) != Mapping::Data)
      Facts.Launches.push_back(4 * I);
  }
  Facts.HasOnlyWorkerCode = ForWorker && !ForSupervisor;
}

ArrayRef<Op> StackCache::Impl::decode(SectionId Id, CodeFacts &Facts) {
  std::call_once(Facts.Decoded, [&] {
    const std::scoped_lock Lock(DecoderLock);
    if (In.header(Id).isCode())
      Facts.Ops = decodeSection(In.header(Id), Words, In.target());
  });
  return Facts.Ops;
}

ArrayRef<Op> StackCache::Impl::code(SectionId Id) {
  return decode(Id, facts(Id));
}

ProofRef StackCache::Impl::prove(const Start &From, const Resolution &Symbols,
                                 const ForeignDeclarations &Foreign) {
  if (!From.Rewritten.empty()) {
    // Most proofs read no table, and hold whatever is rewritten.
    ProofRef P = prove({From.At, From.RunsIn, From.As, From.VertexState},
                       Symbols, Foreign);
    if (P->Proof.TablesRead.empty())
      return P;
  }
  CodeFacts &Home = facts(From.At.Section);
  auto HoldsHere = [&](const ProofRef &P) {
    return P->From == From && P->Foreign == Foreign.Signature &&
           all_of(P->Answers, [&](const auto &Answer) {
             return Symbols.resolve(Answer.first) == Answer.second;
           });
  };
  {
    const std::scoped_lock Lock(Home.ProofsLock);
    const SmallVector<ProofRef, 1> &Kept = Home.Proofs[From.At.Offset];
    if (const ProofRef *Found = find_if(Kept, HoldsHere); Found != Kept.end())
      return *Found;
  }

  const auto New = std::make_shared<SharedProof>();
  TileProgram Tile(*this, Symbols, Foreign, *New);
  New->From = From;
  New->Foreign = Foreign.Signature;
  New->Proof = proveStack(Tile, From);
  New->Path = pathOf(New->Proof.Deepest);

  const std::scoped_lock Lock(Home.ProofsLock);
  SmallVector<ProofRef, 1> &Kept = Home.Proofs[From.At.Offset];
  if (Kept.size() == ProofsPerPlace)
    Kept.erase(Kept.begin());
  Kept.push_back(New);
  return New;
}

/// Each function of \p Chain, and any other that it has jumped or fallen into.
SmallVector<StringRef, 2> StackCache::Impl::pathOf(const CallChain &Chain) {
  SmallVector<StringRef, 2> Path;
  for (const auto &[Function, Site, InUse] : Chain) {
    Path.push_back(nameOf(Function));
    if (Site == Function)
      continue;
    const Symbol *Around = In.symbolBefore(Site.Section, Site.Offset);
    const bool Elsewhere = Site.Section != Function.Section;
    if (Around &&
        (Elsewhere ||
         (Around->Value != Function.Offset && rankOf(*Around) > 0 &&
          Around != In.symbolBefore(Function.Section, Function.Offset))))
      Path.push_back(Around->Name);
  }
  return Path;
}

const Symbol *StackCache::Impl::symbolAt(Place At) const {
  const Symbol *Best = nullptr;
  for (const Symbol &S : symbolsAt(In, At))
    if (!mappingOf(S) && (!Best || rankOf(S) >= rankOf(*Best)))
      Best = &S;
  return Best;
}

StringRef StackCache::Impl::nameOf(Place At) {
  if (const Symbol *S = symbolAt(At))
    return S->Name;
  const Symbol *S = In.symbolBefore(At.Section, At.Offset);
  return keep((S ? S->Name : In.header(At.Section).Name) + "+" +
              hex(At.Offset - (S ? S->Value : 0)));
}

StringRef StackCache::Impl::keep(const Twine &Text) {
  const std::scoped_lock Lock(NamesLock);
  return Names.save(Text);
}
