tessera_library(Target
  AsmBackend.cpp
  Assembler.cpp
  CodeEmitter.cpp
  Decoder.cpp
  ISA.cpp
  InstPrinter.cpp
  MCDesc.cpp
  Messages.cpp
  Code/Bundler.cpp
  Code/DebugLines.cpp
  Code/Repeats.cpp
  Parser/AsmParser.cpp
  Parser/CodeletMacros.cpp
  Parser/Directives.cpp
  Parser/ExprParser.cpp
  Parser/Guards.cpp
  Parser/Includes.cpp
  Parser/Matcher.cpp
  Parser/Mismatch.cpp
  Parser/Operand.cpp
  Parser/Recovery.cpp
  Parser/Registers.cpp
  Parser/StockMessages.cpp
  Source/Expansions.cpp
  Source/Reporter.cpp
  Source/Scanner.cpp
  Streamer/Evaluator.cpp
  Streamer/LateValues.cpp
  Streamer/Streamer.cpp
  Streamer/SymbolChecks.cpp
  USES ABI
  LLVM LLVMMCParser LLVMMCDisassembler LLVMMC LLVMDebugInfoDWARFLowLevel
    LLVMBinaryFormat LLVMTargetParser)
target_include_directories(TesseraTarget PRIVATE .)

set(public ${PROJECT_BINARY_DIR}/include/tessera/Target)
tessera_tablegen(TesseraTarget Tile.td
  ${public}/TileGenInstrInfo.inc -gen-instr-info
  ${public}/TileGenTables.inc -gen-searchable-tables
  TileGenAsmMatcher.inc -gen-asm-matcher
  TileGenAsmWriter.inc -gen-asm-writer
  TileGenDisassembler.inc -gen-disassembler
  TileGenEmitter.inc -gen-emitter
  TileGenRegisterInfo.inc -gen-register-info)
