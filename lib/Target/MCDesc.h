//===- MCDesc.h - The target's description for LLVM MC --------------------===//
//
// llvm::Triple does not know the tile, so nothing could look this target up and
// it is not registered: its parts are made directly.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_MCDESC_H
#define TESSERA_LIB_TARGET_MCDESC_H

#include "tessera/Target/ISA.h"
#include "llvm/MC/MCAsmInfoELF.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"

#define GET_REGINFO_ENUM
#include "TileGenRegisterInfo.inc"

namespace tessera {

struct TileAsmInfo : llvm::MCAsmInfoELF {
  TileAsmInfo();
};

/// Never changes, so all threads and targets share one.
struct MCDesc {
  static const MCDesc &get();

  llvm::Triple Triple;
  TileAsmInfo Syntax;
  llvm::MCRegisterInfo Registers;
  llvm::MCInstrInfo Instructions;
  llvm::MCSubtargetInfo Subtarget;

private:
  MCDesc();
};

/// The register or group of \p Kind that starts at \p Number.
constexpr llvm::MCRegister registerOf(const OperandKind &Kind,
                                      unsigned Number) {
  const unsigned First = Kind.File == RegFile::M
                             ? (Kind.Count == 1 ? Tile::M0 : Tile::MP0)
                         : Kind.Count == 1 ? Tile::A0
                         : Kind.Count == 2 ? Tile::AP0
                                           : Tile::AQ0;
  return First + Number / Kind.Count;
}

} // namespace tessera

#endif
