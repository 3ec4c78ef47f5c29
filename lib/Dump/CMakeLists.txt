tessera_library(Dump
  Disassembly.cpp
  EmitAssembly.cpp
  Expressible.cpp
  Listing.cpp
  Stacks.cpp
  Tables.cpp
  USES Analysis Object Target)
