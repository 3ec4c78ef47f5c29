//===- Repeats.h - The rules for `rpt` loops ------------------------------===//
//
// `rpt count, size` repeats the size + 1 bundles that follow it, or that follow
// its own bundle. The hardware faults unless the body is 8-byte aligned and is
// all bundles, with no control or system instruction.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_CODE_REPEATS_H
#define TESSERA_LIB_TARGET_CODE_REPEATS_H

#include "Streamer/Streamer.h"
#include "llvm/ADT/MapVector.h"

namespace tessera {

class Repeats {
public:
  Repeats(Evaluator &Eval, Reporter &Report) : Eval(Eval), Report(Report) {}

  static bool isRepeat(const llvm::MCInst &Inst) {
    return Inst.getOpcode() == Tile::RPT_r || Inst.getOpcode() == Tile::RPT_i;
  }

  void addWord(llvm::MCSection &Section, uint64_t Offset,
               const llvm::MCInst &Inst);
  /// After an error, offsets from here on may not be what the user meant.
  void spoil(llvm::MCSection &Section);

  void check(bool RaiseAlignment);

private:
  struct Word {
    uint32_t Offset;
    uint16_t Opcode;
    bool Bundled;
    SMLoc Loc;
  };
  struct Loop {
    size_t Index; ///< Of the `rpt` in Words.
    llvm::MCOperand Size;
  };
  struct SectionCode {
    /// Each `rpt`, and the words near enough after one to be in its body.
    std::vector<Word> Words;
    std::vector<Loop> Loops;
    uint64_t Reach = 0;
    /// An error came after the last of Loops, and perhaps in its body.
    bool Spoilt = false;
  };

  SectionCode &codeOf(llvm::MCSection &Section);
  std::optional<uint64_t> bodyBytes(const Loop &L, uint64_t Start);
  void checkBody(const llvm::MCSection &Section, ArrayRef<Word> Words,
                 uint64_t Start, uint64_t End);
  void checkSection(llvm::MCSection &Section, const SectionCode &Code);

  Evaluator &Eval;
  Reporter &Report;
  llvm::MapVector<llvm::MCSection *, SectionCode> Sections;
  const llvm::MCSection *CachedSection = nullptr;
  SectionCode *Cached = nullptr;
};

} // namespace tessera

#endif
