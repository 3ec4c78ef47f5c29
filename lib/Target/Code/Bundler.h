//===- Bundler.h - Instructions, alone or in bundles ----------------------===//
//
// A bundle is one main and one aux instruction that issue together. Nothing is
// stored until its `}`, so a label anywhere inside gets the bundle's address.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_CODE_BUNDLER_H
#define TESSERA_LIB_TARGET_CODE_BUNDLER_H

#include "Code/DebugLines.h"
#include "Code/Repeats.h"

namespace tessera {

class Bundler {
public:
  /// \p Lines may be null. With \p RepairRepeats, `.allow_optimizations` is
  /// known to come somewhere in the file.
  Bundler(TileStreamer &Out, DebugLines *Lines, bool RepairRepeats,
          Reporter &Report)
      : Out(Out), Lines(Lines), Report(Report), Loops(Out.evaluator(), Report),
        RepairRepeats(RepairRepeats) {}

  void open(SMLoc Brace);
  void close(SMLoc Brace);
  void add(llvm::MCInst &Inst);
  /// Takes the place of an instruction that had an error, so that it causes no
  /// others.
  void addFaulty(SMLoc Loc);
  /// Likewise for the open bundle.
  void closeFaulty(SMLoc Brace) {
    Out.OpenBundle = {};
    addFaulty(Brace);
  }
  /// After an error, the offsets in this section are not to be trusted.
  void spoilLayout() { Loops.spoil(*Out.getCurrentSectionOnly()); }

  /// Lanes may be swapped from here on, and any `rpt` in the file repaired.
  void allowOptimizations() { SwapLanes = RepairRepeats = true; }
  void allowInvalidRepeats() { CheckRepeats = false; }
  /// Set while a bundle that breaks a rule draws only a warning.
  bool AllowInvalidBundles = false;

  /// True if `.allow_optimizations` came after a `rpt` that it would repair.
  bool missedRepair() const { return RepairRepeats && PassedRepairable; }

  /// Makes the checks that need the whole file.
  void finish();

private:
  bool checkLanes();
  bool checkSolo();
  bool checkWrites();
  bool breaksRule(const Twine &Message);
  void checkAlone(const llvm::MCInst &Inst);
  void emit(const llvm::MCInst &Inst, uint64_t Offset);

  TileStreamer &Out;
  DebugLines *Lines;
  Reporter &Report;
  Repeats Loops;

  SmallVector<llvm::MCInst, 2> Pending;
  unsigned Count = 0; ///< Of the open bundle's instructions, faulty or not.

  /// The last instruction that decides where control goes, in each section.
  llvm::MapVector<const llvm::MCSection *, std::pair<unsigned, SMLoc>> Last;

  bool RepairRepeats;
  bool SwapLanes = false, CheckRepeats = true, PassedRepairable = false;
};

} // namespace tessera

#endif
