tessera_library(Link
  Blocks.cpp
  Explain.cpp
  Fold.cpp
  Inputs.cpp
  Layout.cpp
  Linker.cpp
  Listings.cpp
  MarkLive.cpp
  Place.cpp
  Report.cpp
  Resolve.cpp
  ResolveTile.cpp
  StackCache.cpp
  StackEntries.cpp
  StackMessages.cpp
  Stacks.cpp
  SymbolTable.cpp
  TilePlan.cpp
  Tiles.cpp
  Usage.cpp
  Write.cpp
  USES Analysis Object)

tessera_embed(TesseraLink ReportPage.inc BASE Report
  FILES Report/Report.html Report/Report.css Report/Report.js)

# The built-in objects are assembled by the tile-as of this build.
set(runtime ${CMAKE_CURRENT_BINARY_DIR}/Runtime)
foreach(target ipu1 ipu2 ipu21)
  list(APPEND objects ${runtime}/${target}/Start.o
    ${runtime}/${target}/StackOverflow.o)
endforeach()
add_custom_command(OUTPUT ${objects}
  COMMAND tile-as --target ipu1,ipu2,ipu21 -Werror --out-dir ${runtime}
    Start.s StackOverflow.s
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/Runtime
  DEPENDS tile-as Runtime/Start.s Runtime/StackOverflow.s VERBATIM)
tessera_embed(TesseraLink Runtime.inc BASE ${runtime} FILES ${objects})
