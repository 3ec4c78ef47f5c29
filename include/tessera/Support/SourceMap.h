//===- SourceMap.h - Text to assemble, and the way back to its files ------===//

#ifndef TESSERA_SUPPORT_SOURCEMAP_H
#define TESSERA_SUPPORT_SOURCEMAP_H

#include "tessera/Support/Diagnostics.h"
#include "llvm/Support/MemoryBuffer.h"

namespace tessera {

/// A SourcePos that is cheap enough to find for every instruction.
struct SourceLine {
  StringRef File;
  unsigned Line, Column;
};

class SourceMap {
public:
  virtual ~SourceMap() = default;

  virtual StringRef name() const = 0;
  /// A NUL follows it.
  virtual StringRef text() const = 0;

  /// Where the user wrote what stands at \p Offset in the text.
  virtual SourceLine line(size_t Offset) = 0;
  virtual SourcePos position(size_t Offset) = 0;
  /// Adds a note for each step by which it came to stand there.
  virtual void explain(size_t Offset, Diagnostics &Diags) {}
};

/// Finds lines by offset, and offsets by line. Lines count from 0.
class LineIndex {
public:
  explicit LineIndex(StringRef Text);

  size_t size() const { return Starts.size(); }
  size_t lineAt(size_t Offset) const;
  StringRef operator[](size_t Line) const;

private:
  StringRef Text;
  std::vector<uint32_t> Starts;
};

/// A file that is not preprocessed. Line markers such as `# 12 "file"` count.
class PlainSource final : public SourceMap {
public:
  explicit PlainSource(std::unique_ptr<llvm::MemoryBuffer> File);

  StringRef name() const override { return File->getBufferIdentifier(); }
  StringRef text() const override { return File->getBuffer(); }
  SourceLine line(size_t Offset) override;
  SourcePos position(size_t Offset) override;

private:
  struct Marker {
    size_t NextLine; ///< In the text.
    unsigned Number; ///< What that line is to be called.
    std::string File;
  };

  void index();

  std::unique_ptr<llvm::MemoryBuffer> File;
  std::optional<LineIndex> Lines;
  std::vector<Marker> Markers;
};

} // namespace tessera

#endif
