//===- DisassemblerFuzzer.cpp - Every listing of any file -----------------===//
//
// Seed it with objects, archives and images. If the source that is printed for
// an object assembles, it must give the same sections and relocations.
//
//===----------------------------------------------------------------------===//

#include "tessera/Assemble/Assemble.h"
#include "tessera/Dump/Dump.h"
#include "tessera/Object/Archive.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace tessera;

/// A local symbol may come back as its section plus an offset, and an absolute
/// one as its value.
static std::string targetOf(const ObjectFile &Object, const Relocation &R) {
  const Symbol &S = Object.symbols()[R.Symbol];
  if (S.Kind != SymbolKind::Absolute && (!S.isLocal() || !S.isDefined()))
    return S.Name.str() + ' ' + utostr(uint32_t(R.Addend));
  return Object.sections()[S.SectionIndex].Name.str() + ' ' +
         utostr(S.Value + R.Addend);
}

/// A line for each section that takes up memory, and each of its relocations.
static std::vector<std::string> describe(const ObjectFile &Object) {
  std::vector<std::string> Lines;
  for (const Section &S : Object.sections()) {
    if (!S.isAllocated() || !S.Size)
      continue;
    raw_string_ostream(Lines.emplace_back())
        << S.Name << ' ' << S.Type << ' ' << S.Flags << ' ' << S.Size << ' '
        << toHex(S.Data);
    for (const Relocation &R : S.Relocations)
      raw_string_ostream(Lines.emplace_back())
          << S.Name << ' ' << R.Offset << ' ' << relocInfo(R.Type).Name << ' '
          << targetOf(Object, R);
  }
  sort(Lines);
  return Lines;
}

static void reassemble(const ObjectFile &Object) {
  std::string Source;
  raw_string_ostream OS(Source);
  if (errorToBool(emitAssembly(Object, OS)))
    return;
  AssembleOptions Options;
  Options.Target = Object.target();
  Diagnostics Diags;
  const std::optional<Assembled> Again =
      assemble({Source, "again.s"}, Options, Diags);
  if (Again &&
      describe(cantFail(ObjectFile::read({Again->contents(), "again.o"}))) !=
          describe(Object))
    report_fatal_error("the source gives a different object");
}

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
  reassemble(Object);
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
