//===- Assemble.cpp - A source to an object -------------------------------===//

#include "tessera/Assemble/Assemble.h"

using namespace llvm;
using namespace tessera;

static bool isPlain(MemoryBufferRef Source, const AssembleOptions &Options) {
  return !Options.Preprocess.value_or(
      !Source.getBufferIdentifier().ends_with(".s"));
}

static PreprocessOptions forPreprocessor(const AssembleOptions &Options) {
  return {Options.Target,      Options.Start,          Options.Warnings,
          Options.IncludeDirs, Options.Predefinitions, Options.PrefixMap};
}

std::optional<Assembled> tessera::assemble(MemoryBufferRef Source,
                                           const AssembleOptions &Options,
                                           Diagnostics &Diags) {
  if (isPlain(Source, Options)) {
    PlainSource Text(MemoryBuffer::getMemBuffer(Source));
    return assembleText(Text, Options, Diags);
  }
  const auto Text = preprocess(Source, forPreprocessor(Options), Diags);
  if (!Text)
    return std::nullopt;
  std::optional<Assembled> Object = assembleText(*Text, Options, Diags);
  if (Object)
    Object->Dependencies.insert(Object->Dependencies.begin(),
                                Text->includes().begin(),
                                Text->includes().end());
  return Object;
}

std::optional<Assembled> tessera::preprocessOnly(MemoryBufferRef Source,
                                                 const AssembleOptions &Options,
                                                 bool LineMarkers,
                                                 Diagnostics &Diags) {
  Assembled Result;
  raw_svector_ostream OS(Result.Bytes);
  if (isPlain(Source, Options)) {
    OS << Source.getBuffer();
    return Result;
  }
  const auto Text = preprocess(Source, forPreprocessor(Options), Diags);
  if (!Text)
    return std::nullopt;
  if (LineMarkers)
    Text->printWithMarkers(OS);
  else
    OS << Text->text();
  Result.Dependencies = Text->includes();
  return Result;
}
