//===- CodeEmitter.cpp - Instructions to words ----------------------------===//

#include "Encoding.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCInst.h"
#include "llvm/Support/Casting.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace tessera;

uint64_t TileMCCodeEmitter::getMachineOpValue(const MCInst &,
                                              const MCOperand &Op,
                                              SmallVectorImpl<MCFixup> &,
                                              const MCSubtargetInfo &) {
  return operandValue(Op);
}

uint64_t TileMCCodeEmitter::encodeImmediate(const MCInst &MI, unsigned OpNo,
                                            SmallVectorImpl<MCFixup> &Fixups,
                                            const MCSubtargetInfo &) {
  const MCOperand &Op = MI.getOperand(OpNo);
  if (Op.isImm())
    return Op.getImm() >> formOf(MI).kind(OpNo).Shift;
  const auto *Target = cast<MCSpecifierExpr>(Op.getExpr());
  Fixups.push_back(MCFixup::create(0, Target->getSubExpr(),
                                   fixupKindOf(Reloc(Target->getSpecifier()))));
  return 0;
}

uint32_t TileMCCodeEmitter::encode(const MCInst &MI,
                                   SmallVectorImpl<MCFixup> &Fixups,
                                   const MCSubtargetInfo &STI) const {
  return getBinaryCodeForInstr(MI, Fixups, STI) |
         (MI.getFlags() & IsBundled ? BundleBit : 0);
}

void TileMCCodeEmitter::encodeInstruction(const MCInst &MI,
                                          SmallVectorImpl<char> &Bytes,
                                          SmallVectorImpl<MCFixup> &Fixups,
                                          const MCSubtargetInfo &STI) const {
  support::endian::write(Bytes, encode(MI, Fixups, STI), endianness::little);
}

#include "TileGenEmitter.inc"
