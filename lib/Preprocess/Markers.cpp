//===- Markers.cpp - The output of `-E` -----------------------------------===//

#include "tessera/Headers/Headers.h"
#include "tessera/Preprocess/Preprocess.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

static void printMarker(raw_ostream &OS, unsigned Line, StringRef File) {
  // ccache looks on disk for any file whose name is not all in brackets.
  OS << "# " << Line << " \"";
  for (const char C : File.starts_with(BuiltInFolder) ? BuiltInFolder : File)
    OS << (C == '"' || C == '\\' ? "\\" : "") << (C == '\n' ? '?' : C);
  OS << "\"\n";
}

void Preprocessed::printWithMarkers(raw_ostream &OS) {
  constexpr unsigned MostBlankLines = 8, DeepestIndent = 80;
  // ccache learns from these which files were read, even those with no text.
  printMarker(OS, 1, name());
  for (const std::string &File : includes())
    printMarker(OS, 1, File);

  SourceLine Next{};
  for (const StringRef Text : split(text(), '\n')) {
    if (Text.empty())
      continue;
    const SourceLine Place = line(Text.data() - text().data());
    if (Place.File != Next.File || Place.Line - Next.Line > MostBlankLines)
      printMarker(OS, Place.Line, Place.File);
    else
      OS << std::string(Place.Line - Next.Line, '\n');
    OS.indent(std::min(Place.Column - 1, DeepestIndent)) << Text << '\n';
    Next = {Place.File, Place.Line + 1};
  }
}
