tessera_library(ABI
  Arch.cpp
  Image.cpp
  Relocations.cpp
  StackMetadata.cpp
  USES Support)
