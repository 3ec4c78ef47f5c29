//===- Expansions.h - Where each of LLVM's buffers came from --------------===//
//
// LLVM's parser expands a `.macro` or a `.rept` into a new buffer, and keeps no
// link from there to the body. This does, so that a place in any buffer leads
// back to the user's file, line and column, and to each call on the way.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_SOURCE_EXPANSIONS_H
#define TESSERA_LIB_TARGET_SOURCE_EXPANSIONS_H

#include "Source/Scanner.h"
#include "tessera/Support/SourceMap.h"
#include "llvm/Support/SourceMgr.h"
#include <deque>
#include <map>

namespace tessera {

/// What a statement is about to open.
struct Expansion {
  SMLoc Caller;
  StringRef Name; ///< Of the macro or the directive.
  /// What is expanded. Empty for a built-in macro, whose text is not shown.
  StringRef Body;
  SourceMap *File = nullptr; ///< Set instead for a file.
};

class Expansions {
public:
  struct Frame : Expansion {
    StringRef Text;
    const Frame *Parent;
    unsigned Depth;

    bool contains(const char *P) const {
      return P >= Text.begin() && P <= Text.end();
    }
  };

  /// A place in a file.
  struct Place {
    SourceMap *File;
    size_t Offset;
  };

  Expansions(const llvm::SourceMgr &Buffers, SourceMap &Main);

  /// Says what the next new buffer will be.
  void expect(const Expansion &E) { Expected = E; }

  /// Follows the parser to \p P, where it now reads.
  const Frame &follow(const char *P) {
    if (Frames.size() != Buffers.getNumBuffers() || !Current->contains(P))
      move(P);
    return *Current;
  }
  const Frame &current() const { return *Current; }
  /// The bytes in all buffers but the first.
  uint64_t bytes() const { return Bytes; }

  const Frame &frameOf(SMLoc Loc);
  /// Where \p Loc was written. What came from an argument maps to the
  /// parameter.
  Place origin(SMLoc Loc);

private:
  void catchUp();
  void move(const char *P);
  const LineIndex &linesOf(StringRef Text);
  const char *inBody(const Frame &F, const char *P);

  const llvm::SourceMgr &Buffers;
  std::deque<Frame> Frames;
  const Frame *Current;
  Expansion Expected;
  uint64_t Bytes = 0;

  // Filled only when a place is asked for.
  std::map<const char *, const Frame *> ByStart;
  std::map<std::pair<const char *, size_t>, LineIndex> Lines;
};

} // namespace tessera

#endif
