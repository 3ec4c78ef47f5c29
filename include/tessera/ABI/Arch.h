//===- Arch.h - The three targets and their tile memory -------------------===//
//
// A tile has one flat memory in two regions. Code runs only from region 0;
// region 1 is interleaved, which 128-bit loads need.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_ABI_ARCH_H
#define TESSERA_ABI_ARCH_H

#include "tessera/Support/LLVM.h"
#include <optional>

namespace tessera {

enum class Arch : uint8_t { IPU1, IPU2, IPU21 };

/// One supervisor launches the workers, which alone have the aux lane.
enum class Context : uint8_t { Worker, Supervisor };

inline constexpr unsigned NumWorkers = 6;
/// The bytes that a worker owns at and above $mworker_base.
inline constexpr uint32_t WorkerScratchBytes = 48;
/// Two accesses in one cycle must go to different elements of this size.
inline constexpr uint32_t ElementBytes = 16 << 10;

struct ArchInfo {
  Arch Id;
  llvm::StringLiteral Name;
  uint32_t ELFFlags;
  unsigned Version; ///< The value of __IPU_ARCH_VERSION__.
  unsigned RepeatCountBits;
  uint32_t MemoryBase; ///< Where region 0 begins.
  uint32_t Region1Base;
  uint32_t MemoryEnd;
  uint32_t UsableBase; ///< Loaders keep what lies outside the usable range.
  uint32_t UsableEnd;
};

// clang-format off
inline constexpr ArchInfo Archs[] = {
    {Arch::IPU1,  "ipu1",  0x01,  1, 12, 0x40000, 0x60000, 0x80000, 0x44000, 0x80000},
    {Arch::IPU2,  "ipu2",  0x02,  2, 16, 0x4c000, 0x80000, 0xe8000, 0x4c010, 0xe7bb0},
    {Arch::IPU21, "ipu21", 0x21, 21, 16, 0x4c000, 0x80000, 0xe8000, 0x4c010, 0xe7bb0},
};
// clang-format on

inline constexpr Arch DefaultArch = Arch::IPU2;

constexpr const ArchInfo &archInfo(Arch A) { return Archs[unsigned(A)]; }

/// The error lists the names that exist.
Expected<Arch> parseArch(StringRef Name);
std::optional<Arch> archFromELFFlags(uint32_t Flags);

constexpr StringRef contextName(Context C) {
  return C == Context::Worker ? "worker" : "supervisor";
}

} // namespace tessera

#endif
