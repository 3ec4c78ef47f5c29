tessera_library(Assemble Assemble.cpp USES Preprocess Target)
