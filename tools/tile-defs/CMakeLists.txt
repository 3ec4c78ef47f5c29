tessera_tool(tile-defs Main.cpp USES Defs)
