//===- SourceMap.cpp - Text to assemble, and the way back to its files ----===//

#include "tessera/Support/SourceMap.h"

using namespace llvm;
using namespace tessera;

LineIndex::LineIndex(StringRef Text) : Text(Text) {
  size_t Start = 0;
  do
    Starts.push_back(Start);
  while ((Start = Text.find('\n', Start) + 1));
}

size_t LineIndex::lineAt(size_t Offset) const {
  return upper_bound(Starts, Offset) - Starts.begin() - 1;
}

StringRef LineIndex::operator[](size_t Line) const {
  return Text.slice(Starts[Line],
                    Line + 1 < size() ? Starts[Line + 1] - 1 : Text.size());
}

/// LLVM's lexer refuses the form feeds that some editors put between pages.
static std::unique_ptr<MemoryBuffer> blankFormFeeds(const MemoryBuffer &File) {
  std::string Text = File.getBuffer().str();
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    if (Text[I] == '"' || Text[I] == '\n')
      InString = Text[I] == '"' && !InString;
    else if (Text[I] == '\\' && InString)
      ++I;
    else if (Text[I] == '\f' && !InString)
      Text[I] = ' ';
  }
  return MemoryBuffer::getMemBufferCopy(Text, File.getBufferIdentifier());
}

PlainSource::PlainSource(std::unique_ptr<MemoryBuffer> Read)
    : File(Read->getBuffer().contains('\f') ? blankFormFeeds(*Read)
                                            : std::move(Read)) {}

void PlainSource::index() {
  Lines.emplace(text());
  Markers.push_back({0, 1, name().str()});
  for (size_t I = 0; I < Lines->size(); ++I) {
    StringRef Rest = (*Lines)[I];
    Marker M{I + 1};
    if (!Rest.consume_front("# ") || Rest.consumeInteger(10, M.Number) ||
        !Rest.consume_front(" \"") || !Rest.contains('"'))
      continue;
    for (Rest = Rest.rsplit('"').first; !Rest.empty(); Rest = Rest.substr(1)) {
      if (Rest.size() > 1)
        Rest.consume_front("\\");
      M.File += Rest.front();
    }
    Markers.push_back(std::move(M));
  }
}

SourceLine PlainSource::line(size_t Offset) {
  if (!Lines)
    index();
  const size_t Line = Lines->lineAt(Offset);
  const Marker &M = *std::prev(partition_point(
      Markers, [&](const Marker &Each) { return Each.NextLine <= Line; }));
  return {M.File, unsigned(M.Number + Line - M.NextLine),
          unsigned(text().data() + Offset - (*Lines)[Line].data() + 1)};
}

SourcePos PlainSource::position(size_t Offset) {
  const SourceLine Place = line(Offset);
  return {Place.File.str(), Place.Line, Place.Column,
          SourcePos::shown((*Lines)[Lines->lineAt(Offset)])};
}
