//===- ELF.h - What marks an ELF file, section or symbol as a tile's ------===//

#ifndef TESSERA_ABI_ELF_H
#define TESSERA_ABI_ELF_H

#include "tessera/ABI/Arch.h"

namespace tessera {

inline constexpr uint16_t ELFMachine = 248; ///< EM_GRAPHCORE_IPU
inline constexpr uint8_t ELFOSABI = 255;    ///< ELFOSABI_STANDALONE

/// The `sh_flags` bit of worker code. A clear bit does not mean supervisor.
inline constexpr uint32_t WorkerSectionFlag = 0x40000000;

/// The lone `nop` that pads code.
inline constexpr uint32_t PaddingWord = 0x19e00000;

/// A codelet's entry is this, followed by its rewritten C++ class name.
inline constexpr llvm::StringLiteral CodeletPrefix = "__runCodelet_";

/// What the bytes after a mapping symbol are. As on ARM, these local, untyped
/// symbols mark each change within a code section. The vendor's tools neither
/// write nor need them.
enum class Mapping : uint8_t { Worker, Supervisor, Data };

inline constexpr llvm::StringLiteral MappingSymbols[] = {"$w", "$s", "$d"};

inline std::optional<Mapping> parseMappingSymbol(StringRef Name) {
  for (unsigned I = 0; I < std::size(MappingSymbols); ++I)
    if (Name == MappingSymbols[I])
      return Mapping(I);
  return std::nullopt;
}

/// The flags operand of `*amp` and `*slic` is written with constants whose
/// values are not public. They stay symbols until the link.
inline bool isMatrixFlagsName(StringRef Name) {
  return Name.starts_with("TAMP_") || Name.starts_with("TSLIC_");
}

/// A stack record is a relocated 4-byte address and a ULEB128 value. Records
/// fill the section of this name and those that add `.<anything>` to it.
namespace stack_record {
inline constexpr llvm::StringLiteral Section = ".stack_sizes";
/// Set if the size includes callees; clear for the function's own frame.
inline constexpr uint32_t Total = 0x80000000;
inline constexpr uint32_t SizeMask = 0x3fffffff;
/// `<this>.<caller>` holds a word for the caller and one for each function
/// that it may call through a pointer.
inline constexpr llvm::StringLiteral CalleesSection = ".func_ptrs_def";
} // namespace stack_record

} // namespace tessera

#endif
