//===- DebugLines.h - DWARF lines for `-g` --------------------------------===//
//
// LLVM would give each instruction a line of the preprocessed text, and takes
// quadratic time over labels in macros. So the rows are made here, from the
// line on which the user wrote the instruction, even inside a `.macro`.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_CODE_DEBUGLINES_H
#define TESSERA_LIB_TARGET_CODE_DEBUGLINES_H

#include "Source/Expansions.h"
#include "llvm/MC/MCStreamer.h"

namespace tessera {

class DebugLines {
public:
  DebugLines(llvm::MCStreamer &Out, Expansions &Frames)
      : Out(Out), Frames(Frames) {}

  /// The next word of the current section was written at \p Loc.
  void add(SMLoc Loc);
  /// Hands the rows to LLVM, unless the source has described itself with
  /// `.loc`.
  void finish(StringRef MainFile);

private:
  struct Row {
    llvm::MCSymbol *Label;
    SourceLine Line;
  };

  llvm::MCStreamer &Out;
  Expansions &Frames;
  std::vector<Row> Rows;
};

} // namespace tessera

#endif
