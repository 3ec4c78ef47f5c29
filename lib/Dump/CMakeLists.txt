tessera_library(Dump
  Disassembly.cpp
  EmitAssembly.cpp
  Listing.cpp
  Stacks.cpp
  Tables.cpp
  USES Analysis Object Target)
