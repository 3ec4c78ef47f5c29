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
};

/// A run's `--load`, `--save` and `--dump` options. All are checked against the
/// image before the run, so that a long one is not wasted.
class DataTransfers {
public:
  DataTransfers(const Program &P, TileMemory &Memory) : P(P), Memory(Memory) {}

  /// `SYMBOL=FILE`. Fills the symbol at once.
  Error load(StringRef Request, Diagnostics &Diags);
  /// `SYMBOL:TYPE:COUNT`, or `SYMBOL:TYPE` for all of it.
  Error planDump(StringRef Request);
  /// `SYMBOL=FILE` or `SYMBOL:TYPE=FILE`. Without a type, a `.npy` file takes
  /// that of an earlier load or dump of the symbol, or else is of bytes.
  Error planSave(StringRef Request);

  ArrayRef<std::string> inputFiles() const { return InputFiles; }
  std::vector<std::string> outputFiles() const;
  /// The memory that is dumped or saved.
  std::vector<AddressRange> outputs() const;

  void dump(raw_ostream &OS) const;
  void save(Diagnostics &Diags) const;

private:
  struct View {
    std::string Name; ///< Of a dump's symbol, or of a file.
    AddressRange Range;
    ElementType Type;
    SmallVector<uint64_t, 2>
        Shape; ///< Empty for all of Range in one dimension.
  };

  Expected<View> viewAs(StringRef Symbol, ElementType Type,
                        std::optional<uint64_t> Count) const;

  const Program &P;
  TileMemory &Memory;
  std::vector<std::string> InputFiles;
  std::vector<View> LoadedArrays, Dumps, Saves;
};

} // namespace tessera

#endif
