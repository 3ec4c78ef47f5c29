//===- DisassemblerFuzzer.cpp - Every listing of any file -----------------===//
//
// Seed it with objects, archives and images.
//
//===----------------------------------------------------------------------===//

#include "tessera/Dump/Dump.h"
#include "tessera/Object/Archive.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace tessera;

static void list(const ObjectFile &Object) {
  raw_null_ostream OS;
  NameFilter All, Some;
  Some.add("main");
  Some.add("kernel");
  Diagnostics Diags;
  printFileHeader(Object, OS);
  printSectionHeaders(Object, All, OS);
  printSymbols(Object, OS);
  printRelocations(Object, All, OS);
  printContents(Object, All, OS);
  // Not with source, which would open whatever files the input names.
  disassemble(Object, {.Relocations = true, .LineNumbers = true}, All, All, OS,
              Diags);
  disassemble(Object, {.Everything = true, .Bytes = false}, All, All, OS,
              Diags);
  disassemble(Object, {}, All, Some, OS, Diags);
  consumeError(printStacks(Object, OS));
  consumeError(emitAssembly(Object, OS));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  const auto Members = expectedToOptional(readMembers({Bytes, "input"}));
  if (!Members)
    return 0;
  for (const Member &M : *Members)
    if (const auto Object = expectedToOptional(ObjectFile::read(M.buffer())))
      list(*Object);
  return 0;
}
