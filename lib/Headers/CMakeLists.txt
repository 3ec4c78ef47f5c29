tessera_library(Headers Headers.cpp USES ABI)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*)
tessera_embed(TesseraHeaders Headers.inc BASE include FILES ${headers})
