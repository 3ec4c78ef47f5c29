tessera_tool(tile-defs Main.cpp Watchdog.cpp USES Defs)
