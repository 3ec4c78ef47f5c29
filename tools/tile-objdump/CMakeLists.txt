tessera_tool(tile-objdump Main.cpp USES Dump)
