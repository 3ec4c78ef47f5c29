//===- Inputs.cpp - Parsing and indexing the inputs, once -----------------===//

#include "tessera/Link/Inputs.h"
#include "InputCaches.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Object/Archive.h"
#include "tessera/Support/Limits.h"
#include "tessera/Support/Parallel.h"

using namespace llvm;
using namespace llvm::ELF;
using namespace tessera;

/// lib/Link/Runtime, as the build assembled it: `<target>/<name>.o`.
static constexpr std::pair<const char *, StringRef> BuiltInObjects[] = {
#include "Runtime.inc"
};

/// Empty unless an image with \p S in it would silently be wrong.
static StringRef whyUnlinkable(const Section &S) {
  if (is_contained({image::SupervisorStackSection, image::WorkerStacksSection,
                    image::StackMetadataSection, image::SimulationOnlySection},
                   S.Name))
    return "has a name that is the linker's own";
  if (S.Flags & SHF_TLS)
    return "is thread-local, which a tile does not support";
  if (S.Size &&
      is_contained({SHT_INIT_ARRAY, SHT_FINI_ARRAY, SHT_PREINIT_ARRAY}, S.Type))
    return "lists constructors or destructors, which nothing on a tile runs";
  return "";
}

/// True for `Prefix` and for `Prefix.anything`.
static bool isNamed(StringRef Name, StringRef Prefix) {
  return Name.consume_front(Prefix) && (Name.empty() || Name.starts_with('.'));
}

static bool isTerminator(ArrayRef<uint8_t> Character) {
  return all_of(Character, std::logical_not());
}

/// A mergeable section that breaks the rules is safe to keep whole.
static bool canSplit(const Section &S) {
  constexpr uint32_t Kept =
      SHF_WRITE | SHF_EXECINSTR | SHF_LINK_ORDER | SHF_GNU_RETAIN;
  if (!(S.Flags & SHF_MERGE) || S.Flags & Kept || S.Data.empty() ||
      !S.EntrySize || S.Size % S.EntrySize || !S.Relocations.empty())
    return false;
  return !(S.Flags & SHF_STRINGS) ||
         isTerminator(S.Data.take_back(S.EntrySize));
}

static SectionRole roleOf(const Section &S) {
  if (S.Flags & SHF_EXCLUDE ||
      is_contained({SHT_NULL, SHT_SYMTAB, SHT_STRTAB, SHT_RELA, SHT_GROUP},
                   S.Type))
    return SectionRole::None;
  if (S.isAllocated())
    return canSplit(S) ? SectionRole::Split : SectionRole::Plain;
  if (S.Type != SHT_PROGBITS || !S.Size ||
      isNamed(S.Name, stack_record::Section) ||
      isNamed(S.Name, stack_record::CalleesSection))
    return SectionRole::None;
  return SectionRole::Unloaded;
}

class Inputs::Builder {
public:
  Builder(Inputs &In, Diagnostics &Diags) : In(In), Diags(Diags) {}

  void list(const InputBuffer &Input, bool IsShared);
  size_t numListed() const { return Listed.size(); }
  bool hasTarget() const { return !TargetFile.empty(); }
  /// Parses what is listed, and adds it to the files.
  void parse(unsigned Threads);
  void listBuiltIns();
  void index();

private:
  bool accepts(const ObjectFile &Object);
  void addSections(FileId Id);
  void split(SectionId Id);
  void addDependent(SectionId Of, SectionId Dependent);
  void addDependents(const InputFile &File);
  void addSymbols(FileId Id);
  void addGlobal(SymbolRef Ref);
  void sortSymbols(FileId Id);

  struct ListedFile {
    Member Source;
    bool IsLazy, IsShared;
  };

  Inputs &In;
  Diagnostics &Diags;
  std::vector<ListedFile> Listed;
  std::string TargetFile; ///< The first object that names a target.
  std::vector<std::tuple<SectionId, uint32_t, uint32_t>> Homes;
};

void Inputs::Builder::list(const InputBuffer &Input, bool IsShared) {
  Expected<std::vector<Member>> Members = readMembers(Input.Buffer);
  if (!Members) {
    parse(/*Threads=*/1); // So that faults come in the order of the files.
    Diags.check(Members.takeError());
    return;
  }
  const bool IsLazy =
      isArchive(Input.Buffer.getBuffer()) && !Input.WholeArchive;
  for (Member &M : *Members)
    Listed.push_back({std::move(M), IsLazy, IsShared});
}

void Inputs::Builder::listBuiltIns() {
  for (const auto &[Path, Contents] : BuiltInObjects)
    if (const auto [Target, Name] = StringRef(Path).split('/');
        Target == archInfo(In.Target).Name)
      Listed.push_back(
          {{("<built-in>(" + Name + ")").str(), Contents}, true, false});
}

bool Inputs::Builder::accepts(const ObjectFile &Object) {
  if (TargetFile.empty() && Object.namesTarget() && !Object.isImage()) {
    In.Target = Object.target();
    TargetFile = Object.name();
  }
  if (Object.isImage())
    Diags.error({Object.name().str()}, "this is a linked image, not an object");
  else if (Object.namesTarget() && Object.target() != In.Target)
    Diags.error({Object.name().str()}, "this object is for " +
                                           archInfo(Object.target()).Name +
                                           ", but " + TargetFile + " is for " +
                                           archInfo(In.Target).Name);
  else
    return true;
  return false;
}

void Inputs::Builder::parse(unsigned Threads) {
  std::vector<std::optional<Expected<ObjectFile>>> Objects(Listed.size());
  // Less than this is parsed before another thread would be of use.
  constexpr size_t BytesWorthThreads = 4 << 20;
  size_t Bytes = 0;
  for (const ListedFile &File : Listed)
    Bytes += File.Source.Contents.size();
  parallelFor(Listed.size(), Bytes < BytesWorthThreads ? 1 : Threads,
              [&](size_t I) {
                Objects[I].emplace(ObjectFile::read(Listed[I].Source.buffer()));
              });
  In.Files.reserve(In.Files.size() + Listed.size() + std::size(BuiltInObjects));
  for (auto [File, Object] : zip(Listed, Objects))
    if (Diags.check(Object->takeError()) && accepts(**Object))
      In.Files.push_back({std::move(**Object), File.IsLazy, File.IsShared});
  Listed.clear();
}

void Inputs::Builder::split(SectionId Id) {
  const InputSection Whole = In.Sections[Id];
  const Section &S = *Whole.Header;
  const SectionId First = In.Sections.size();
  for (uint32_t Begin = 0, End = 0; End < S.Size;) {
    const ArrayRef<uint8_t> Entry = S.Data.slice(End, S.EntrySize);
    End += S.EntrySize;
    if (S.Flags & SHF_STRINGS && !isTerminator(Entry))
      continue;
    if (In.MadeHeaders.size() >= limits::MergedPieces)
      return Diags.error(
          In.describe(Id) +
          " takes the mergeable strings and constants past the limit of " +
          Twine(limits::MergedPieces));
    Section &Piece = In.MadeHeaders.emplace_back(S);
    Piece.Data = S.Data.slice(Begin, End - Begin);
    Piece.Size = End - Begin;
    Piece.Alignment = MinAlign(S.Alignment, Begin);
    In.Sections.push_back(
        {&Piece, Whole.File, Whole.Index, {}, Begin, SectionRole::Piece});
    Begin = End;
  }
  In.Pieces[Id] = {First, In.Sections.size()};
}

void Inputs::Builder::addSections(FileId Id) {
  InputFile &File = In.Files[Id];
  File.FirstSection = In.Sections.size();
  for (const auto [Index, S] : enumerate(File.Object.sections())) {
    const SectionRole Role = roleOf(S);
    if (Role != SectionRole::None)
      if (const StringRef Fault = whyUnlinkable(S); !Fault.empty())
        Diags.error("section '" + S.Name + "' of " + File.Object.name() + " " +
                    Fault);
    if (Role == SectionRole::Unloaded)
      File.Unloaded.push_back(In.Sections.size());
    if (Role == SectionRole::Plain && S.Flags & SHF_GNU_RETAIN)
      File.Retained.push_back(In.Sections.size());
    In.Sections.push_back({&S, Id, uint32_t(Index), {}, 0, Role});
  }
  for (const SectionId Each :
       seq<SectionId>(File.FirstSection, In.Sections.size()))
    if (In.Sections[Each].Role == SectionRole::Split)
      split(Each);
}

void Inputs::Builder::addDependent(SectionId Of, SectionId Dependent) {
  In.Sections[Of].HasDependents = true;
  In.Dependents[Of].push_back(Dependent);
}

void Inputs::Builder::addDependents(const InputFile &File) {
  for (const SectionId Id :
       seq<SectionId>(File.FirstSection, In.Sections.size()))
    if (In.Sections[Id].takesMemory() && In.Sections[Id].isLinkOrdered())
      addDependent(File.sectionId(In.header(Id).Link), Id);
  // A ring keeps a whole group alive.
  for (const SectionGroup &Group : File.Object.groups()) {
    SmallVector<SectionId> Ring;
    for (const uint32_t Index : Group.Members)
      if (In.Sections[File.sectionId(Index)].takesMemory())
        Ring.push_back(File.sectionId(Index));
    for (size_t I = 0; Ring.size() > 1 && I < Ring.size(); ++I)
      addDependent(Ring[I], Ring[(I + 1) % Ring.size()]);
  }
}

void Inputs::Builder::addGlobal(SymbolRef Ref) {
  InputFile &File = In.Files[Ref.File];
  const Symbol &S = In.symbol(Ref);
  const auto [It, IsNew] =
      In.NameIds.try_emplace(CachedHashStringRef(S.Name), In.Names.size());
  if (IsNew)
    In.Names.push_back({S.Name});
  File.Names[Ref.Index] = It->second;
  if (!S.isDefined()) {
    if (!S.isWeak())
      File.Needs.push_back(It->second);
    return;
  }

  GlobalName &Name = In.Names[It->second];
  Name.IsContested |=
      Name.First || File.Object.sections()[S.SectionIndex].Group;
  if (!Name.First)
    Name.First = Ref;
  if (S.Kind == SymbolKind::Common) {
    const Section &Space =
        In.MadeHeaders.emplace_back(Section{.Name = "COMMON",
                                            .Type = SHT_NOBITS,
                                            .Flags = SHF_ALLOC | SHF_WRITE,
                                            .Size = S.Size,
                                            .Alignment = S.Value});
    In.Commons[{Ref.File, Ref.Index}] = In.Sections.size();
    In.Sections.push_back({&Space, Ref.File, 0, {}, 0, SectionRole::Common});
  }
}

void Inputs::Builder::addSymbols(FileId Id) {
  InputFile &File = In.Files[Id];
  File.Names.assign(File.Object.symbols().size(), NoId);
  for (const auto [Index, S] : enumerate(File.Object.symbols())) {
    if (!S.isLocal())
      addGlobal({Id, uint32_t(Index)});
    if (S.Kind == SymbolKind::Absolute &&
        (!S.isLocal() || isMatrixFlagsName(S.Name)))
      File.Absolutes.push_back(Index);
  }
  File.EndSection = In.Sections.size();
}

void Inputs::Builder::sortSymbols(FileId Id) {
  InputFile &File = In.Files[Id];
  Homes.clear();
  for (const auto [Index, S] : enumerate(File.Object.symbols())) {
    if (S.isDefined() && !S.isLocal() &&
        In.Names[File.Names[Index]].IsContested)
      File.Contested.push_back(Index);
    if (S.isDefined() && S.Kind != SymbolKind::Absolute && !S.isSectionSymbol())
      Homes.emplace_back(In.definitionOf({Id, uint32_t(Index)}).Section,
                         S.Value, Index);
  }
  std::ranges::sort(Homes);
  File.SymbolsBySection.reserve(Homes.size());
  for (const auto &[Home, Value, Index] : Homes) {
    ArrayRef<uint32_t> &Symbols = In.Sections[Home].Symbols;
    const uint32_t &Last = File.SymbolsBySection.emplace_back(Index);
    Symbols = {&Last - Symbols.size(), Symbols.size() + 1};
  }
}

void Inputs::Builder::index() {
  size_t NumSections = 0, NumGlobals = 0;
  for (const InputFile &File : In.Files) {
    NumSections += File.Object.sections().size();
    NumGlobals += count_if(File.Object.symbols(),
                           [](const Symbol &S) { return !S.isLocal(); });
  }
  In.Sections.reserve(NumSections);
  In.Names.reserve(NumGlobals);
  In.NameIds.reserve(NumGlobals);
  for (const FileId Id : seq<FileId>(In.Files.size())) {
    addSections(Id);
    if (Diags.hasErrors())
      return;
    addDependents(In.Files[Id]);
    addSymbols(Id);
  }
  for (const FileId Id : seq<FileId>(In.Files.size()))
    sortSymbols(Id);
}

Inputs::Inputs() : Cached(std::make_unique<Caches>()) {}
Inputs::~Inputs() = default;

std::unique_ptr<const Inputs> Inputs::read(ArrayRef<InputBuffer> Shared,
                                           ArrayRef<InputBuffer> PerTile,
                                           unsigned Threads,
                                           Diagnostics &Diags) {
  std::unique_ptr<Inputs> In(new Inputs);
  Builder Build(*In, Diags);
  for (const InputBuffer &Input : Shared)
    Build.list(Input, /*IsShared=*/true);
  In->PerTileBounds.push_back(Build.numListed());
  for (const InputBuffer &Input : PerTile) {
    Build.list(Input, /*IsShared=*/false);
    In->PerTileBounds.push_back(Build.numListed());
  }
  Build.parse(Threads);
  if (!Build.hasTarget() && !Diags.hasErrors())
    Diags.error(In->Files.empty()
                    ? "there are no objects to link"
                    : "no object names a target: their e_flags are all 0");
  if (Diags.hasErrors())
    return nullptr;
  Build.listBuiltIns();
  Build.parse(1);
  Build.index();
  return Diags.hasErrors() ? nullptr : std::move(In);
}

SectionId Inputs::pieceAt(SectionId Split, int64_t Offset) const {
  const auto [First, End] = Pieces.at(Split);
  const auto After = std::partition_point(
      Sections.begin() + First + 1, Sections.begin() + End,
      [&](const InputSection &Piece) { return Piece.PieceOffset <= Offset; });
  return After - Sections.begin() - 1;
}

Definition Inputs::definitionOf(SymbolRef Ref, int64_t Addend) const {
  const Symbol &S = symbol(Ref);
  if (S.Kind == SymbolKind::Absolute || !Ref.Index)
    return Definition::absolute(int32_t(S.Value) + Addend);
  if (S.Kind == SymbolKind::Common)
    return {
        Definition::InSection, {}, Commons.at({Ref.File, Ref.Index}), Addend};
  if (!S.isDefined())
    return {};
  SectionId Home = Files[Ref.File].sectionId(S.SectionIndex);
  // With a section symbol, it is the addend that says which piece is meant.
  if (Sections[Home].Role == SectionRole::Split)
    Home = pieceAt(Home, S.Value + (S.isSectionSymbol() ? Addend : 0));
  return {Definition::InSection, {}, Home, Sections[Home].offsetOf(S) + Addend};
}

ArrayRef<SectionId> Inputs::dependentsOf(SectionId Id) const {
  if (!Sections[Id].HasDependents)
    return {};
  return Dependents.at(Id);
}
