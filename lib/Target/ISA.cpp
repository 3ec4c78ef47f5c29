//===- ISA.cpp - The instruction set as data ------------------------------===//

#include "tessera/Target/ISA.h"
#include "OperandKinds.h"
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
