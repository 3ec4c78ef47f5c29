//===- MCDesc.cpp - The target's description for LLVM MC ------------------===//

#include "MCDesc.h"
#include "llvm/MC/MCDwarf.h"
#include "llvm/MC/MCInst.h"

#define GET_REGINFO_MC_DESC
#include "TileGenRegisterInfo.inc"
#define GET_INSTRINFO_MC_DESC
#include "tessera/Target/TileGenInstrInfo.inc"

using namespace llvm;
using namespace tessera;

TileAsmInfo::TileAsmInfo() {
  CodePointerSize = 4;
  CalleeSaveStackSlotSize = 4;
  CommentString = "#";
  // ExprParser reads variants itself, and `@` is also a register suffix.
  UseAtForSpecifier = false;
  PreserveAsmComments = false;
  SupportsDebugInformation = true;
  ExceptionsType = ExceptionHandling::DwarfCFI;
  addInitialFrameState(MCCFIInstruction::cfiDefCfa(nullptr, /*$sp*/ 11, 0));
}

MCDesc::MCDesc()
    : Triple("colossus-graphcore-unknown-elf"),
      Subtarget(Triple, "", "", "", {}, {}, {}, nullptr, nullptr, nullptr,
                nullptr, nullptr, nullptr) {
  InitTileMCRegisterInfo(&Registers, /*RA=*/Tile::M10);
  InitTileMCInstrInfo(&Instructions);
}

const MCDesc &MCDesc::get() {
  static const MCDesc Desc;
  return Desc;
}

int64_t tessera::operandValue(const MCOperand &Op) {
  return Op.isReg() ? TileRegEncodingTable[Op.getReg().id()] : Op.getImm();
}
