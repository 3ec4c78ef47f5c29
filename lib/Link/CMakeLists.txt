tessera_library(Link
  Blocks.cpp
  Explain.cpp
  Fold.cpp
  Inputs.cpp
  Linker.cpp
  Listings.cpp
  MarkLive.cpp
  Place.cpp
  Report.cpp
  Resolve.cpp
  Stacks.cpp
  SymbolTable.cpp
  TilePlan.cpp
  Tiles.cpp
  Usage.cpp
  Write.cpp
  USES Object)

tessera_embed(TesseraLink ReportPage.inc BASE Report
  FILES Report/Report.html Report/Report.css Report/Report.js)

tessera_embed(TesseraLink Runtime.inc FILES Runtime/Start.s)
