//===- Streamer.cpp - Sections whose layout is final as they grow ---------===//

#include "Streamer/Streamer.h"
#include "Messages.h"
#include "tessera/Support/Limits.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCAssembler.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCSectionELF.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace tessera;

TileStreamer::TileStreamer(MCContext &Ctx,
                           std::unique_ptr<MCAsmBackend> Backend,
                           std::unique_ptr<MCObjectWriter> Writer, Arch Target,
                           Reporter &Report)
    : MCELFStreamer(Ctx, std::move(Backend), std::move(Writer),
                    std::make_unique<TileMCCodeEmitter>()),
      Report(Report), Eval(Ctx, Report), Late(*this, Target, Eval, Report),
      Symbols(Ctx, Eval, Report) {
  getWriter().setELFHeaderEFlags(archInfo(Target).ELFFlags);
}

void TileStreamer::settle() {
  // Later offsets depend on the size of a LEB128, and operands on symbols.
  Late.settleLEB128s();
  Symbols.settleAssignments();
  Late.settle();
  Symbols.settleSizes();
  Settled = true;
}

//===----------------------------------------------------------------------===//
// Sections
//===----------------------------------------------------------------------===//

/// True for what would be taken for one of the object's own tables.
static bool isReserved(const MCSectionELF &Section) {
  using namespace ELF;
  return is_contained({".strtab", ".symtab", ".symtab_shndx"},
                      Section.getName()) ||
         is_contained<unsigned>({SHT_NULL, SHT_SYMTAB, SHT_SYMTAB_SHNDX,
                                 SHT_REL, SHT_RELA, SHT_CREL, SHT_GROUP},
                                Section.getType());
}

void TileStreamer::changeSection(MCSection *Section, uint32_t Subsection) {
  if (OpenBundle.isValid())
    Report.error(getStartTokLoc(), "cannot change section inside a bundle");
  if (Subsection)
    Report.error(getStartTokLoc(),
                 "subsections are not supported, since offsets in them are not "
                 "known as they are written; use a section of its own");
  if (isReserved(static_cast<MCSectionELF &>(*Section)))
    Report.error(getStartTokLoc(),
                 "the name or the type of section '" + Section->getName() +
                     "' belongs to a table that the assembler writes itself");
  MCELFStreamer::changeSection(Section, 0);
  Mapped = &Mappings[Section];
  if (!Settled && Mappings.size() > limits::Sections)
    Report.limit(getStartTokLoc(), "too many sections", limits::Sections);
}

std::optional<uint64_t> TileStreamer::currentOffset() {
  const MCFragment *F = getCurrentFragment();
  if (F != MeasuredFragment) {
    const std::optional<uint64_t> Offset = Eval.offsetOf(*F);
    if (!Offset) {
      Report.error(getStartTokLoc(),
                   "the offset here is unknown, because an earlier LEB128 "
                   "value in this section is not yet known");
      return std::nullopt;
    }
    MeasuredFragment = F;
    MeasuredOffset = *Offset;
  }
  return MeasuredOffset + F->getFixedSize();
}

Place TileStreamer::reserve(unsigned Size) {
  appendContents(Size, 0);
  return {getCurrentFragment(), uint32_t(getCurFragSize() - Size)};
}

void TileStreamer::map(Mapping Kind) {
  // Outside code, data needs no mark until an instruction comes.
  if (*Mapped == Kind ||
      (!*Mapped && Kind == Mapping::Data && !getCurrentSectionOnly()->isText()))
    return;
  *Mapped = Kind;
  emitLabel(getContext().createLocalSymbol(MappingSymbols[unsigned(Kind)]));
}

bool TileStreamer::checkRoom(uint64_t Size, bool AllZero, SMLoc Loc) {
  if (Size > limits::SectionBytes - TotalBytes)
    return !Report.limit(Loc, "the sections grow too large",
                         limits::SectionBytes, "bytes");
  TotalBytes += Size;
  const MCSection &Section = *getCurrentSectionOnly();
  return AllZero || !Section.isBssSection() ||
         !Report.error(Loc, "section '" + Section.getName() +
                                "' can hold only zeros");
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

static Mapping mappingOf(Context C) {
  return C == Context::Worker ? Mapping::Worker : Mapping::Supervisor;
}

uint64_t TileStreamer::beginCode(SMLoc Loc) {
  checkRoom(4, /*AllZero=*/false, Loc);
  uint64_t Offset = currentOffset().value_or(0);
  if (Offset % 4) {
    Report.error(Loc, "instruction at offset " + Twine(Offset) +
                          ", which is not a multiple of 4; put '.align 4' "
                          "before it");
    appendContents(-Offset % 4, 0);
    Offset = alignTo(Offset, 4);
  }
  getCurrentSectionOnly()->ensureMinAlignment(Align(4));
  getCurrentSectionOnly()->setHasInstructions(true);
  map(mappingOf(Mode));
  return Offset;
}

void TileStreamer::emitInstruction(const MCInst &Inst,
                                   const MCSubtargetInfo &STI) {
  if (getContext().getDwarfLocSeen())
    MCDwarfLineEntry::make(this, getCurrentSectionOnly());
  const Place Word = reserve(4);
  if (Inst.getFlags() & IsSymbolic)
    Late.addInstruction(Word, Inst);
  else
    Late.encode(Word, Inst);
}

//===----------------------------------------------------------------------===//
// Data
//===----------------------------------------------------------------------===//

bool TileStreamer::beginData(uint64_t Size, bool AllZero) {
  if (!Size || Settled)
    return true;
  if (OpenBundle.isValid())
    return !Report.error(getStartTokLoc(),
                         "cannot put data or padding inside a bundle");
  map(Mapping::Data);
  return checkRoom(Size, AllZero, getStartTokLoc());
}

void TileStreamer::emitBytes(StringRef Data) {
  if (beginData(Data.size(), Data.ltrim('\0').empty()))
    MCELFStreamer::emitBytes(Data);
}

void TileStreamer::emitValueImpl(const MCExpr *Value, unsigned Size,
                                 SMLoc Loc) {
  if (Settled)
    return MCELFStreamer::emitValueImpl(Value, Size, Loc);
  if (beginData(Size, /*AllZero=*/false))
    Late.addDatum(reserve(Size), *Value, Size);
}

void TileStreamer::emitLEB128(const MCExpr &Value, LEB128Kind Kind) {
  if (const auto *Known = dyn_cast<MCConstantExpr>(&Value))
    return emitBytes(
        Late.encodeLEB128(Known->getValue(), Kind, getStartTokLoc()));
  if (!beginData(1, /*AllZero=*/false))
    return;
  MCFragment *F = getCurrentFragment();
  F->makeLEB(Kind == LEB128Kind::Signed, &Value);
  newFragment();
  Late.addLEB128(*F, Kind);
}

void TileStreamer::emitULEB128Value(const MCExpr *Value) {
  if (Settled)
    return MCELFStreamer::emitULEB128Value(Value);
  emitLEB128(*Value, LEB128Kind::Unsigned);
}

void TileStreamer::emitSLEB128Value(const MCExpr *Value) {
  if (Settled)
    return MCELFStreamer::emitSLEB128Value(Value);
  emitLEB128(*Value, LEB128Kind::Signed);
}

void TileStreamer::emitStackRecord(MCSymbol &Target, const MCExpr &Size,
                                   bool IsTotal, SMLoc Loc) {
  MCContext &Ctx = getContext();
  pushSection();
  switchSection(Ctx.getELFSection(
      stack_record::Section + "." + Target.getName(), ELF::SHT_PROGBITS, 0));
  emitValue(MCSymbolRefExpr::create(&Target, Ctx, Loc), 4, Loc);
  emitLEB128(Size, IsTotal ? LEB128Kind::TotalStack : LEB128Kind::OwnStack);
  popSection();
}

void TileStreamer::emitRelocDirective(const MCExpr &Offset, StringRef Name,
                                      const MCExpr *Value, SMLoc Loc) {
  const auto *Type =
      find_if(Relocs, [&](const RelocInfo &R) { return R.Name == Name; });
  if (Type == std::end(Relocs)) {
    NearestName Nearest(Name);
    for (const RelocInfo &R : Relocs)
      Nearest.consider(R.Name);
    Report.error(Loc,
                 "unknown relocation '" + Name + "'" + Nearest.suggestion());
    return;
  }
  Late.addExplicit(*getCurrentSectionOnly(), Offset, *Type,
                   Value ? *Value : *MCConstantExpr::create(0, getContext()),
                   Loc);
}

/// LLVM divides such an offset by 4, and drops any remainder.
int64_t TileStreamer::checkSaved(int64_t Offset, SMLoc Loc) {
  if (Offset % 4)
    Report.error(Loc, "the offset of a saved register must be a multiple of 4");
  return Offset;
}

void TileStreamer::emitCFIOffset(int64_t Reg, int64_t Offset, SMLoc Loc) {
  MCELFStreamer::emitCFIOffset(Reg, checkSaved(Offset, Loc), Loc);
}

void TileStreamer::emitCFIRelOffset(int64_t Reg, int64_t Offset, SMLoc Loc) {
  MCELFStreamer::emitCFIRelOffset(Reg, checkSaved(Offset, Loc), Loc);
}

void TileStreamer::emitCFIValOffset(int64_t Reg, int64_t Offset, SMLoc Loc) {
  MCELFStreamer::emitCFIValOffset(Reg, checkSaved(Offset, Loc), Loc);
}

//===----------------------------------------------------------------------===//
// Fills and padding
//===----------------------------------------------------------------------===//

void TileStreamer::repeat(uint64_t Count, unsigned Size, int64_t Fill,
                          SMLoc Loc) {
  if (!Size || !checkFits(Fill, Size, Loc, Report) ||
      !beginData(SaturatingMultiply<uint64_t>(Count, Size), !Fill))
    return;
  appendContents(Count * Size, 0);
  // As in GNU as, only the low four bytes of a wider unit take the value.
  uint8_t *Unit = getCurFragEnd() - Count * Size;
  for (; Fill && Count--; Unit += Size)
    for (unsigned I = 0; I < std::min(Size, 4U); ++I)
      Unit[I] = Fill >> 8 * I;
}

void TileStreamer::emitFill(const MCExpr &Bytes, uint64_t Fill, SMLoc Loc) {
  emitFill(Bytes, 1, Fill, Loc);
}

void TileStreamer::emitFill(const MCExpr &Count, int64_t Size, int64_t Fill,
                            SMLoc Loc) {
  if (!Loc.isValid())
    Loc = getStartTokLoc();
  const auto *Known = dyn_cast<MCConstantExpr>(&Count);
  if (!Known)
    Report.error(Loc, notKnownHere(Eval.evaluate(Count)));
  else if (Known->getValue() < 0)
    Report.error(Loc, "size " + Twine(Known->getValue()) + " is negative");
  else
    repeat(Known->getValue(), Size, Fill, Loc);
}

void TileStreamer::emitValueToOffset(const MCExpr *Offset, unsigned char Fill,
                                     SMLoc Loc) {
  const std::optional<ExprValue> To = Eval.evaluate(*Offset).Value;
  if (!To || To->Sub ||
      (To->Add && To->Add.Section != getCurrentSectionOnly())) {
    Report.error(Loc, "the new offset must be a constant, or be measured from "
                      "an earlier label of this section");
    return;
  }
  const int64_t Wanted = To->Add.Offset + To->Constant;
  const std::optional<int64_t> From = currentOffset();
  if (From && Wanted < *From)
    Report.error(Loc, "cannot move back from offset " + Twine(*From) + " to " +
                          Twine(Wanted));
  else if (From)
    repeat(Wanted - *From, 1, Fill, Loc);
}

std::optional<uint64_t> TileStreamer::paddingFor(Align Alignment,
                                                 unsigned MaxBytes) {
  if (Alignment.value() > limits::SectionBytes) {
    Report.limit(getStartTokLoc(), "alignment is too large",
                 limits::SectionBytes, "bytes");
    return std::nullopt;
  }
  getCurrentSectionOnly()->ensureMinAlignment(Alignment);
  const uint64_t Gap =
      offsetToAlignment(currentOffset().value_or(0), Alignment);
  if (!Gap || (MaxBytes && Gap > MaxBytes))
    return std::nullopt;
  return Gap;
}

void TileStreamer::emitValueToAlignment(Align Alignment, int64_t Fill,
                                        uint8_t Size, unsigned MaxBytes) {
  if (Settled)
    return MCELFStreamer::emitValueToAlignment(Alignment, Fill, Size, MaxBytes);
  // The vendor's assembler takes a fill of 0 in code to mean the default.
  if (!Fill && Size == 1 && getCurrentSectionOnly()->isText())
    return emitCodeAlignment(Alignment, nullptr, MaxBytes);
  const std::optional<uint64_t> Gap = paddingFor(Alignment, MaxBytes);
  if (Gap && *Gap % Size)
    Report.error(getStartTokLoc(), "cannot pad " + Twine(*Gap) +
                                       " bytes with values of " + Twine(Size));
  else if (Gap)
    repeat(*Gap / Size, Size, Fill, getStartTokLoc());
}

void TileStreamer::emitCodeAlignment(Align Alignment,
                                     const MCSubtargetInfo *STI,
                                     unsigned MaxBytes) {
  const std::optional<uint64_t> Gap = paddingFor(Alignment, MaxBytes);
  if (!Gap)
    return;
  if (OpenBundle.isValid() || *Gap < 4)
    return repeat(*Gap, 1, 0, getStartTokLoc());
  repeat(*Gap % 4, 1, 0, getStartTokLoc());

  // The nops belong to the code before them, if there is any.
  const uint64_t Nops = alignDown(*Gap, 4);
  if (!checkRoom(Nops, /*AllZero=*/false, getStartTokLoc()))
    return;
  if (*Mapped == Mapping::Data)
    map(mappingOf(Mode));
  SmallString<16> Padding;
  raw_svector_ostream OS(Padding);
  getAssembler().getBackend().writeNopData(OS, Nops, STI);
  appendContents(Padding);
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

void TileStreamer::emitAssignment(MCSymbol *Symbol, const MCExpr *Value) {
  if (!Settled)
    Value = Symbols.assign(*Symbol, *Value, getStartTokLoc());
  MCELFStreamer::emitAssignment(Symbol, Value);
}

void TileStreamer::emitWeakReference(MCSymbol *Alias, const MCSymbol *Target) {
  const MCExpr *Ref =
      MCSymbolRefExpr::create(Target, getContext(), getStartTokLoc());
  if (Alias->isVariable())
    Report.error(getStartTokLoc(),
                 "redefinition of '" + Alias->getName() + "'");
  else if (Symbols.assign(*Alias, *Ref, getStartTokLoc()) == Ref)
    MCELFStreamer::emitWeakReference(Alias, Target);
}

bool TileStreamer::emitSymbolAttribute(MCSymbol *Symbol,
                                       MCSymbolAttr Attribute) {
  if (Attribute == MCSA_ELF_TypeFunction)
    Symbols.noteFunction(*Symbol, getStartTokLoc());
  return MCELFStreamer::emitSymbolAttribute(Symbol, Attribute);
}

void TileStreamer::emitELFSize(MCSymbol *Symbol, const MCExpr *Size) {
  Symbols.noteSize(*Symbol, *Size, getStartTokLoc());
}

void TileStreamer::emitCommonSymbol(MCSymbol *Symbol, uint64_t Size,
                                    Align Alignment) {
  if (std::max(Size, Alignment.value()) > limits::SectionBytes)
    Report.limit(getStartTokLoc(), "common symbol is too large",
                 limits::SectionBytes, "bytes");
  else if (Symbol->isVariable() ||
           Symbol->getIndex() || // Only a section's own symbol has one yet.
           (Symbol->isCommon() && (Symbol->getCommonSize() != Size ||
                                   Symbol->getCommonAlignment() != Alignment)))
    Report.error(getStartTokLoc(),
                 "'" + Symbol->getName() + "' was declared differently before");
  else
    MCELFStreamer::emitCommonSymbol(Symbol, Size, Alignment);
}
