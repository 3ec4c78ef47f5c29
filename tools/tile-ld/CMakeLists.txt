tessera_tool(tile-ld Main.cpp Outputs.cpp USES Link)
