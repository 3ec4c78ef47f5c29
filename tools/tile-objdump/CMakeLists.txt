tessera_tool(tile-objdump tile-objdump.cpp USES Dump)
