//===- Passes.h - The passes that follow the stack pass -------------------===//

#ifndef TESSERA_LIB_LINK_PASSES_H
#define TESSERA_LIB_LINK_PASSES_H

#include "tessera/Link/Linker.h"
#include "llvm/Object/ELFTypes.h"

namespace tessera {

/// The name of the image's section that \p S belongs in, unless it is placed by
/// its own name.
StringRef outputNameOf(const Section &S);

/// Makes a block for each live section and for the stacks, not yet placed.
std::vector<Block> makeBlocks(const LinkedTile &Tile);

/// Gives equal strings and constants one leader, and with `--icf=all` equal
/// code.
void foldBlocks(const LinkedTile &Tile, MutableArrayRef<Block> Blocks);

Layout placeBlocks(const LinkedTile &Tile, std::vector<Block> Blocks,
                   Diagnostics &Diags);

/// Once the blocks have addresses, these fill in the rest of a layout.
void makeOutputs(ArrayRef<AddressRange> Reserved, Layout &Out);
void findOverflows(Layout &Out);

/// `section '.text.fill' of fill.o`, or which stack it is.
std::string describeBlock(const Inputs &In, const Block &B);

void reportOverflows(const LinkedTile &Tile, Diagnostics &Diags);

std::optional<std::string> writeImage(const LinkedTile &Tile,
                                      Diagnostics &Diags);

/// The contents of an image's .symtab and .strtab.
struct SymbolTable {
  std::vector<llvm::object::ELF32LE::Sym> Symbols;
  uint32_t NumLocals = 0;
  std::string Names;
};
SymbolTable makeSymbolTable(const LinkedTile &Tile);

} // namespace tessera

#endif
