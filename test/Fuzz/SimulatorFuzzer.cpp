//===- SimulatorFuzzer.cpp - Running any image ----------------------------===//
//
// Seed it with images. One input in four runs with every observer.
//
//===----------------------------------------------------------------------===//

#include "tessera/Run/Data.h"
#include "tessera/Run/Run.h"

using namespace llvm;
using namespace tessera;

static void run(const Program &P, StringRef Codelet, bool IsObserved) {
  raw_null_ostream OS;
  TileMemory Memory(P);
  DataTransfers Data(P, Memory);
  consumeError(Data.planDump("data:f16"));
  Diagnostics Diags;
  runProgram(P, Memory,
             {.Codelet = Codelet.str(),
              .State = "data",
              .MaxSteps = 2000,
              .Profile = IsObserved ? &OS : nullptr,
              .CheckBounds = IsObserved,
              .CheckUninit = IsObserved,
              .Outputs = Data.outputs()},
             Diags);
  Data.dump(OS);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  const auto Image = expectedToOptional(ObjectFile::read({Bytes, "input"}));
  if (!Image)
    return 0;
  if (const auto P = expectedToOptional(Program::create(*Image)))
    run(*P, Size % 8 < 6 ? "" : "worker", Size % 4 == 3);
  return 0;
}
