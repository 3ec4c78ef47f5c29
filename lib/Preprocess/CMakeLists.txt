tessera_library(Preprocess
  Guards.cpp
  Markers.cpp
  Messages.cpp
  Preprocess.cpp
  USES Headers
  LLVM clangLex clangBasic LLVMTargetParser)
