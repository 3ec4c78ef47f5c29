//===- Includes.h - The files of `.include` and `.incbin` -----------------===//
//
// These are found and read here, with the bounds and the clean-up of any other
// input. LLVM then opens an included file from memory.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_INCLUDES_H
#define TESSERA_LIB_TARGET_PARSER_INCLUDES_H

#include "Source/Reporter.h"
#include "llvm/ADT/StringMap.h"

namespace tessera {

class Includes {
public:
  Includes(ArrayRef<std::string> Folders, llvm::SourceMgr &Buffers,
           Expansions &Frames, Reporter &Report)
      : Folders(Folders), Buffers(Buffers), Frames(Frames), Report(Report) {}

  /// \p Name lies in the source. Null, having reported why, on an error.
  std::unique_ptr<llvm::MemoryBuffer> readBinary(StringRef Name);
  /// Makes \p Name what LLVM opens next. False on an error.
  bool prepareInclude(StringRef Name, SMLoc Directive);

  std::vector<std::string> takeDependencies() { return std::move(Paths); }

private:
  bool count(StringRef Name);
  std::unique_ptr<llvm::MemoryBuffer>
  read(StringRef Name,
       Expected<std::unique_ptr<llvm::MemoryBuffer>> (*Read)(StringRef));

  ArrayRef<std::string> Folders;
  llvm::SourceMgr &Buffers;
  Expansions &Frames;
  Reporter &Report;
  llvm::StringMap<std::unique_ptr<PlainSource>> Sources;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Copies;
  std::vector<std::string> Paths;
  uint64_t Count = 0;
};

} // namespace tessera

#endif
