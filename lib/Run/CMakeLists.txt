find_path(FP16_INCLUDE_DIR fp16.h REQUIRED)

tessera_library(Run
  Access.cpp
  Accumulate.cpp
  Bind.cpp
  Bounds.cpp
  CSR.cpp
  Control.cpp
  Convert.cpp
  Data.cpp
  FPU.cpp
  Float.cpp
  Integer.cpp
  LoadStore.cpp
  Machine.cpp
  Matrix.cpp
  MatrixFlags.cpp
  NumPy.cpp
  Profile.cpp
  Program.cpp
  Report.cpp
  Run.cpp
  Trace.cpp
  Uninit.cpp
  USES Object Target)
target_include_directories(TesseraRun SYSTEM PRIVATE ${FP16_INCLUDE_DIR})
# A tile rounds each product before it adds it, so the host must too.
target_compile_options(TesseraRun PRIVATE -ffp-contract=off)
