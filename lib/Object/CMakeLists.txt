tessera_library(Object
  Archive.cpp
  Image.cpp
  LineTable.cpp
  ObjectFile.cpp
  USES ABI
  LLVM LLVMBinaryFormat LLVMTargetParser LLVMSupport)
