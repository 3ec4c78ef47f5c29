//===- StackCache.h - What the stack pass shares between tiles ------------===//
//
// A section is decoded when a tile first needs it. A proof is kept with the
// answers that symbol resolution gave while it was found, and any tile that
// gives the same answers can use it.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_LINK_STACKCACHE_H
#define TESSERA_LIB_LINK_STACKCACHE_H

#include "tessera/ABI/ELF.h"
#include "tessera/Analysis/StackProof.h"
#include "tessera/Analysis/StackRecords.h"
#include "tessera/Link/Stacks.h"
#include "tessera/Target/Instruction.h"
#include <atomic>
#include <mutex>

namespace tessera {

/// The stack records of some objects, by the function that they name.
class DeclarationTable {
public:
  struct Entry {
    std::optional<uint32_t> Total, Own;
    SmallVector<std::pair<FileId, ArrayRef<Relocation>>, 0> CalleeLists;
  };

  /// Of two sizes for one function, the larger is kept.
  void add(Place Function, const SizeRecord &R);
  void add(Place Function, FileId File, const CalleeRecord &R);
  const Entry *find(Place Function) const;

  /// Stands for every function of a section.
  static Place whole(SectionId Id) { return {Id, UINT32_MAX}; }

private:
  llvm::DenseMap<uint64_t, Entry> Entries;
};

/// The records of one tile that name a function of another object.
struct ForeignDeclarations {
  DeclarationTable Table;
  /// Which records they are, and what they name. Tiles are alike if this is.
  std::vector<std::pair<const Relocation *, Place>> Signature;
};

struct SharedProof {
  Start From;
  StackProof Proof;
  SmallVector<StringRef, 2> Path; ///< The names along Proof.Deepest.

  std::vector<std::pair<SymbolRef, Definition>> Answers;
  decltype(ForeignDeclarations::Signature) Foreign;
};

using ProofRef = std::shared_ptr<const SharedProof>;

/// What holds of a code section in every tile.
class CodeFacts {
public:
  CodeFacts(const Inputs &In, SectionId Id);

  /// What the mapping symbols say of \p Offset, if there are any.
  std::optional<Mapping> mappingAt(uint32_t Offset) const;

  /// Empty unless mapping symbols or the section's flags settle it.
  std::optional<Context> Placement;
  SmallVector<uint32_t, 1> Codelets; ///< Indices of the object's symbols.
  SmallVector<uint32_t, 1> Launches; ///< The offsets of `run` and `runall`.
  bool HasOnlyWorkerCode = false;    ///< As far as its instructions show.

private:
  friend struct StackCache::Impl;

  SmallVector<std::pair<uint32_t, Mapping>, 2> Marks;
  std::once_flag Decoded;
  std::vector<Op> Ops;

  std::mutex ProofsLock;
  /// By offset. DenseMap keeps two 32-bit keys for itself, which a symbol can
  /// be.
  llvm::SmallDenseMap<uint64_t, SmallVector<ProofRef, 1>, 2> Proofs;
};

/// All of its functions are safe on any thread.
struct StackCache::Impl {
  explicit Impl(const Inputs &In);
  ~Impl();

  CodeFacts &facts(SectionId Id);
  ArrayRef<Op> code(SectionId Id);
  ProofRef prove(const Start &From, const Resolution &Symbols,
                 const ForeignDeclarations &Foreign);

  /// Reports the malformed records of the files that a tile links.
  ForeignDeclarations foreignDeclarations(const Resolution &Symbols,
                                          Diagnostics &Diags) const;

  /// The best of the symbols defined exactly there, or null.
  const Symbol *symbolAt(Place At) const;
  /// That symbol's name, or else the like of `fill+0x10`.
  StringRef nameOf(Place At);
  StringRef keep(const Twine &Text);

  const Inputs &In;
  DeclarationTable Declarations; ///< Those that name a function of their file.

private:
  void readRecords(FileId File);
  void survey(SectionId Id, CodeFacts &Facts);
  ArrayRef<Op> decode(SectionId Id, CodeFacts &Facts);
  SmallVector<StringRef, 2> pathOf(const CallChain &Chain);

  std::vector<std::pair<FileId, SizeRecord>> ForeignSizes;
  std::vector<std::pair<FileId, CalleeRecord>> ForeignCallees;
  std::vector<std::pair<FileId, std::string>> Malformed;

  std::vector<std::atomic<CodeFacts *>> Sections;

  std::mutex DecoderLock;
  const Decoder Words;

  std::mutex NamesLock;
  llvm::BumpPtrAllocator NameMemory;
  llvm::UniqueStringSaver Names{NameMemory};
};

} // namespace tessera

#endif
