//===- ResolveTile.cpp - Choosing the files and roots of a tile -----------===//
//
// All objects are loaded before any archive is searched. Members are then
// loaded in waves, each being all that the files so far need. So neither the
// order of objects and archives nor that of codelets changes what is linked.
//
//===----------------------------------------------------------------------===//

#include "tessera/ABI/ELF.h"
#include "tessera/Link/Options.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

static constexpr StringLiteral DefaultEntry = "_start";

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
      Out.load(Id, Diags);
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
    Out.Entry = {Options.Entry, Definition::absolute(*Address)};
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
      A->Base.empty() ? Definition::absolute(Sum) : Out.find(A->Base) + Sum;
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
  if (Out.Entry.Name.empty())
    return;
  if (Out.Entry.Place.Is != Definition::Absolute)
    Out.Entry = Out.Roots.front();
  const ArchInfo &Memory = archInfo(In.target());
  const Definition &Entry = Out.Entry.Place;
  const std::string Named = ("the entry '" + Out.Entry.Name + "'").str();
  if (Entry.Is == Definition::Undefined)
    Diags.error(Named + " is not defined" + Out.adviseOn(Out.Entry.Name));
  else if (Entry.Is == Definition::InSection &&
           !In.header(Entry.Section).isCode())
    Diags.error(Named + " is in " + In.describe(Entry.Section) +
                ", which is not code");
  else if (Entry.Is == Definition::Absolute &&
           (Entry.Value < Memory.MemoryBase ||
            Entry.Value >= Memory.Region1Base))
    Diags.error(Named + " is outside region 0, where code runs (" +
                hex(Memory.MemoryBase) + " to " + hex(Memory.Region1Base) +
                ")");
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
