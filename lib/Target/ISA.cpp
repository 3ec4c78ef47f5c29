//===- ISA.cpp - The instruction set as data ------------------------------===//

#include "tessera/Target/ISA.h"
#include "OperandKinds.h"
#include "Parser/Registers.h"
#include "tessera/Target/Instruction.h"
#include <array>

using namespace tessera;
using namespace llvm::Tile;

template <OperandId... Ids>
static constexpr std::array<OperandId, sizeof...(Ids)> Kinds = {Ids...};

#define GET_CSRs_IMPL
#define GET_Forms_IMPL
#include "tessera/Target/TileGenTables.inc"

static_assert(std::ranges::all_of(Forms,
                                  [](const Form &F) {
                                    return F.Opcode ==
                                           FirstOpcode + (&F - Forms);
                                  }) &&
              std::size(Forms) == EndOpcode - FirstOpcode);

static_assert(std::ranges::all_of(OperandKinds, [](const OperandKind &K) {
  return K.Id == &K - OperandKinds;
}));

const Form &tessera::formOf(unsigned Opcode) {
  return Forms[Opcode - FirstOpcode];
}

const OperandKind &tessera::operandKind(OperandId Id) {
  return OperandKinds[Id];
}

const OperandKind &Form::kind(unsigned I) const {
  return OperandKinds[Operands[I]];
}

ArrayRef<CSR> tessera::allCSRs() { return CSRs; }

const CSR *tessera::findCSR(StringRef Name) {
  const CSR *Found = llvm::partition_point(
      CSRs, [&](const CSR &C) { return StringRef(C.Name) < Name; });
  return Found != std::end(CSRs) && Found->Name == Name ? Found : nullptr;
}

Writes tessera::writesOf(const llvm::MCInst &Inst) {
  // A write to any other register is discarded, and shipped code relies on it.
  constexpr uint32_t Writable = 0x00ff'0fff;
  const Form &F = formOf(Inst.getOpcode());
  Writes W;
  for (unsigned I = 0; I < F.Operands.size(); ++I) {
    const OperandKind &Kind = F.kind(I);
    if (I >= F.NumResults && !Kind.Updated)
      continue;
    const uint32_t Mask =
        RegisterGroup{Kind.File, uint8_t(operandValue(Inst.getOperand(I))),
                      Kind.Count}
            .mask();
    W.Twice |= W.Once & Mask & Writable;
    W.Once |= Mask;
  }
  return W;
}
