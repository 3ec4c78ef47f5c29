//===- Image.h - What a linked image holds beside code and data -----------===//
//
// Every image, even one that is stripped or has no entry, has two zeroed
// sections for the stacks, which grow down:
//
//   .stack.supervisor   | stack <-|
//   .stack.workers      | stack <-| scratch | ... six times, worker 0 first
//                                 ^ $mworker_base
//
// The symbol table keeps local and mapping symbols. It also has an absolute
// symbol for each TAMP_* or TSLIC_* constant that the link gave a value, even
// when stripped, since nothing else says what such an operand means.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ABI_IMAGE_H
#define TESSERA_ABI_IMAGE_H

#include "tessera/ABI/Arch.h"

namespace tessera {

namespace image {
inline constexpr llvm::StringLiteral SupervisorStackSection =
    ".stack.supervisor";
inline constexpr llvm::StringLiteral WorkerStacksSection = ".stack.workers";
/// Not loaded. Holds StackMetadata as JSON.
inline constexpr llvm::StringLiteral StackMetadataSection = ".tessera.stacks";
/// Not loaded. Present if the image is not for hardware.
inline constexpr llvm::StringLiteral SimulationOnlySection =
    ".tessera.simulation_only";
} // namespace image

/// The addresses from Begin up to, but not including, End.
struct AddressRange {
  uint32_t Begin = 0;
  uint32_t End = 0;

  uint32_t size() const { return End - Begin; }
  bool contains(uint32_t Address) const {
    return Address >= Begin && Address < End;
  }
  bool overlaps(AddressRange Other) const {
    return std::max(Begin, Other.Begin) < std::min(End, Other.End);
  }
};

/// Where the stacks of an image are.
struct StackAreas {
  AddressRange Supervisor; ///< $sp starts at its end.
  AddressRange Workers;

  /// The distance from one worker's base to the next.
  uint32_t workerStride() const { return Workers.size() / NumWorkers; }
  uint32_t workerBase(unsigned Worker) const {
    return Workers.Begin + (Worker + 1) * workerStride() - WorkerScratchBytes;
  }
  AddressRange workerStack(unsigned Worker) const {
    return {Workers.Begin + Worker * workerStride(), workerBase(Worker)};
  }
  AddressRange workerScratch(unsigned Worker) const {
    return {workerBase(Worker), workerBase(Worker) + WorkerScratchBytes};
  }
};

/// The symbols that the linker defines if live code refers to them and no input
/// does. Their values are known only once the stacks are placed.
enum class LinkerSymbol : uint8_t {
  SupervisorBase,   ///< The top of the supervisor's stack.
  SupervisorGrowth, ///< Its size plus one.
  WorkerBase,       ///< Worker 0's $mworker_base.
  WorkerStride,
  WorkerGrowth, ///< The size of a worker's stack plus one.
};

inline constexpr llvm::StringLiteral LinkerSymbolNames[] = {
    "__supervisor_base", "__supervisor_stack_max_growth_plus_one",
    "__worker_base", "__worker_stride", "__worker_stack_max_growth_plus_one"};

/// Where compiled code goes when its stack check fails. The default one traps.
inline constexpr llvm::StringLiteral StackOverflowSymbol = "_stackoverflow";

/// The symbol of a codelet whose C++ class is \p ClassName. For example,
/// `popops::Fill<unsigned int>` is `__runCodelet_popops__Fill___unsigned_int`.
std::string codeletSymbol(StringRef ClassName);

} // namespace tessera

#endif
