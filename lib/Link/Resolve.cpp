//===- Resolve.cpp - Choosing the files and definitions of a tile ---------===//
//
// All objects are loaded before any archive is searched. Members are then
// loaded in waves, each being all that the files so far need. So neither the
// order of objects and archives nor that of codelets changes what is linked.
// Between equals, such as weak symbols or COMDAT groups, the first loaded wins.
//
//===----------------------------------------------------------------------===//

#include "tessera/ABI/ELF.h"
#include "tessera/Link/Options.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

static constexpr StringLiteral DefaultEntry = "_start";

static Definition absolute(int64_t Value) {
  return {Definition::Absolute, {}, NoId, Value};
}

/// Reads a number of 32 bits, signed or not. A leading 0 does not mean octal.
static std::optional<int64_t> parseNumber(StringRef Text) {
  const bool IsNegative = Text.consume_front("-");
  Text = Text.ltrim();
  const unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  uint32_t Value = 0;
  if (Text.getAsInteger(Radix, Value) || (IsNegative && Value > 1U << 31))
    return std::nullopt;
  return IsNegative ? -int64_t(Value) : Value;
}

Expected<Assignment> Assignment::parse(StringRef Name, StringRef Expression) {
  StringRef Rest = Expression.trim(), Base;
  if (!Rest.empty() && !isDigit(Rest.front()))
    Base = Rest.take_until(
        [](char C) { return StringRef("+-*/%()&|^~<>=! \t").contains(C); });
  Rest = Rest.drop_front(Base.size()).ltrim();
  if (!Base.empty() && Rest.empty())
    Rest = "+0";
  const bool IsJoined =
      Base.empty() || Rest.starts_with('-') || Rest.consume_front("+");
  const std::optional<int64_t> Value = parseNumber(Rest.ltrim());
  if (Name.trim().empty() || Name.contains('\0') || !IsJoined || !Value)
    return createStringError("cannot define '" + Name + "' as '" + Expression +
                             "': expected a 32-bit number, a symbol, or a "
                             "symbol plus or minus a number");
  return Assignment{Name.trim().str(), Base.str(), *Value};
}

/// Our own numbering for names that end in `_E<engines>_P<phase>` or `_W<set>`.
static std::optional<int64_t> simulatedFlags(StringRef Name) {
  const auto [Front, Last] = Name.rsplit('_');
  auto Digit = [](StringRef Word, char Letter) {
    return Word.size() == 2 && Word[0] == Letter ? hexDigitValue(Word[1]) : ~0U;
  };
  const bool IsSlic = Name.starts_with("TSLIC_");
  const unsigned Engines = IsSlic ? 1 : Digit(Front.rsplit('_').second, 'E');
  const unsigned Phase = Digit(Last, IsSlic ? 'W' : 'P');
  if (Engines < 1 || Engines > 8 || Phase > 7)
    return std::nullopt;
  return 8 * (Engines - 1) + Phase;
}

SymbolRef Resolution::chosen(NameId Name) const {
  const GlobalName &Global = In->name(Name);
  if (!Global.IsContested)
    return Global.First && isLoaded(Global.First.File) ? Global.First
                                                       : SymbolRef();
  const SymbolRef Own = Chosen.lookup(Name);
  return Own || !Shared ? Own : Shared->Chosen.lookup(Name);
}

Definition Resolution::supplied(StringRef Name) const {
  for (const auto [Which, Known] : enumerate(LinkerSymbolNames))
    if (Name == Known)
      return {Definition::Provided, LinkerSymbol(Which)};
  if (SimulationOnly && isMatrixFlagsName(Name))
    if (const std::optional<int64_t> Flags = simulatedFlags(Name))
      return absolute(*Flags);
  return {};
}

Definition Resolution::lookUp(NameId Name) const {
  if (const auto It = AssignedIds.find(Name); It != AssignedIds.end())
    return It->second;
  const SymbolRef Ref = chosen(Name);
  return Ref ? In->definitionOf(Ref) : supplied(In->name(Name).Text);
}

Definition Resolution::find(StringRef Name) const {
  if (const NameId Id = In->findName(Name); Id != NoId)
    return lookUp(Id);
  return Assigned.contains(Name) ? Assigned.lookup(Name) : supplied(Name);
}

Definition Resolution::resolve(SymbolRef Ref, int64_t Addend) const {
  const NameId Name = In->file(Ref.File).Names[Ref.Index];
  if (Name == NoId)
    return In->definitionOf(Ref, Addend);
  const Definition D = lookUp(Name);
  if (D.Is != Definition::Undefined)
    return D + Addend;
  const Symbol &S = In->symbol(Ref);
  return S.isWeak() && !S.isDefined() && !isMatrixFlagsName(S.Name)
             ? absolute(Addend)
             : D;
}

std::vector<FileId> Resolution::loadedFiles() const {
  std::vector<FileId> Files(Loaded.begin(), Loaded.end());
  for (const FileId Id : In->sharedFiles())
    if (!In->file(Id).IsLazy)
      Files.push_back(Id);
  std::ranges::sort(Files, {}, [&](FileId Id) { return rankOf(Id); });
  return Files;
}

bool Resolution::isDiscarded(SectionId Id) const {
  const InputSection &S = In->section(Id);
  if (!S.Header->Group)
    return false;
  const SectionId Group = In->file(S.File).sectionId(S.Header->Group);
  return DiscardedGroups.contains(Group) ||
         (Shared && Shared->DiscardedGroups.contains(Group));
}

uint32_t Resolution::commonAlignment(NameId Name) const {
  return std::max(CommonAlignments.lookup(Name),
                  Shared ? Shared->commonAlignment(Name) : 0);
}

uint32_t Resolution::alignmentOf(SectionId Id) const {
  const InputSection &S = In->section(Id);
  if (S.Role != SectionRole::Common)
    return S.Header->Alignment;
  return std::max(S.Header->Alignment,
                  commonAlignment(In->file(S.File).Names[S.Symbols[0]]));
}

/// Adds a file's groups and definitions to a resolution.
class Resolution::Loader {
public:
  Loader(Resolution &Out, Diagnostics &Diags)
      : In(*Out.In), Out(Out), Diags(Diags) {}

  void load(FileId Id) {
    const InputFile &File = In.file(Id);
    for (const SectionGroup &Group : File.Object.groups())
      if (Group.IsComdat && !claim(CachedHashStringRef(Group.Signature)))
        Out.DiscardedGroups.insert(File.sectionId(Group.Index));
    for (const uint32_t Index : File.Contested)
      define({Id, Index});
    append_range(Out.Retained, File.Retained);
    append_range(Out.Wanted, File.Needs);
  }

private:
  bool claim(CachedHashStringRef Signature) {
    return !(Out.Shared && Out.Shared->Signatures.contains(Signature)) &&
           Out.Signatures.insert(Signature).second;
  }
  void define(SymbolRef New);

  const Inputs &In;
  Resolution &Out;
  Diagnostics &Diags;
};

void Resolution::Loader::define(SymbolRef New) {
  enum Strength { Weak, Common, Strong };
  auto StrengthOf = [](const Symbol &S) {
    return S.Kind == SymbolKind::Common   ? Common
           : S.Binding == ELF::STB_GLOBAL ? Strong
                                          : Weak;
  };
  const InputFile &File = In.file(New.File);
  const Symbol &S = In.symbol(New);
  if (Out.isDiscarded(File.sectionId(S.SectionIndex)))
    return;
  const NameId Name = File.Names[New.Index];
  const Strength Is = StrengthOf(S);
  if (Is == Common)
    Out.CommonAlignments[Name] = std::max(Out.commonAlignment(Name), S.Value);

  const SymbolRef Old = Out.chosen(Name);
  const Strength Was = Old ? StrengthOf(In.symbol(Old)) : Weak;
  if (!Old || Is > Was ||
      (Is == Common && Was == Common && S.Size > In.symbol(Old).Size)) {
    Out.Chosen[Name] = New;
  } else if (Is == Strong && In.definitionOf(New) != In.definitionOf(Old) &&
             !Diags.isFull()) {
    Diags.error(In.locate(New),
                "duplicate symbol '" + S.Name + "' in " + File.Object.name());
    Diags.note(In.locate(Old), "it is first defined here, in " +
                                   In.file(Old.File).Object.name());
  }
}

Resolution Resolution::ofSharedObjects(const Inputs &In, Diagnostics &Diags) {
  Resolution Out(In);
  for (const FileId Id : In.sharedFiles())
    if (!In.file(Id).IsLazy)
      Loader(Out, Diags).load(Id);
  std::ranges::sort(Out.Wanted);
  Out.Wanted.erase(unique(Out.Wanted), Out.Wanted.end());
  erase_if(Out.Wanted, [&](NameId Name) {
    return Out.chosen(Name) || !In.name(Name).First;
  });
  return Out;
}

/// Loads what one tile adds to the shared objects, and finds its roots.
class Resolution::TileResolver {
public:
  TileResolver(Resolution &Out, const LinkOptions &Options,
               const TileSpec &Tile, Diagnostics &Diags)
      : In(*Out.In), Out(Out), Options(Options), Tile(Tile), Diags(Diags) {}

  void run() {
    for (const uint32_t Input : Tile.Objects)
      for (const FileId Id : In.perTileFiles(Input))
        addFile(Id);
    for (const FileId Id : In.builtInFiles())
      addFile(Id);
    for (const Assignment &A :
         concat<const Assignment>(Options.Assignments, Tile.Assignments))
      addAssignment(A);
    chooseRoots();
    loadMembers();
    for (auto &[Name, Meaning] : Out.Assigned)
      Meaning = evaluate(Name);
    resolveRoots();
  }

private:
  void addFile(FileId Id);
  void addAssignment(const Assignment &A);
  void chooseRoots();
  void chooseEntry();
  void chooseCodelet(StringRef Spelling);
  bool chooseMatches(StringRef Glob);
  void loadMembers();
  Definition evaluate(StringRef Name);
  void resolveRoots();

  void load(FileId Id) {
    if (Out.Loaded.insert(Id).second)
      Loader(Out, Diags).load(Id);
  }
  FileId memberDefining(NameId Name) const {
    const SymbolRef First = In.name(Name).First;
    if (First && In.file(First.File).IsShared && In.file(First.File).IsLazy)
      return First.File;
    return OwnMembers.lookup_or(Name, NoId);
  }
  bool isDefined(NameId Name) const {
    return Out.AssignedIds.contains(Name) || Out.chosen(Name);
  }
  bool isAvailable(NameId Name) const {
    return Name != NoId && (isDefined(Name) || memberDefining(Name) != NoId);
  }
  void addRoot(StringRef Text, NameId Name, StringRef Why) {
    Out.Roots.push_back({Text, {}, Why});
    RootNames.push_back(Name);
    if (Name != NoId)
      Out.Wanted.push_back(Name);
  }
  bool addRootIfAvailable(NameId Name, StringRef Why) {
    if (isAvailable(Name))
      addRoot(In.name(Name).Text, Name, Why);
    return isAvailable(Name);
  }

  const Inputs &In;
  Resolution &Out;
  const LinkOptions &Options;
  const TileSpec &Tile;
  Diagnostics &Diags;
  /// For each name, the first member to define it that is not shared.
  SmallDenseMap<NameId, FileId> OwnMembers;
  DenseMap<StringRef, const Assignment *> Assignments;
  std::vector<NameId> RootNames;
};

void Resolution::TileResolver::addFile(FileId Id) {
  Out.Ranks.try_emplace(Id, In.sharedFiles().size() + Out.Ranks.size());
  const InputFile &File = In.file(Id);
  if (!File.IsLazy)
    return load(Id);
  for (const auto [S, Name] : zip(File.Object.symbols(), File.Names))
    if (Name != NoId && S.isDefined())
      OwnMembers.try_emplace(Name, Id);
}

void Resolution::TileResolver::addAssignment(const Assignment &A) {
  Assignments[A.Name] = &A;
  Out.Assigned[A.Name] = {};
  if (const NameId Name = In.findName(A.Name); Name != NoId)
    Out.AssignedIds[Name] = {};
}

void Resolution::TileResolver::chooseEntry() {
  const NameId Start = In.findName(DefaultEntry);
  const bool HasMain = isAvailable(In.findName("main"));
  if (!HasMain && Start != NoId &&
      OwnMembers.lookup_or(Start, 0) >= *In.builtInFiles().begin())
    OwnMembers.erase(Start);

  if (const std::optional<int64_t> Address = parseNumber(Options.Entry)) {
    Out.Entry = {Options.Entry, absolute(*Address)};
    return;
  }
  if (!Options.Entry.empty())
    Out.Entry.Name = Options.Entry;
  else if (isAvailable(Start))
    Out.Entry.Name = DefaultEntry;
  else
    return;
  addRoot(Out.Entry.Name, In.findName(Out.Entry.Name), "the entry");
}

bool Resolution::TileResolver::chooseMatches(StringRef Glob) {
  Expected<ArrayRef<NameId>> Matches = In.matchNames(Glob);
  if (!Matches) {
    Diags.error("--codelet '" + Glob + "': " + toString(Matches.takeError()));
    return true;
  }
  bool Found = false;
  for (const NameId Name : *Matches)
    Found |= addRootIfAvailable(Name, "--codelet");
  return Found;
}

void Resolution::TileResolver::chooseCodelet(StringRef Spelling) {
  if (addRootIfAvailable(In.findName(Spelling), "--codelet") ||
      Assignments.contains(Spelling))
    return;
  const std::string Symbol = codeletSymbol(Spelling);
  if (addRootIfAvailable(In.findName(Symbol), "--codelet"))
    return;
  const bool IsGlob = Spelling.find_first_of("*?[") != StringRef::npos;
  if ((IsGlob && (chooseMatches(Spelling) || chooseMatches(Symbol))) ||
      Diags.isFull())
    return;
  StringRef Advice = Out.adviseOn(Spelling);
  if (Advice.empty() && !Spelling.starts_with(CodeletPrefix))
    Advice = Out.adviseOn(Symbol);
  Diags.error("--codelet '" + Spelling + "' matches no symbol" + Advice);
}

void Resolution::TileResolver::chooseRoots() {
  chooseEntry();
  for (const StringRef Spelling : Options.Codelets)
    chooseCodelet(Spelling);
  for (const StringRef Spelling : Tile.Codelets)
    chooseCodelet(Spelling);
  for (const StringRef Name : Options.Undefined)
    addRoot(Name, In.findName(Name), "-u");
  for (const auto &[Name, Meaning] : Out.Assigned)
    if (const StringRef Base = Assignments[Name]->Base; !Base.empty())
      addRoot(Base, In.findName(Base), "--defsym");
}

void Resolution::TileResolver::loadMembers() {
  while (!Out.Wanted.empty()) {
    std::vector<FileId> Wave;
    for (const NameId Name : std::exchange(Out.Wanted, {}))
      if (!isDefined(Name) && memberDefining(Name) != NoId)
        Wave.push_back(memberDefining(Name));
    std::ranges::sort(Wave, {}, [&](FileId Id) { return Out.rankOf(Id); });
    for (const FileId Id : Wave)
      load(Id);
  }
}

/// Follows an assignment through any others, to a number or an input's symbol.
Definition Resolution::TileResolver::evaluate(StringRef Name) {
  const Assignment *A = Assignments[Name];
  int64_t Sum = A->Value;
  for (unsigned Depth = 0; Assignments.contains(A->Base); Sum += A->Value) {
    A = Assignments[A->Base];
    if (++Depth > limits::AssignmentDepth) {
      Diags.error("--defsym '" + Name +
                  "' depends on itself, or on more than " +
                  Twine(limits::AssignmentDepth) + " others in turn");
      return {};
    }
  }
  const Definition Meaning =
      A->Base.empty() ? absolute(Sum) : Out.find(A->Base) + Sum;
  if (Meaning.Is == Definition::Undefined && !Diags.isFull())
    Diags.error("--defsym '" + Name + "' refers to the undefined symbol '" +
                A->Base + "'" + Out.adviseOn(A->Base));
  if (const NameId Id = In.findName(Name); Id != NoId)
    Out.AssignedIds[Id] = Meaning;
  return Meaning;
}

void Resolution::TileResolver::resolveRoots() {
  for (auto [Each, Name] : zip(Out.Roots, RootNames))
    Each.Place = Name == NoId ? Out.find(Each.Name) : Out.lookUp(Name);
  if (Out.Entry.Name.empty() || Out.Entry.Place.Is == Definition::Absolute)
    return;
  Out.Entry = Out.Roots.front();
  const Definition &Entry = Out.Entry.Place;
  const std::string Named = ("the entry '" + Out.Entry.Name + "'").str();
  if (Entry.Is == Definition::Undefined)
    Diags.error(Named + " is not defined" + Out.adviseOn(Out.Entry.Name));
  else if (Entry.Is == Definition::InSection &&
           !In.header(Entry.Section).isCode())
    Diags.error(Named + " is in " + In.describe(Entry.Section) +
                ", which is not code");
  else if (Entry.Value % 4)
    Diags.error(Named +
                " is not a multiple of 4, as an instruction's address must be");
}

Resolution Resolution::ofTile(const Resolution &Shared,
                              const LinkOptions &Options, const TileSpec &Tile,
                              Diagnostics &Diags) {
  Resolution Out(*Shared.In);
  Out.Shared = &Shared;
  Out.SimulationOnly = Options.SimulationOnly;
  Out.IsPastErrorLimit = Tile.IsPastErrorLimit;
  Out.Retained = Shared.Retained;
  Out.Wanted = Shared.Wanted;
  TileResolver(Out, Options, Tile, Diags).run();
  return Out;
}
