//===- Repeats.cpp - The rules for `rpt` loops ----------------------------===//

#include "Code/Repeats.h"
#include "Messages.h"

using namespace llvm;
using namespace tessera;

Repeats::SectionCode &Repeats::codeOf(MCSection &Section) {
  if (&Section != CachedSection) {
    CachedSection = &Section;
    Cached = &Sections[&Section];
  }
  return *Cached;
}

void Repeats::addWord(MCSection &Section, uint64_t Offset, const MCInst &Inst) {
  constexpr uint64_t LongestLoop = 8 + 256 * 8;
  SectionCode &Code = codeOf(Section);
  if (isRepeat(Inst) && !Code.Spoilt) {
    Code.Loops.push_back({Code.Words.size(), Inst.getOperand(1)});
    Code.Reach = Offset + LongestLoop;
  }
  if (Offset < Code.Reach)
    Code.Words.push_back({uint32_t(Offset), uint16_t(Inst.getOpcode()),
                          bool(Inst.getFlags() & IsBundled), Inst.getLoc()});
}

void Repeats::spoil(MCSection &Section) { codeOf(Section).Spoilt = true; }

/// Empty if there is an error, which LateValues may be the one to report.
std::optional<uint64_t> Repeats::bodyBytes(const Loop &L, uint64_t Start) {
  if (L.Size.isImm())
    return 8 * (L.Size.getImm() + 1);
  const MCExpr &Size = *L.Size.getExpr();
  const Evaluator::Result R = Eval.evaluate(Size);
  if (R.Value && R.Value->Add && !R.Value->Sub)
    Report.error(Size.getLoc(), "the body of this 'rpt' cannot be checked "
                                "without its size, and " +
                                    describeUnknown(R));
  if (!R.constant() || !isUInt<8>(*R.constant()))
    return std::nullopt;
  // A remainder is a fault only if it leaves out words before the last label:
  // `(2f - .) / 8 - 1` has one too.
  const uint64_t Bytes = 8 * (*R.constant() + 1);
  if (!R.Inexact || R.LastLabel <= Start + Bytes)
    return Bytes;
  Report.error(Size.getLoc(),
               "the body of this 'rpt' is not a whole number of bundles; pair "
               "its lone instruction with 'nop' or 'fnop'");
  return std::nullopt;
}

/// \p Words begin with the `rpt`.
void Repeats::checkBody(const MCSection &Section, ArrayRef<Word> Words,
                        uint64_t Start, uint64_t End) {
  const SMLoc Rpt = Words.front().Loc;
  uint64_t Next = Start;
  for (const Word &W : Words.drop_while(
           [&](const Word &Each) { return Each.Offset < Start; })) {
    if (W.Offset != Next || Next == End)
      break;
    Next += 4;
    const Form &F = formOf(W.Opcode);
    if (F.Control || F.System)
      Report.error(W.Loc, "'" + Twine(F.Mnemonic) + "' is a " +
                              (F.Control ? "control" : "system") +
                              " instruction, which a 'rpt' body cannot hold");
    else if (!W.Bundled)
      Report.error(W.Loc, Twine("a 'rpt' body holds only bundles; write ") +
                              (F.Aux ? "'{ nop; ... }'" : "'{ ...; fnop }'"));
    else
      continue;
    return Report.note(Rpt, "in the body of this 'rpt'");
  }
  if (Next == End)
    return;
  if (const uint64_t Size = Eval.sizeOf(Section); Next == Size)
    Report.error(Rpt, "the body of this 'rpt' runs " + Twine(End - Size) +
                          " bytes past the end of section '" +
                          Section.getName() + "'");
  else
    Report.error(Rpt, "a 'rpt' body holds only bundles, but this one has data "
                      "or padding " +
                          Twine(Next - Start) + " bytes in");
}

void Repeats::checkSection(MCSection &Section, const SectionCode &Code) {
  bool WasMisaligned = false;
  for (const Loop &L : Code.Loops) {
    const Word &Rpt = Code.Words[L.Index];
    const uint64_t Start = Rpt.Offset + (Rpt.Bundled ? 8 : 4);
    if (Report.isStopped())
      return;
    if (Section.getAlign() < 8) {
      Report.error(Rpt.Loc, "the body of 'rpt' must be 8-byte aligned, but "
                            "section '" +
                                Section.getName() + "' is aligned to only " +
                                Twine(Section.getAlign().value()) +
                                "; put '.align 8' at its start");
      return;
    }
    // Mending one misaligned loop moves, and so mends, those after it.
    if (Start % 8 && !WasMisaligned)
      Report.error(
          Rpt.Loc,
          "the body of 'rpt' must be 8-byte aligned, but is at offset " +
              Twine(Start) + "; " +
              (Rpt.Bundled ? "take the 'rpt' out of its bundle"
                           : "bundle the 'rpt' with 'fnop'") +
              ", put a 'nop' before it, or use RPT_ALIGNED_TO");
    WasMisaligned = Start % 8;
    if (WasMisaligned || (Code.Spoilt && &L == &Code.Loops.back()))
      continue;
    if (const std::optional<uint64_t> Bytes = bodyBytes(L, Start))
      checkBody(Section, ArrayRef(Code.Words).drop_front(L.Index), Start,
                Start + *Bytes);
  }
}

void Repeats::check(bool RaiseAlignment) {
  for (auto &[Section, Code] : Sections) {
    if (RaiseAlignment && !Code.Loops.empty())
      Section->ensureMinAlignment(Align(8));
    checkSection(*Section, Code);
  }
}
