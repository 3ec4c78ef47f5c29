tessera_library(ABI
  Arch.cpp
  Relocations.cpp
  USES Support)
