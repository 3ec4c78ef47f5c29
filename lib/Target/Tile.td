//===- Tile.td - The tile processor of Graphcore's IPU --------------------===//
//
// The matcher, the emitter, the printer, the decoder and the instruction
// reference are all generated from these files.
//
//===----------------------------------------------------------------------===//

include "llvm/Target/Target.td"
include "llvm/TableGen/SearchableTable.td"

// Where an instruction or a CSR exists: by default on every target, and in both
// contexts. These are checked after matching rather than as predicates, so that
// an error can say where the instruction does exist.
class Availability {
  bits<3> Targets = 0b111; // From bit 0: ipu1, ipu2, ipu21.
  bit InWorker = true;
  bit InSupervisor = true;
}
defvar FromIPU2 = 0b110;
defvar OnlyIPU21 = 0b100;

include "TileRegisters.td"
include "TileOperands.td"
include "TileFormats.td"
include "TileInteger.td"
include "TileMemory.td"
include "TileFloat.td"
include "TileControl.td"
include "TileAliases.td"

defm : RemapAllTargetPseudoPointerOperands<MRegs>;

def TileInstrInfo : InstrInfo;

def TileAsmParser : AsmParser {
  // Groups and broadcasts are several tokens, so OperandParser reads registers.
  let ShouldEmitMatchRegisterName = false;
}

def Tile : Target {
  let InstructionSet = TileInstrInfo;
  let AssemblyParsers = [TileAsmParser];
}
