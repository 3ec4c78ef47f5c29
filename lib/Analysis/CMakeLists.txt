tessera_library(Analysis
  Calls.cpp
  Code.cpp
  Control.cpp
  Data.cpp
  Reuse.cpp
  StackProof.cpp
  StackRecords.cpp
  State.cpp
  Value.cpp
  Verdict.cpp
  USES Object Target)
