//===- Program.h - An image, indexed for running --------------------------===//
//
// Answers what the simulator asks of an image: what lies at an address, and
// where a name is. Nothing here changes during a run.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_RUN_PROGRAM_H
#define TESSERA_RUN_PROGRAM_H

#include "tessera/ABI/Image.h"
#include "tessera/Object/ObjectFile.h"

namespace tessera {

class Program {
public:
  /// \p Image must outlive the result. A failure is a FileError.
  static Expected<Program> create(const ObjectFile &Image);

  const ObjectFile &image() const { return *Image; }
  const ArchInfo &arch() const { return archInfo(Image->target()); }
  AddressRange memory() const { return {arch().MemoryBase, arch().MemoryEnd}; }
  AddressRange region0() const {
    return {arch().MemoryBase, arch().Region1Base};
  }
  /// Both ranges are empty for an image from another linker.
  const StackAreas &stacks() const { return Stacks; }
  bool inStacks(uint32_t Address) const {
    return Stacks.Supervisor.contains(Address) ||
           Stacks.Workers.contains(Address);
  }

  /// Those in tile memory, by address.
  ArrayRef<const Section *> sections() const { return Sections; }
  /// The section that has a byte in the word at \p Address, or null.
  const Section *sectionAt(uint32_t Address) const;
  /// The sized symbol that covers \p Address, or null.
  const Symbol *symbolAt(uint32_t Address) const;
  /// The same, or else the nearest label before it in its section, or null.
  const Symbol *labelAt(uint32_t Address) const;
  /// `0x50008 <input+8>`, or just the number.
  std::string describe(uint32_t Address) const;

  /// The one definition of \p Name.
  Expected<const Symbol &> findSymbol(StringRef Name) const;
  /// The bytes of \p Name. One with no size runs up to the next label.
  Expected<AddressRange> findBytes(StringRef Name) const;
  /// The TAMP_* and TSLIC_* constants.
  ArrayRef<const Symbol *> matrixFlags() const { return MatrixFlags; }

private:
  Program(const ObjectFile &Image, StackAreas Stacks);

  const ObjectFile *Image;
  StackAreas Stacks;
  std::vector<const Section *> Sections;
  std::vector<const Symbol *> Labels; ///< By address.
  std::vector<const Symbol *> Sized;  ///< Those labels that have a size.
  std::vector<const Symbol *> MatrixFlags;
};

} // namespace tessera

#endif
