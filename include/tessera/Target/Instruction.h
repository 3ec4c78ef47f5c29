//===- Instruction.h - Decoded instructions -------------------------------===//
//
// The view of the MC backend that listings, stack analysis and the simulator
// share. Operands are in the order in which they are written.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TARGET_INSTRUCTION_H
#define TESSERA_TARGET_INSTRUCTION_H

#include "tessera/Target/ISA.h"
#include "llvm/MC/MCInst.h"
#include <memory>

namespace tessera {

/// A bit for each register: the $m file from bit 0, the $a file from bit 16.
struct Writes {
  uint32_t Once = 0;
  uint32_t Twice = 0; ///< Which makes the instruction illegal.
};

Writes writesOf(const llvm::MCInst &Inst);

class Instruction {
public:
  /// One of the `Tile::` enumerators, which TableGen names.
  unsigned opcode() const { return Inst.getOpcode(); }
  const Form &form() const { return formOf(opcode()); }
  /// True if bit 31 marks this word as half of a bundle.
  bool isBundled() const { return Bundled; }

  /// The number of a register, the lowest of a group, or an immediate as a
  /// source would write it. A branch target is therefore a word index.
  int64_t operand(unsigned I) const { return operandValue(Inst.getOperand(I)); }

  const llvm::MCInst &mcInst() const { return Inst; }

private:
  friend class Decoder;

  llvm::MCInst Inst;
  bool Bundled = false;
};

/// Decodes and prints the words of one target. Cheap to make, and for one
/// thread at a time.
class Decoder {
public:
  explicit Decoder(Arch Target);
  ~Decoder();

  /// No word means different things in the two contexts, so this decodes those
  /// of both: see Form::runsIn. Empty if the word is no instruction.
  std::optional<Instruction> decode(uint32_t Word) const;

  /// Prints as the vendor's disassembler does, with no indent or newline.
  void print(const Instruction &I, raw_ostream &OS) const;

  /// Prints what assembles to the same word, bit 31 aside. \p Symbolic, if not
  /// empty, stands for the operand that has a relocation. Returns false, having
  /// printed nothing, for a word that no source assembles to.
  bool printSource(const Instruction &I, StringRef Symbolic,
                   raw_ostream &OS) const;

private:
  struct Impl;
  std::unique_ptr<Impl> Parts;
};

} // namespace tessera

#endif
