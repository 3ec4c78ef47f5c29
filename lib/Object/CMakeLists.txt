tessera_library(Object
  Archive.cpp
  ArchiveWriter.cpp
  Image.cpp
  LineTable.cpp
  ObjectFile.cpp
  USES ABI
  LLVM LLVMObject LLVMTextAPI LLVMMCParser LLVMIRReader LLVMAsmParser LLVMMC
    LLVMDebugInfoDWARFLowLevel LLVMBitReader LLVMCore LLVMRemarks LLVMBinaryFormat
    LLVMTargetParser LLVMBitstreamReader LLVMSupport LLVMDemangle)
