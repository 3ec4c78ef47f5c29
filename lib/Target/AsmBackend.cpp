//===- AsmBackend.cpp - Fixups to relocations -----------------------------===//
//
// TileStreamer has settled the source's own fixups by now, and left only those
// that need a relocation. The others here come from DWARF that LLVM generates.
//
//===----------------------------------------------------------------------===//

#include "Encoding.h"
#include "tessera/ABI/ELF.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCELFObjectWriter.h"
#include "llvm/MC/MCValue.h"
#include "llvm/Support/EndianStream.h"

using namespace llvm;
using namespace tessera;

static Reloc relocOf(const MCFixup &Fixup) {
  const MCFixupKind Kind = Fixup.getKind();
  return Kind >= FirstTargetFixupKind ? Reloc(Kind - FirstTargetFixupKind)
                                      : dataReloc(1 << (Kind - FK_Data_1));
}

namespace {

struct TileObjectWriter final : MCELFObjectTargetWriter {
  TileObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit_=*/false, ELFOSABI, ELFMachine,
                                /*HasRelocationAddend_=*/true) {}

  unsigned getRelocType(const MCFixup &Fixup, const MCValue &,
                        bool IsPCRel) const override {
    if (IsPCRel)
      reportError(Fixup.getLoc(), "the tile has no PC-relative relocation");
    return unsigned(relocOf(Fixup));
  }
};

class TileAsmBackend final : public MCAsmBackend {
public:
  explicit TileAsmBackend(Arch Target)
      : MCAsmBackend(endianness::little), Target(Target) {}

  std::unique_ptr<MCObjectTargetWriter>
  createObjectTargetWriter() const override {
    return std::make_unique<TileObjectWriter>();
  }

  void applyFixup(const MCFragment &F, const MCFixup &Fixup,
                  const MCValue &Value, uint8_t *Place, uint64_t Resolved,
                  bool IsResolved) override {
    if (!IsResolved || Fixup.getKind() >= FirstTargetFixupKind)
      return maybeAddReloc(F, Fixup, Value, Resolved, /*IsResolved=*/false);
    if (Error E =
            applyReloc(relocInfo(relocOf(Fixup)), Target, Place, Resolved))
      getContext().reportError(Fixup.getLoc(), toString(std::move(E)));
  }

  /// Zeros up to a word boundary, then lone `nop`s in either context.
  bool writeNopData(raw_ostream &OS, uint64_t Count,
                    const MCSubtargetInfo *) const override {
    OS.write_zeros(Count % 4);
    for (uint64_t I = 0; I < Count / 4; ++I)
      support::endian::write(OS, PaddingWord, Endian);
    return true;
  }

private:
  Arch Target;
};

} // namespace

std::unique_ptr<MCAsmBackend> tessera::createTileAsmBackend(Arch Target) {
  return std::make_unique<TileAsmBackend>(Target);
}
