tessera_tool(tile-run Main.cpp USES Run)
