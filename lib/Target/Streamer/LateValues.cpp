//===- LateValues.cpp - What is known only at the end of the file ---------===//

#include "Streamer/LateValues.h"
#include "Messages.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Support/Limits.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbolELF.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace tessera;

bool tessera::checkFits(int64_t Value, unsigned Bytes, Span Where,
                        Reporter &Report) {
  const unsigned Bits = 8 * Bytes;
  return isIntN(Bits, Value) || isUIntN(Bits, Value) ||
         !Report.error(Where, outOfRange(Value, minIntN(Bits), maxUIntN(Bits)));
}

void LateValues::count(SMLoc Loc) {
  if (Pending.size() + LEB128s.size() >= limits::LateValues)
    Report.limit(Loc, "too many symbolic values", limits::LateValues);
}

void LateValues::addInstruction(Place Word, const MCInst &Inst) {
  count(Inst.getLoc());
  Pending.emplace_back(LateInstruction{Word, Inst});
}

void LateValues::addDatum(Place Bytes, const MCExpr &Value, unsigned Size) {
  count(Value.getLoc());
  Pending.emplace_back(Datum{Bytes, &Value, Size});
}

void LateValues::addLEB128(MCFragment &F, LEB128Kind Kind) {
  count(F.getLEBValue().getLoc());
  LEB128s.emplace_back(&F, Kind);
}

void LateValues::addExplicit(MCSection &Section, const MCExpr &Offset,
                             const RelocInfo &Type, const MCExpr &Value,
                             SMLoc Loc) {
  count(Loc);
  Pending.emplace_back(Explicit{&Section, &Offset, &Value, &Type, Loc});
}

void LateValues::settleLEB128s() {
  for (const auto &[Fragment, Kind] : LEB128s)
    settleLEB128(*Fragment, Kind);
}

void LateValues::settle() {
  for (auto &Item : Pending)
    if (!Report.isStopped())
      std::visit([&](auto &Each) { settle(Each); }, Item);
}

//===----------------------------------------------------------------------===//
// Expressions
//===----------------------------------------------------------------------===//

/// The relocation that stands for `address & Mask`, if any does.
static const RelocInfo *relocForMask(const MCExpr &Mask) {
  const auto *Constant = dyn_cast<MCConstantExpr>(&Mask);
  if (!Constant)
    return nullptr;
  if (Constant->getValue() == 0xfffff)
    return &relocInfo(Reloc::Low20);
  if (Constant->getValue() == ~0xfffff || Constant->getValue() == 0xfff00000)
    return &relocInfo(Reloc::High12);
  return nullptr;
}

std::optional<LateValues::Resolved> LateValues::resolve(const MCExpr &E) {
  const RelocInfo *Type = nullptr;
  if (const auto *Variant = dyn_cast<MCSpecifierExpr>(&E))
    Type = findReloc(Variant->getSpecifier());
  Evaluator::Result R = Eval.evaluate(E);
  if (const auto *And = dyn_cast<MCBinaryExpr>(&E);
      And && And->getOpcode() == MCBinaryExpr::And && !R.Value && !R.Failed) {
    Type = relocForMask(*And->getRHS());
    if (Type)
      R = Eval.evaluate(*And->getLHS());
  }

  if (R.Failed || reportMissingLabels(R, Target, Report))
    return std::nullopt;
  if (!R.Value || R.Value->Sub) {
    Report.error(E.getLoc(), whyNotRelocatable(R));
    return std::nullopt;
  }
  const ExprValue::Term &Base = R.Value->Add;
  if (Base.IsPinned)
    return Resolved{Base.Section->getBeginSymbol(),
                    int64_t(Base.Offset + R.Value->Constant), Type, E.getLoc()};
  return Resolved{Base.Symbol, R.Value->Constant, Type, E.getLoc()};
}

const MCExpr *LateValues::relocate(const Resolved &Value) {
  if (!checkFits(Value.Addend, 4, Value.Loc, Report))
    return nullptr;
  const MCExpr *Addend = MCConstantExpr::create(Value.Addend, Ctx);
  if (!Value.Symbol)
    return Addend;
  Out.visitUsedSymbol(*Value.Symbol);
  return MCBinaryExpr::createAdd(MCSymbolRefExpr::create(Value.Symbol, Ctx),
                                 Addend, Ctx, Value.Loc);
}

/// Stores a constant as the linker would store an address.
bool LateValues::store(const Resolved &Value, uint8_t *Bytes) {
  if (Error E = applyReloc(*Value.Type, Target, Bytes, Value.Addend))
    return !Report.error(Value.Loc, toString(std::move(E)));
  return true;
}

static StringRef spellingOf(const RelocInfo &Type) {
  if (!Type.Variant.empty())
    return Type.Variant;
  return Type.Type == Reloc::Low20 ? "MASK_UPPER" : "MASK_LOWER";
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

void LateValues::encode(Place Word, const MCInst &Inst) {
  SmallVector<MCFixup, 1> Fixups;
  support::endian::write32le(
      Word.bytes(),
      TileMCCodeEmitter().encode(Inst, Fixups, *Ctx.getSubtargetInfo()));
  for (MCFixup &Fixup : Fixups) {
    Fixup.setOffset(Word.Offset);
    Word.Fragment->addFixup(Fixup);
  }
}

/// The form that differs from that of \p Inst only in the values that operand
/// \p OpNo holds. The matcher chose the first without knowing the value.
static const Form *secondChoice(const MCInst &Inst, unsigned OpNo) {
  if (Inst.getFlags() & FormIsForced)
    return nullptr;
  const Form &First = formOf(Inst);
  for (unsigned Opcode = FirstOpcode; Opcode < EndOpcode; ++Opcode) {
    const Form &F = formOf(Opcode);
    if (&F != &First && F.Operands.size() == First.Operands.size() &&
        F.Operands[0] == First.Operands[0] && !F.kind(OpNo).isRegister() &&
        StringRef(F.Mnemonic) == First.Mnemonic)
      return &F;
  }
  return nullptr;
}

/// True if \p Type patches only bits of a field of this \p Kind.
static bool fitsField(const RelocInfo &Type, const OperandKind &Kind) {
  if (Kind.Symbolic == Reloc::None || Kind.Symbolic == Type.Type)
    return Kind.Symbolic == Type.Type;
  if (Type.Type == Reloc::High12 || Kind.Symbolic == Reloc::High12)
    return false;
  return !(Type.Field & ~relocInfo(Kind.Symbolic).Field);
}

bool LateValues::settleConstant(MCInst &Inst, unsigned OpNo, Resolved Value) {
  const bool Negate = Inst.getFlags() & IsSubtrahend;
  const OperandKind &Kind =
      Negate ? operandKind(OperandId::Subtrahend) : formOf(Inst).kind(OpNo);
  int64_t Field = Value.Addend;

  // Unlike a constant one, a late branch target is a byte address.
  if (Kind.isBranchTarget() && !Value.Type) {
    Value.Type = &relocInfo(Kind.Symbolic);
    if (Inst.getFlags() & MayCutTarget)
      Value.Addend &= Value.Type->Field << Value.Type->Shift;
  }
  if (Value.Type) {
    uint8_t Bytes[8] = {};
    if (!store(Value, Bytes))
      return false;
    Field = support::endian::read32le(Bytes);
  }

  if (!Kind.holds(Field)) {
    const Form *Other = secondChoice(Inst, OpNo);
    SmallVector<const OperandKind *, 2> Kinds = {&Kind};
    if (Other)
      Kinds.push_back(&Other->kind(OpNo));
    if (!Kinds.back()->holds(Field))
      return !Report.error(Value.Loc, outOfRange(Field, Kinds));
    Inst.setOpcode(Other->Opcode);
  }
  Inst.getOperand(OpNo) = MCOperand::createImm(Negate ? -Field : Field);
  return true;
}

bool LateValues::settleSymbol(MCInst &Inst, unsigned OpNo,
                              const Resolved &Value) {
  if (Value.Type && Value.Type->Type == Reloc::High12)
    if (const Form *Other = secondChoice(Inst, OpNo))
      Inst.setOpcode(Other->Opcode);
  const OperandKind &Kind = formOf(Inst).kind(OpNo);

  if (Value.Type && !fitsField(*Value.Type, Kind))
    return !Report.error(Value.Loc, "this operand has no room for " +
                                        spellingOf(*Value.Type) +
                                        " of an address");
  const bool IsLinkable =
      Kind.Symbolic == Reloc::MatrixFlags
          ? isMatrixFlagsName(Value.Symbol->getName()) && !Value.Addend
          : Kind.Symbolic != Reloc::None &&
                (Value.Type || Kind.Symbolic != Reloc::High12);
  if (!IsLinkable)
    return !Report.error(
        Value.Loc, "this operand must be a constant by the end of the file, "
                   "but " +
                       describeUnknown(*Value.Symbol));

  const MCExpr *Address = relocate(Value);
  if (Address)
    Inst.getOperand(OpNo) = MCOperand::createExpr(MCSpecifierExpr::create(
        Address, uint16_t(Value.Type ? Value.Type->Type : Kind.Symbolic), Ctx));
  return Address;
}

void LateValues::settle(LateInstruction &I) {
  for (const auto &[OpNo, Op] : enumerate(I.Inst)) {
    if (!Op.isExpr())
      continue;
    const std::optional<Resolved> Value = resolve(*Op.getExpr());
    // `run` measures from the base of memory, which is the linker's to know.
    const bool IsRun = formOf(I.Inst).kind(OpNo).Symbolic == Reloc::Run;
    if (!Value ||
        !(Value->Symbol || IsRun ? settleSymbol(I.Inst, OpNo, *Value)
                                 : settleConstant(I.Inst, OpNo, *Value)))
      return;
  }
  encode(I.Word, I.Inst);
}

//===----------------------------------------------------------------------===//
// Data
//===----------------------------------------------------------------------===//

void LateValues::settle(const Datum &D) {
  std::optional<Resolved> Value = resolve(*D.Value);
  if (!Value)
    return;
  const RelocInfo *Asked = Value->Type;
  if (Asked && Asked->Type == Reloc::High12) {
    Report.error(Value->Loc, "MASK_LOWER of an address can be only the "
                             "operand of 'or', 'and' or 'andc'");
  } else if (Asked && Asked->Bytes > D.Size) {
    Report.error(Value->Loc, spellingOf(*Asked) + " needs " +
                                 utostr(Asked->Bytes) +
                                 " bytes, but this has " + Twine(D.Size));
  } else if (Value->Symbol && D.Size == 8 && !isInt<32>(Value->Addend)) {
    // The linker would extend its sign.
    Report.error(Value->Loc,
                 "addend: " + outOfRange(Value->Addend, INT32_MIN, INT32_MAX));
  } else if (Value->Symbol) {
    if (const MCExpr *Address = relocate(*Value))
      D.Bytes.Fragment->addFixup(MCFixup::create(
          D.Bytes.Offset, Address,
          fixupKindOf(Asked ? Asked->Type : dataReloc(D.Size))));
  } else if (Asked) {
    store(*Value, D.Bytes.bytes());
  } else if (checkFits(Value->Addend, D.Size, Value->Loc, Report)) {
    for (unsigned I = 0; I < D.Size; ++I)
      D.Bytes.bytes()[I] = Value->Addend >> 8 * I;
  }
}

void LateValues::settle(const Explicit &E) {
  const std::optional<ExprValue> At = Eval.evaluate(*E.Offset).Value;
  const MCSection *Section = At && At->Add ? At->Add.Section : E.Section;
  const uint64_t Offset = At ? At->Add.Offset + At->Constant : 0;
  const uint64_t Size = Section ? Eval.sizeOf(*Section) : 0;
  if (!At || At->Sub || !Section || Section->isBssSection() || Offset > Size ||
      Size - Offset < E.Type->Bytes) {
    Report.error(E.Offset->getLoc().isValid() ? E.Offset->getLoc() : E.Loc,
                 "the relocation lies outside its section's contents");
    return;
  }

  // Beside its neighbours if a label gives the place; else first.
  MCFragment *F = &*Section->begin();
  if (At->Add && !At->Add.Symbol->isVariable() && At->Constant >= 0)
    F = At->Add.Symbol->getFragment();
  if (const std::optional<Resolved> Value = resolve(*E.Value))
    if (const MCExpr *Address = relocate(*Value))
      F->addFixup(MCFixup::create(Offset - Eval.offsetOf(*F).value_or(0),
                                  Address, fixupKindOf(E.Type->Type)));
}

SmallString<16> LateValues::encodeLEB128(int64_t Value, LEB128Kind Kind,
                                         SMLoc Loc) {
  const bool IsStack = Kind >= LEB128Kind::OwnStack;
  if (IsStack && uint64_t(Value) > stack_record::SizeMask)
    Report.error(Loc,
                 "stack size: " + outOfRange(Value, 0, stack_record::SizeMask));
  if (Kind == LEB128Kind::TotalStack)
    Value |= stack_record::Total;
  SmallString<16> Bytes;
  raw_svector_ostream OS(Bytes);
  if (Kind == LEB128Kind::Signed)
    encodeSLEB128(Value, OS);
  else
    encodeULEB128(Value, OS);
  return Bytes;
}

void LateValues::settleLEB128(MCFragment &F, LEB128Kind Kind) {
  const MCExpr &E = F.getLEBValue();
  const Evaluator::Result R = Eval.evaluate(E);
  if (!R.constant() && !R.Failed)
    Report.error(E.getLoc(),
                 "this must be a constant by the end of the file, but " +
                     describeUnknown(R));
  const int64_t Value = R.constant().value_or(0);
  F.setVarContents(encodeLEB128(Value, Kind, E.getLoc()));
  F.setLEBValue(MCConstantExpr::create(
      Kind == LEB128Kind::TotalStack ? Value | stack_record::Total : Value,
      Ctx));
}
