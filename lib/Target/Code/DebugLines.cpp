//===- DebugLines.cpp - DWARF lines for `-g` ------------------------------===//

#include "Code/DebugLines.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace tessera;

void DebugLines::add(SMLoc Loc) {
  MCSymbol *Label = Out.getContext().createTempSymbol();
  Out.emitLabel(Label);
  const auto [File, Offset] = Frames.origin(Loc);
  Rows.push_back({Label, File->line(Offset)});
}

void DebugLines::finish(StringRef MainFile) {
  MCContext &Ctx = Out.getContext();
  if (Rows.empty() || !Ctx.getMCDwarfLineTables().empty())
    return;

  // Whole paths, with no table of folders: LLVM would name the unit by joining
  // the first folder to the first file, whether or not it is that file's.
  MCDwarfLineTable &Table = Ctx.getMCDwarfLineTable(0);
  SmallVectorImpl<MCDwarfFile> &Files = Table.getMCDwarfFiles();
  StringMap<unsigned> Numbers;
  const auto NumberOf = [&](StringRef Name) {
    const auto [Entry, IsNew] = Numbers.try_emplace(Name, Files.size());
    if (IsNew) {
      SmallString<128> Path = Name.empty() ? "<unnamed>" : Name;
      Ctx.remapDebugPath(Path);
      Files.push_back({Path.str().str()});
    }
    return Entry->second;
  };
  Files.emplace_back(); // DWARF 4 counts files from 1.
  unsigned Number = NumberOf(MainFile);

  StringRef Name = MainFile;
  for (const auto &[Label, Line] : Rows) {
    if (Line.File.data() != Name.data())
      Number = NumberOf(Name = Line.File);
    Ctx.setCurrentDwarfLoc(Number, Line.Line,
                           isUInt<16>(Line.Column) ? Line.Column : 0,
                           DWARF2_FLAG_IS_STMT, 0, 0);
    Table.getMCLineSections().addLineEntry({Label, Ctx.getCurrentDwarfLoc()},
                                           &Label->getSection());
    Ctx.addGenDwarfSection(&Label->getSection());
  }
  Ctx.clearDwarfLocSeen();
  // For a unit that covers these sections, by which debuggers find the rows.
  Ctx.setGenDwarfForAssembly(true);
  Ctx.setDwarfDebugProducer("Tessera");
}
