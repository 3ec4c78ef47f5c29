tessera_library(Target
  Decoder.cpp
  ISA.cpp
  InstPrinter.cpp
  MCDesc.cpp
  USES ABI
  LLVM LLVMMCParser LLVMMCDisassembler LLVMMC LLVMDebugInfoDWARFLowLevel
    LLVMBinaryFormat LLVMTargetParser)

set(public ${PROJECT_BINARY_DIR}/include/tessera/Target)
tessera_tablegen(TesseraTarget Tile.td
  ${public}/TileGenInstrInfo.inc -gen-instr-info
  ${public}/TileGenTables.inc -gen-searchable-tables
  TileGenAsmMatcher.inc -gen-asm-matcher
  TileGenAsmWriter.inc -gen-asm-writer
  TileGenDisassembler.inc -gen-disassembler
  TileGenEmitter.inc -gen-emitter
  TileGenRegisterInfo.inc -gen-register-info)
