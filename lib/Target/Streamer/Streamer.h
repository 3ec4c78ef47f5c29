//===- Streamer.h - Sections whose layout is final as they grow -----------===//
//
// LLVM leaves padding and fills to a layout pass. This streamer writes them at
// once, so that Evaluator knows every label's offset, and marks code and data
// with mapping symbols. Values that are not yet known go to LateValues, and
// facts about symbols to SymbolChecks.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_STREAMER_STREAMER_H
#define TESSERA_LIB_TARGET_STREAMER_STREAMER_H

#include "Streamer/LateValues.h"
#include "Streamer/SymbolChecks.h"
#include "tessera/ABI/ELF.h"
#include "llvm/MC/MCELFStreamer.h"

namespace tessera {

class TileStreamer final : public llvm::MCELFStreamer {
public:
  TileStreamer(llvm::MCContext &Ctx,
               std::unique_ptr<llvm::MCAsmBackend> Backend,
               std::unique_ptr<llvm::MCObjectWriter> Writer, Arch Target,
               Reporter &Report);

  Evaluator &evaluator() { return Eval; }
  SymbolChecks &symbols() { return Symbols; }

  /// The context of the instructions to come.
  tessera::Context Mode = tessera::Context::Worker;
  /// The `{` of the bundle that is open, in which nothing else may be stored.
  SMLoc OpenBundle;

  /// Makes ready for an instruction at \p Loc, and returns its offset.
  uint64_t beginCode(SMLoc Loc);
  /// Writes a record of a total or an own stack size.
  void emitStackRecord(llvm::MCSymbol &Target, const llvm::MCExpr &Size,
                       bool IsTotal, SMLoc Loc);

  /// Settles all that had to wait for the end of the source. From then on, for
  /// the DWARF that LLVM generates, this acts as a stock streamer.
  void settle();

  /// Must follow beginCode.
  void emitInstruction(const llvm::MCInst &Inst,
                       const llvm::MCSubtargetInfo &STI) override;

  void changeSection(llvm::MCSection *Section, uint32_t Subsection) override;
  void emitBytes(StringRef Data) override;
  void emitValueImpl(const llvm::MCExpr *Value, unsigned Size,
                     SMLoc Loc) override;
  void emitULEB128Value(const llvm::MCExpr *Value) override;
  void emitSLEB128Value(const llvm::MCExpr *Value) override;
  void emitFill(const llvm::MCExpr &Bytes, uint64_t Fill, SMLoc Loc) override;
  void emitFill(const llvm::MCExpr &Count, int64_t Size, int64_t Fill,
                SMLoc Loc) override;
  void emitValueToOffset(const llvm::MCExpr *Offset, unsigned char Fill,
                         SMLoc Loc) override;
  void emitValueToAlignment(llvm::Align Alignment, int64_t Fill, uint8_t Size,
                            unsigned MaxBytes) override;
  void emitCodeAlignment(llvm::Align Alignment,
                         const llvm::MCSubtargetInfo *STI,
                         unsigned MaxBytes) override;
  void emitRelocDirective(const llvm::MCExpr &Offset, StringRef Name,
                          const llvm::MCExpr *Value, SMLoc Loc) override;
  void emitCFIOffset(int64_t Reg, int64_t Offset, SMLoc Loc) override;
  void emitCFIRelOffset(int64_t Reg, int64_t Offset, SMLoc Loc) override;
  void emitCFIValOffset(int64_t Reg, int64_t Offset, SMLoc Loc) override;

  void emitAssignment(llvm::MCSymbol *Symbol,
                      const llvm::MCExpr *Value) override;
  void emitWeakReference(llvm::MCSymbol *Alias,
                         const llvm::MCSymbol *Target) override;
  bool emitSymbolAttribute(llvm::MCSymbol *Symbol,
                           llvm::MCSymbolAttr Attribute) override;
  void emitELFSize(llvm::MCSymbol *Symbol, const llvm::MCExpr *Size) override;
  void emitCommonSymbol(llvm::MCSymbol *Symbol, uint64_t Size,
                        llvm::Align Alignment) override;

private:
  std::optional<uint64_t> currentOffset();
  Place reserve(unsigned Size);
  void map(Mapping Kind);
  bool beginData(uint64_t Size, bool AllZero);
  bool checkRoom(uint64_t Size, bool AllZero, SMLoc Loc);
  void repeat(uint64_t Count, unsigned Size, int64_t Fill, SMLoc Loc);
  std::optional<uint64_t> paddingFor(llvm::Align Alignment, unsigned MaxBytes);
  int64_t checkSaved(int64_t Offset, SMLoc Loc);
  void emitLEB128(const llvm::MCExpr &Value, LEB128Kind Kind);

  Reporter &Report;
  Evaluator Eval;
  LateValues Late;
  SymbolChecks Symbols;

  /// The last mapping symbol of each section.
  llvm::DenseMap<const llvm::MCSection *, std::optional<Mapping>> Mappings;
  std::optional<Mapping> *Mapped = nullptr;
  const llvm::MCFragment *MeasuredFragment = nullptr;
  uint64_t MeasuredOffset = 0;
  uint64_t TotalBytes = 0;
  bool Settled = false;
};

} // namespace tessera

#endif
