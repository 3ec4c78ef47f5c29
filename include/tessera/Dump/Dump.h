//===- Dump.h - Listings of objects and images ----------------------------===//
//
// The layouts are llvm-objdump's, so that scripts and FileCheck tests written
// for it carry over.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_DUMP_DUMP_H
#define TESSERA_DUMP_DUMP_H

#include "tessera/Object/ObjectFile.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/StringSet.h"
#include <atomic>

namespace tessera {

/// The sections or symbols that a listing is limited to. Threads may share one.
class NameFilter {
public:
  void add(StringRef Name) { Matched.try_emplace(Name, false); }

  /// An empty filter admits every name.
  bool empty() const { return Matched.empty(); }
  bool admits(StringRef Name);
  /// The names that no listing has asked about, sorted.
  std::vector<StringRef> unmatched() const;

private:
  llvm::StringMap<std::atomic<bool>> Matched;
};

struct DisassemblyOptions {
  bool Everything = false; ///< Decodes data too.
  bool Relocations = false;
  bool LineNumbers = false;
  bool Source = false;
  bool Addresses = true;
  bool Bytes = true;
};

void printFileHeader(const ObjectFile &Object, raw_ostream &OS);
void printSectionHeaders(const ObjectFile &Object, NameFilter &Sections,
                         raw_ostream &OS);
void printSymbols(const ObjectFile &Object, raw_ostream &OS);
void printRelocations(const ObjectFile &Object, NameFilter &Sections,
                      raw_ostream &OS);
void printContents(const ObjectFile &Object, NameFilter &Sections,
                   raw_ostream &OS);

/// Prints the stack metadata of an image, or the declarations of an object.
Error printStacks(const ObjectFile &Object, raw_ostream &OS);

/// Warns of each source file that it was to show but cannot read.
void disassemble(const ObjectFile &Object, const DisassemblyOptions &Options,
                 NameFilter &Sections, NameFilter &Symbols, raw_ostream &OS,
                 Diagnostics &Diags);

/// Prints source that assembles to the sections, symbols and relocations of
/// \p Object. Fails, having printed nothing, if no source can.
Error emitAssembly(const ObjectFile &Object, raw_ostream &OS);

} // namespace tessera

#endif
