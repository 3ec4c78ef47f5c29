tessera_tool(tile-as Main.cpp Outputs.cpp USES Assemble Object)
