tessera_tool(tile-objdump InOrder.cpp Main.cpp USES Dump)
