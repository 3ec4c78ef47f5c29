//===- Decoder.cpp - Words to instructions --------------------------------===//

#include "InstPrinter.h"
#include "OperandKinds.h"
#include "tessera/Target/Instruction.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDecoder.h"
#include "llvm/MC/MCDecoderOps.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/LEB128.h"

#define DEBUG_TYPE "tile-disassembler"

using namespace llvm;
using namespace llvm::MCD;
using namespace tessera;
using DecodeStatus = MCDisassembler::DecodeStatus;

template <OperandId Id>
static DecodeStatus decodeOperand(MCInst &Inst, uint32_t Field, uint64_t,
                                  const MCDisassembler *) {
  constexpr const OperandKind &Kind = OperandKinds[Id];
  if constexpr (Kind.File != RegFile::None) {
    if (Field % Kind.Count)
      return MCDisassembler::Fail;
    Inst.addOperand(MCOperand::createReg(registerOf(Kind, Field)));
  } else {
    Inst.addOperand(MCOperand::createImm(Kind.Signed
                                             ? SignExtend64<Kind.Bits>(Field)
                                             : int64_t(Field) << Kind.Shift));
  }
  return MCDisassembler::Success;
}

namespace {
/// Hides LLVM's function from the generated decoder, which calls it twice for
/// each case that it passes. Nearly all of those numbers are one byte long.
inline uint64_t decodeULEB128AndIncUnsafe(const uint8_t *&Bytes) {
  return *Bytes < 0x80 ? *Bytes++ : llvm::decodeULEB128AndIncUnsafe(Bytes);
}
} // namespace

#include "TileGenDisassembler.inc"

namespace {

class TileDisassembler final : public MCDisassembler {
public:
  TileDisassembler(Arch Target, MCContext &Ctx)
      : MCDisassembler(*Ctx.getSubtargetInfo(), Ctx), Target(Target) {}

  DecodeStatus getInstruction(MCInst &Inst, uint64_t &Size,
                              ArrayRef<uint8_t> Bytes, uint64_t,
                              raw_ostream &) const override {
    Size = std::min<size_t>(Bytes.size(), 4);
    return Size == 4 && decode(Inst, support::endian::read32le(Bytes.data()))
               ? Success
               : Fail;
  }

  bool decode(MCInst &Inst, uint32_t Word) const {
    // The tables have bit 31 clear, but for the one opcode that includes it.
    if (Word & BundleBit && decodeExact(Inst, Word & ~BundleBit) &&
        !formOf(Inst.getOpcode()).Solo)
      return true;
    return decodeExact(Inst, Word);
  }

private:
  bool decodeExact(MCInst &Inst, uint32_t Word) const {
    Inst.clear();
    return decodeInstruction(DecoderTable32, Inst, Word, 0, this, STI) &&
           formOf(Inst.getOpcode()).existsOn(Target);
  }

  Arch Target;
};

} // namespace

struct Decoder::Impl {
  explicit Impl(Arch Target) : Disassembler(Target, Ctx) {}

  const MCDesc &Desc = MCDesc::get();
  MCContext Ctx{Desc.Triple, &Desc.Syntax, &Desc.Registers, &Desc.Subtarget};
  TileDisassembler Disassembler;
  TileInstPrinter Printer{Desc};
};

Decoder::Decoder(Arch Target) : Parts(std::make_unique<Impl>(Target)) {}
Decoder::~Decoder() = default;

std::optional<tessera::Instruction> Decoder::decode(uint32_t Word) const {
  std::optional<Instruction> I(std::in_place);
  if (Parts->Disassembler.decode(I->Inst, Word))
    I->Bundled = Word & BundleBit && !I->form().Solo;
  else
    I.reset();
  return I;
}

void Decoder::print(const Instruction &I, raw_ostream &OS) const {
  Parts->Printer.printInst(&I.mcInst(), 0, "", Parts->Desc.Subtarget, OS);
}

bool Decoder::printSource(const Instruction &I, StringRef Symbolic,
                          raw_ostream &OS) const {
  return Parts->Printer.printSource(I.mcInst(), Symbolic, OS);
}
