//===- Program.h - What stack analysis asks of the linker -----------------===//
//
// Analysis runs before layout, so an address is a section and an offset. All
// that it learns of a tile comes through this interface, which lets the linker
// tell whether a result for one tile holds for another.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ANALYSIS_PROGRAM_H
#define TESSERA_ANALYSIS_PROGRAM_H

#include "tessera/Analysis/Code.h"

namespace tessera {

/// Of the base of every stack.
inline constexpr uint32_t StackAlignment = 8;

struct Place {
  uint32_t Section = 0;
  uint32_t Offset = 0;

  uint64_t key() const { return uint64_t(Section) << 32 | Offset; }
  auto operator<=>(const Place &) const = default;
};

/// The bytes of a section from Begin up to End.
struct Extent {
  uint32_t Section = 0;
  uint32_t Begin = 0, End = 0;

  bool overlaps(const Extent &Other) const {
    return Section == Other.Section && Begin < Other.End && Other.Begin < End;
  }
  auto operator<=>(const Extent &) const = default;
};

/// What a relocation refers to, its addend included.
struct Referent {
  enum Kind : uint8_t {
    InSection, ///< Value bytes into Section; it may lie outside.
    Number,
    StackBase, ///< Value bytes above the base of the supervisor's stack.
    Unplaced,  ///< Not known until after layout.
  };

  Kind Is = Unplaced;
  uint32_t Section = 0;
  int64_t Value = 0;
};

/// All that the stack records say of one function.
struct Declaration {
  Place Function;
  std::optional<uint32_t> Total; ///< Bytes, callees included.
  std::optional<uint32_t> Own;   ///< Bytes in its own frame.
  bool ListsCallees = false;
  /// It names a section, and so covers every function there that has no other.
  bool CoversSection = false;
};

struct StackProof;

class Program {
public:
  virtual ~Program() = default;

  virtual const Section &header(uint32_t Section) = 0;
  /// An Op for each word. Empty unless the section holds code.
  virtual ArrayRef<Op> code(uint32_t Section) = 0;
  virtual Referent resolve(uint32_t Section, const Relocation &R) = 0;
  /// True if any symbol is defined there, a mapping symbol included.
  virtual bool isLabelled(Place At) = 0;

  /// The data object that \p At lies in. If its size is not known, it runs to
  /// the end of its section.
  virtual Extent objectAround(Place At) = 0;

  /// True if some record names \p Function itself, rather than its section.
  virtual bool isDeclared(Place Function) = 0;
  virtual std::optional<Declaration> declarationOf(Place Function) = 0;
  /// What \p Function says that it may call or launch through a pointer.
  virtual SmallVector<Referent> listedCallees(Place Function) = 0;

  /// The proof of \p Function as a Start::Callee, or null. It is offered only
  /// for an entry, whose own proof finds its workers and checks its code.
  virtual const StackProof *proofOfCallee(Place Function) = 0;
};

} // namespace tessera

#endif
