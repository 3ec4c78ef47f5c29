//===- Resolve.cpp - Choosing between the definitions of a name -----------===//
//
// A strong definition wins over a common one, and that over a weak one. Between
// equals, such as weak symbols or COMDAT groups, the first loaded wins.
//
//===----------------------------------------------------------------------===//

#include "tessera/ABI/ELF.h"
#include "tessera/Link/Resolution.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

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
      return Definition::absolute(*Flags);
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
             ? Definition::absolute(Addend)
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

void Resolution::load(FileId Id, Diagnostics &Diags) {
  auto Claim = [&](CachedHashStringRef Signature) {
    return !(Shared && Shared->Signatures.contains(Signature)) &&
           Signatures.insert(Signature).second;
  };
  const InputFile &File = In->file(Id);
  for (const SectionGroup &Group : File.Object.groups())
    if (Group.IsComdat && !Claim(CachedHashStringRef(Group.Signature)))
      DiscardedGroups.insert(File.sectionId(Group.Index));
  for (const uint32_t Index : File.Contested)
    define({Id, Index}, Diags);
  append_range(Retained, File.Retained);
  append_range(Wanted, File.Needs);
}

void Resolution::define(SymbolRef New, Diagnostics &Diags) {
  enum Strength { Weak, Common, Strong };
  auto StrengthOf = [](const Symbol &S) {
    return S.Kind == SymbolKind::Common   ? Common
           : S.Binding == ELF::STB_GLOBAL ? Strong
                                          : Weak;
  };
  const InputFile &File = In->file(New.File);
  const Symbol &S = In->symbol(New);
  if (isDiscarded(File.sectionId(S.SectionIndex)))
    return;
  const NameId Name = File.Names[New.Index];
  const Strength Is = StrengthOf(S);
  if (Is == Common)
    CommonAlignments[Name] = std::max(commonAlignment(Name), S.Value);

  const SymbolRef Old = chosen(Name);
  const Strength Was = Old ? StrengthOf(In->symbol(Old)) : Weak;
  if (!Old || Is > Was ||
      (Is == Common && Was == Common && S.Size > In->symbol(Old).Size)) {
    Chosen[Name] = New;
  } else if (Is == Strong && In->definitionOf(New) != In->definitionOf(Old) &&
             !Diags.isFull()) {
    Diags.error(In->locate(New),
                "duplicate symbol '" + S.Name + "' in " + File.Object.name());
    Diags.note(In->locate(Old), "it is first defined here, in " +
                                    In->file(Old.File).Object.name());
  }
}

Resolution Resolution::ofSharedObjects(const Inputs &In, Diagnostics &Diags) {
  Resolution Out(In);
  for (const FileId Id : In.sharedFiles())
    if (!In.file(Id).IsLazy)
      Out.load(Id, Diags);
  std::ranges::sort(Out.Wanted);
  Out.Wanted.erase(unique(Out.Wanted), Out.Wanted.end());
  erase_if(Out.Wanted, [&](NameId Name) {
    return Out.chosen(Name) || !In.name(Name).First;
  });
  return Out;
}
