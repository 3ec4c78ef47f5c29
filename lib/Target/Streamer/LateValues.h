//===- LateValues.h - What is known only at the end of the file -----------===//
//
// Any operand or datum may name symbols that are defined further on. Its bytes
// are reserved at once and filled in here: with a constant, checked like any
// other, or with zeros and a relocation.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_STREAMER_LATEVALUES_H
#define TESSERA_LIB_TARGET_STREAMER_LATEVALUES_H

#include "Encoding.h"
#include "Streamer/Evaluator.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCStreamer.h"
#include <variant>

namespace tessera {

/// Bytes that have been reserved.
struct Place {
  llvm::MCFragment *Fragment;
  uint32_t Offset;

  uint8_t *bytes() const {
    return reinterpret_cast<uint8_t *>(Fragment->getContents().data()) + Offset;
  }
};

enum class LEB128Kind : uint8_t { Unsigned, Signed, OwnStack, TotalStack };

/// Reports an error unless \p Value, signed or unsigned, fits in \p Bytes.
bool checkFits(int64_t Value, unsigned Bytes, Span Where, Reporter &Report);

class LateValues {
public:
  LateValues(llvm::MCStreamer &Out, Arch Target, Evaluator &Eval,
             Reporter &Report)
      : Out(Out), Ctx(Out.getContext()), Target(Target), Eval(Eval),
        Report(Report) {}

  void addInstruction(Place Word, const llvm::MCInst &Inst);
  void addDatum(Place Bytes, const llvm::MCExpr &Value, unsigned Size);
  void addLEB128(llvm::MCFragment &F, LEB128Kind Kind);
  /// For `.reloc`.
  void addExplicit(llvm::MCSection &Section, const llvm::MCExpr &Offset,
                   const RelocInfo &Type, const llvm::MCExpr &Value, SMLoc Loc);

  void settleLEB128s();
  /// Must follow settleLEB128s.
  void settle();

  /// Writes an instruction whose operands are settled.
  void encode(Place Word, const llvm::MCInst &Inst);
  llvm::SmallString<16> encodeLEB128(int64_t Value, LEB128Kind Kind, SMLoc Loc);

private:
  struct LateInstruction {
    Place Word;
    llvm::MCInst Inst;
  };
  struct Datum {
    Place Bytes;
    const llvm::MCExpr *Value;
    unsigned Size;
  };
  struct Explicit {
    llvm::MCSection *Section;
    const llvm::MCExpr *Offset, *Value;
    const RelocInfo *Type;
    SMLoc Loc;
  };

  /// Symbol + Addend.
  struct Resolved {
    const llvm::MCSymbol *Symbol;
    int64_t Addend;
    /// The relocation that the source asks for, by a variant or a mask.
    const RelocInfo *Type;
    SMLoc Loc;
  };

  void count(SMLoc Loc);
  std::optional<Resolved> resolve(const llvm::MCExpr &E);
  const llvm::MCExpr *relocate(const Resolved &Value);
  bool store(const Resolved &Value, uint8_t *Bytes);

  void settle(LateInstruction &I);
  void settle(const Datum &D);
  void settle(const Explicit &E);
  void settleLEB128(llvm::MCFragment &F, LEB128Kind Kind);
  bool settleConstant(llvm::MCInst &Inst, unsigned OpNo, Resolved Value);
  bool settleSymbol(llvm::MCInst &Inst, unsigned OpNo, const Resolved &Value);

  llvm::MCStreamer &Out;
  llvm::MCContext &Ctx;
  Arch Target;
  Evaluator &Eval;
  Reporter &Report;
  /// In source order, which keeps each section's relocations in order.
  std::deque<std::variant<LateInstruction, Datum, Explicit>> Pending;
  std::vector<std::pair<llvm::MCFragment *, LEB128Kind>> LEB128s;
};

} // namespace tessera

#endif
