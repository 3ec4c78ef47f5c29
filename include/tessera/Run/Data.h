//===- Data.h - Moving data between symbols and files ---------------------===//

#ifndef TESSERA_RUN_DATA_H
#define TESSERA_RUN_DATA_H

#include "tessera/Run/TileMemory.h"
#include "tessera/Support/Diagnostics.h"

namespace tessera {

/// The type of an array's elements, as NumPy codes it.
struct ElementType {
  char Kind = 'u'; ///< Or `i`, `f`, or `b` for bool.
  unsigned Bytes = 1;

  /// One of u8, u16, u32, i8, i16, i32, f16 and f32.
  static Expected<ElementType> parse(StringRef Name);
  std::string name() const;

  bool operator==(const ElementType &) const = default;
};

/// A run's `--load`, `--save` and `--dump` options. Each begins with
/// `SYMBOL[:TYPE[:COUNT]]`, and without a count means all of the symbol. All
/// are checked against the image before the run, so that none is wasted.
class DataTransfers {
public:
  DataTransfers(const Program &P, TileMemory &Memory) : P(P), Memory(Memory) {}

  /// `...=FILE`. Fills the symbol at once.
  Error load(StringRef Request);
  Error planDump(StringRef Request);
  /// `...=FILE`. Without a type, a `.npy` file takes that of an earlier load or
  /// dump of the symbol, or else is of bytes.
  Error planSave(StringRef Request);

  std::vector<std::string> inputFiles() const;
  std::vector<std::string> outputFiles() const;
  /// The memory that is loaded.
  std::vector<AddressRange> inputs() const;
  /// The memory that is dumped or saved.
  std::vector<AddressRange> outputs() const;

  void dump(raw_ostream &OS) const;
  void save(Diagnostics &Diags) const;

private:
  struct Transfer {
    std::string Symbol, File;
    std::optional<ElementType> Type;
    std::optional<uint64_t> Count;
    AddressRange Range;
    SmallVector<uint64_t, 2> Shape; ///< Of a `.npy` file.
  };

  static Expected<Transfer> parse(StringRef Option, StringRef Request);
  /// Sets the range of \p T, if its type and count fit its symbol.
  Error locate(Transfer &T) const;
  Error fill(Transfer &T, StringRef Bytes);

  const Program &P;
  TileMemory &Memory;
  std::vector<Transfer> Loads, Dumps, Saves;
};

} // namespace tessera

#endif
