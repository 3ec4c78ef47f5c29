tessera_tool(tile-run tile-run.cpp USES Run)
