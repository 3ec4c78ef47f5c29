//===- Explain.cpp - Places and names, as users know them -----------------===//

#include "InputCaches.h"
#include "tessera/ABI/ELF.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;
using namespace tessera;

const Symbol *Inputs::symbolBefore(SectionId Id, uint32_t Offset) const {
  const InputSection &Home = Sections[Id];
  auto SymbolAt = [&](uint32_t Index) -> const Symbol & {
    return symbol({Home.File, Index});
  };
  auto IsMajor = [](const Symbol &S) {
    return !S.isLocal() || S.Type != ELF::STT_NOTYPE;
  };
  const auto *After = partition_point(Home.Symbols, [&](uint32_t Index) {
    return Home.offsetOf(SymbolAt(Index)) <= Offset;
  });
  // A label inside a function is a worse name than the function, within reason.
  constexpr size_t LabelsSkipped = 256;
  const Symbol *Label = nullptr;
  for (const uint32_t Index : reverse(
           ArrayRef(Home.Symbols.begin(), After).take_back(LabelsSkipped))) {
    const Symbol &S = SymbolAt(Index);
    if (IsMajor(S))
      return &S;
    if (!Label && !S.Name.empty() && !parseMappingSymbol(S.Name))
      Label = &S;
  }
  return Label;
}

SourcePos Inputs::locate(SectionId Id, uint32_t Offset) const {
  return Cached->Places.get({Id, Offset}, [&] {
    const InputSection &S = Sections[Id];
    const ObjectFile &Object = Files[S.File].Object;
    const LineTable &Lines =
        Cached->Lines.get(S.File, [&] { return LineTable(Object); });
    if (const auto Line = Lines.find(S.Index, S.PieceOffset + Offset);
        Line && S.Index)
      return SourcePos::inFile(Line->File, Line->Line, Line->Column);
    const Symbol *Within = symbolBefore(Id, Offset);
    return SourcePos{(Object.name() + ":(" + S.Header->Name + "+" +
                      hex(S.PieceOffset + Offset) +
                      (Within ? " in " + Within->Name.str() : "") + ")")
                         .str()};
  });
}

SourcePos Inputs::locate(SymbolRef Ref) const {
  const Definition D = definitionOf(Ref);
  if (D.Is == Definition::InSection)
    return locate(D.Section, D.Value);
  return {Files[Ref.File].Object.name().str()};
}

std::string Inputs::describe(SectionId Id) const {
  const InputSection &S = Sections[Id];
  const bool IsCommon = S.Role == SectionRole::Common;
  return ((IsCommon ? "common symbol '" : "section '") +
          (IsCommon ? symbol({S.File, S.Symbols[0]}).Name : S.Header->Name) +
          "' of " + Files[S.File].Object.name())
      .str();
}

StringRef Inputs::adviseOn(StringRef Name, bool MaySearch) const {
  if (!MaySearch && !Cached->Advice.contains(Name.str()))
    return "";
  return Cached->Advice.get(Name.str(), [&] {
    for (const InputFile &File : Files)
      if (const Symbol *S = File.Object.findSymbol(Name);
          S && S->isLocal() && S->Kind == SymbolKind::InSection)
        return ("; " + File.Object.name() +
                " has a local symbol of that name, which needs '.globl'")
            .str();
    NearestName Nearest(Name);
    // An edit distance takes a step for each pair of characters.
    uint64_t Budget = 200'000'000;
    for (const GlobalName &Each : Names) {
      const uint64_t Steps = Name.size() * Each.Text.size();
      if (!Each.First || Each.First.File >= PerTileBounds.back() ||
          Steps > Budget)
        continue;
      Budget -= Steps;
      Nearest.consider(Each.Text);
    }
    return Nearest.suggestion();
  });
}

Expected<ArrayRef<NameId>> Inputs::matchNames(StringRef Glob) const {
  Expected<GlobPattern> Pattern = GlobPattern::create(Glob);
  if (!Pattern)
    return Pattern.takeError();
  return Cached->Matches.get(Glob.str(), [&] {
    std::vector<NameId> Found;
    for (const auto [Id, Each] : enumerate(Names))
      if (Each.First && Each.First.File < PerTileBounds.back() &&
          Pattern->match(Each.Text))
        Found.push_back(Id);
    return Found;
  });
}
