//===- MarkLive.cpp - Keeping what the roots reach ------------------------===//
//
// The search is breadth first, so the chain that explains a section is a
// shortest one. A bad reference is an error only if the search comes to it.
//
//===----------------------------------------------------------------------===//

#include "tessera/ABI/ELF.h"
#include "tessera/Link/LiveSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

class LiveSet::Marker {
public:
  Marker(const Inputs &In, const Resolution &Symbols, LiveSet &Out,
         Diagnostics &Diags)
      : In(In), Symbols(Symbols), Out(Out), Diags(Diags) {}

  void markRoots();
  void markEverything();
  void sort();

private:
  void mark(SectionId Id, const LiveReason &Reason);
  void follow();
  void visit(SectionId From, const Relocation &R);
  void reportUndefined(const LiveReason &Use);
  void reportUnusable(SectionId Id, const LiveReason &Use);
  bool isKeptByDefault(SectionId Id) const;

  const Inputs &In;
  const Resolution &Symbols;
  LiveSet &Out;
  Diagnostics &Diags;
  size_t NumFollowed = 0;
  DenseSet<StringRef> Reported;
};

void LiveSet::Marker::reportUndefined(const LiveReason &Use) {
  if (Diags.isFull() || !Reported.insert(Use.Symbol).second)
    return;
  const SourcePos Where = In.locate(Use.From, Use.Offset);
  if (isMatrixFlagsName(Use.Symbol))
    Diags.error(Where, "the value of '" + Use.Symbol +
                           "' is not public: assemble with the SDK's headers "
                           "on -I or with -D, "
                           "link with --defsym " +
                           Use.Symbol +
                           "=VALUE, or link with --simulation-only");
  else
    Diags.error(Where, "undefined symbol '" + Use.Symbol + "'" +
                           Symbols.adviseOn(Use.Symbol));
  Diags.note("it is reached from " + Out.chainTo(In, Use.From));
}

void LiveSet::Marker::reportUnusable(SectionId Id, const LiveReason &Use) {
  if (Diags.isFull() || !Reported.insert(Use.Symbol).second)
    return;
  Diags.error(
      Use.From == NoId ? SourcePos() : In.locate(Use.From, Use.Offset),
      "'" + Use.Symbol + "' is in " + In.describe(Id) +
          (Symbols.isDiscarded(Id)
               ? ", whose COMDAT group is discarded for another file's"
               : ", which is not loaded into memory; its flags need \"a\""));
}

void LiveSet::Marker::mark(SectionId Id, const LiveReason &Reason) {
  if (!In.section(Id).takesMemory() || Symbols.isDiscarded(Id)) {
    if (!Reason.Symbol.empty() || Reason.Why.empty())
      reportUnusable(Id, Reason);
    return;
  }
  if (!Out.Indices.try_emplace(Id, Out.Sections.size()).second)
    return;
  Out.Sections.push_back(Id);
  Out.Reasons.push_back(Reason);
  Out.Reasons.back().Root =
      Reason.From == NoId ? Id : Out.reasonFor(Reason.From).Root;
}

void LiveSet::Marker::visit(SectionId From, const Relocation &R) {
  const FileId File = In.section(From).File;
  const Definition Target = Symbols.target(File, R);
  if (Target.Section == From)
    return;
  const Symbol &S = In.symbol({File, R.Symbol});
  const LiveReason Use{From, R.Offset, S.Name};
  if (Target.Is == Definition::InSection)
    mark(Target.Section, Use);
  else if (Target.Is == Definition::Undefined)
    reportUndefined(Use);
  else if (!S.isLocal())
    Out.Constants.insert(S.Name);
}

void LiveSet::Marker::follow() {
  while (NumFollowed < Out.Sections.size()) {
    const SectionId Id = Out.Sections[NumFollowed++];
    for (const Relocation &R : In.header(Id).Relocations)
      visit(Id, R);
    for (const SectionId Dependent : In.dependentsOf(Id))
      mark(Dependent, {Id, 0, "", "a group or SHF_LINK_ORDER"});
  }
}

void LiveSet::Marker::markRoots() {
  constexpr size_t SectionsPerRoot = 3;
  Out.Indices.reserve(Symbols.roots().size() * SectionsPerRoot);
  Out.Reasons.reserve(Symbols.roots().size() * SectionsPerRoot);
  for (const Root &Each : Symbols.roots()) {
    if (Each.Place.Is == Definition::InSection)
      mark(Each.Place.Section, {NoId, 0, Each.Name, Each.Why});
    else if (Each.Place.Is != Definition::Undefined)
      Out.Constants.insert(Each.Name);
  }
  for (const SectionId Id : Symbols.retained())
    mark(Id, {NoId, 0, "", "SHF_GNU_RETAIN"});
  follow();
}

bool LiveSet::Marker::isKeptByDefault(SectionId Id) const {
  const InputSection &S = In.section(Id);
  if (S.Role == SectionRole::Common)
    return Symbols.prevails({S.File, S.Symbols[0]});
  return S.takesMemory() && !S.isLinkOrdered();
}

void LiveSet::Marker::markEverything() {
  Out.Files = Symbols.loadedFiles();
  for (const FileId File : Out.Files)
    for (const SectionId Id :
         seq(In.file(File).FirstSection, In.file(File).EndSection))
      if (isKeptByDefault(Id))
        mark(Id, {NoId, 0, "", "no --gc-sections"});
  follow();
}

void LiveSet::Marker::sort() {
  std::vector<uint64_t> Keys;
  Keys.reserve(Out.Sections.size());
  for (const SectionId Id : Out.Sections)
    Keys.push_back(Make_64(Symbols.rankOf(In.section(Id).File), Id));
  std::ranges::sort(Keys);

  const std::vector<LiveReason> Found = Out.Reasons;
  const bool HasFiles = !Out.Files.empty();
  for (const auto [Index, Key] : enumerate(Keys)) {
    const SectionId Id = Out.Sections[Index] = Lo_32(Key);
    Out.Reasons[Index] = Found[std::exchange(Out.Indices[Id], Index)];
    const FileId File = In.section(Id).File;
    if (!HasFiles && (Out.Files.empty() || Out.Files.back() != File))
      Out.Files.push_back(File);
  }
}

LiveSet LiveSet::mark(const Inputs &In, const Resolution &Symbols,
                      bool CollectGarbage, Diagnostics &Diags) {
  LiveSet Live;
  Marker Search(In, Symbols, Live, Diags);
  Search.markRoots();
  if (!CollectGarbage)
    Search.markEverything();
  else if (Symbols.roots().empty() && Live.Sections.empty())
    Diags.warning(
        "--gc-sections keeps nothing, as there is no entry, --codelet or -u");
  Search.sort();
  return Live;
}

std::string LiveSet::chainTo(const Inputs &In, SectionId Id) const {
  constexpr size_t LongestShown = 32;
  SmallVector<std::string> Steps;
  while (Id != NoId) {
    const LiveReason &Reason = reasonFor(Id);
    if (Steps.size() == LongestShown && Reason.From != NoId) {
      Steps.push_back("...");
      Id = Reason.Root;
      continue;
    }
    const bool IsNamed =
        !Reason.Symbol.empty() && Reason.Symbol != In.header(Id).Name;
    Steps.push_back(IsNamed ? ("'" + Reason.Symbol + "'").str()
                            : In.describe(Id));
    if (!Reason.Why.empty())
      Steps.back() += (" (" + Reason.Why + ")").str();
    Id = Reason.From;
  }
  return join(reverse(Steps), " -> ");
}
