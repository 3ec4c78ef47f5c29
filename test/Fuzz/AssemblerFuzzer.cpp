//===- AssemblerFuzzer.cpp - Any text as a source -------------------------===//
//
// The input's length picks the options. Whatever assembles must read back as a
// sound object, and whatever does not must have an error with a place.
//
//===----------------------------------------------------------------------===//

#include "tessera/Assemble/Assemble.h"
#include "tessera/Object/ObjectFile.h"

using namespace llvm;
using namespace tessera;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const auto Source = MemoryBuffer::getMemBufferCopy(
      {reinterpret_cast<const char *>(Data), Size}, "input");
  AssembleOptions Options;
  Options.Target = Arch(Size % std::size(Archs));
  Options.Preprocess = Size & 1;
  Options.DebugLines = Size & 2;
  Options.Warnings.apply(Size & 4 ? "all" : "no-all");

  Diagnostics Diags;
  if (const std::optional<Assembled> Object =
          assemble(*Source, Options, Diags)) {
    if (Error E = ObjectFile::read({Object->contents(), "output"}).takeError())
      report_fatal_error(std::move(E));
  } else if (none_of(Diags.all(), [](const Diagnostic &D) {
               return D.Level == Severity::Error && D.Where.Line;
             })) {
    report_fatal_error("no error has a place");
  }
  Diags.print(nulls(), "tile-as");
  return 0;
}
