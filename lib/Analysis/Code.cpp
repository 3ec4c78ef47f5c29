//===- Code.cpp - Machine code, reduced to what stack analysis reads ------===//

#include "tessera/Analysis/Code.h"
#include "tessera/Target/Instruction.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace tessera;

/// Returns how an Op names operand \p N, and stores it if it is an immediate.
static uint8_t source(const tessera::Instruction &I, unsigned N, Op &Out) {
  const OperandKind &Kind = I.form().kind(N);
  if (Kind.isRegister())
    return Kind.File == RegFile::M ? I.operand(N) : reg::Unspecified;
  Out.Immediate = I.operand(N) * (Kind.isBranchTarget() ? 4 : 1);
  return reg::Immediate;
}

static std::optional<Arithmetic> arithmeticOf(unsigned Opcode) {
  using namespace Tile;
  // clang-format off
  switch (Opcode) {
  case ADD_rr: case ADD_si: case ADD_zi:       return Arithmetic::Add;
  case SUB_rr: case SUB_si: case SUB_zi:       return Arithmetic::Sub;
  case MUL_rr: case MUL_si:                    return Arithmetic::Mul;
  case AND_rr: case AND_zi:                    return Arithmetic::And;
  case ANDC_rr: case ANDC_zi:                  return Arithmetic::AndNot;
  case OR_rr: case OR_zi: case OR_hi:          return Arithmetic::Or;
  case SHL_rr: case SHL_zi:                    return Arithmetic::Shl;
  case SHR_rr: case SHR_zi:                    return Arithmetic::Shr;
  case MIN_rr: case MIN_si: case MIN_zi:       return Arithmetic::Min;
  case MAX_rr: case MAX_si: case MAX_zi:       return Arithmetic::Max;
  case CMPEQ_rr: case CMPEQ_si: case CMPEQ_zi: return Arithmetic::Equal;
  case CMPNE:                                  return Arithmetic::NotEqual;
  case CMPSLT_rr: case CMPSLT_si:              return Arithmetic::Less;
  case CMPULT_rr: case CMPULT_zi:              return Arithmetic::Below;
  default:                                     return std::nullopt;
  }
  // clang-format on
}

/// Lowers an access to one address. Returns false for any other form.
static bool lowerAccess(const tessera::Instruction &I, Op &Out) {
  const Form &F = I.form();
  const StringRef Name = F.Mnemonic;
  if (I.opcode() == Tile::STM32 || I.opcode() == Tile::STM32STEP) {
    Out.B = source(I, 1, Out);
    Out.C = source(I, 2, Out);
    Out.Steps = F.kind(1).Updated;
  } else if (F.Operands.size() == 4 && (F.Operands[2] == OperandId::MDelta ||
                                        F.Operands[2] == OperandId::MStep)) {
    Out.A = source(I, 1, Out);
    Out.B = source(I, 2, Out);
    Out.C = source(I, 3, Out);
    Out.Steps = F.kind(2).Updated;
  } else {
    return false;
  }
  Out.Kind = F.Loads ? OpKind::Load : OpKind::Store;
  Out.Data = source(I, 0, Out);
  // A narrow load is `ldz`, `lds` or `ldb`, then its width.
  Out.Bytes = Name[3] == '8' ? 1 : Name[3] == '1' ? 2 : 4 * F.kind(0).Count;
  Out.SignExtends = Name[2] == 's';
  return true;
}

static void lowerBranch(const tessera::Instruction &I, Condition Test,
                        Op &Out) {
  Out.Kind = OpKind::Branch;
  Out.Test = Test;
  Out.A = source(I, 0, Out);
  Out.B = source(I, 1, Out);
  Out.Steps = I.form().kind(0).Updated;
}

/// In the supervisor, indices 2 and 3 are other registers; but analysis takes
/// $m12 and $m13 to be unknown there, which comes to the same.
static void lowerGet(const tessera::Instruction &I, Op &Out) {
  enum { PC = 0, VertexBase = 2, WorkerBase = 3 };
  Out.Data = source(I, 0, Out);
  Out.Kind = I.operand(1) == PC ? OpKind::GetPC : OpKind::Compute;
  Out.A = I.operand(1) == VertexBase   ? reg::VertexBase
          : I.operand(1) == WorkerBase ? reg::WorkerBase
                                       : reg::Unspecified;
}

/// Lowers a form that has a kind to itself. Returns false for any other.
static bool lowerSpecial(const tessera::Instruction &I, Arch Target, Op &Out) {
  auto Operand = [&](unsigned N) { return source(I, N, Out); };
  switch (I.opcode()) {
  case Tile::SETZI_m:
  case Tile::CALL:
    Out.Kind = I.opcode() == Tile::CALL ? OpKind::Call : OpKind::Compute;
    Out.Data = Operand(0);
    Out.B = Operand(1);
    return true;
  case Tile::MOVZ:
    Out.Kind = OpKind::Select;
    Out.Data = Operand(0);
    Out.A = Operand(1);
    Out.B = Operand(2);
    return true;
  case Tile::GET:
    lowerGet(I, Out);
    return true;
  case Tile::PUT:
    Out.Kind = OpKind::Put;
    Out.A = Operand(1);
    return true;
  case Tile::BR:
  case Tile::BRI:
    Out.Kind = OpKind::Jump;
    Out.B = Operand(0);
    return true;
  case Tile::BRZ:
    lowerBranch(I, Condition::Zero, Out);
    return true;
  case Tile::BRNZ:
  case Tile::BRNZDEC:
    lowerBranch(I, Condition::NotZero, Out);
    return true;
  case Tile::BRNEG:
    lowerBranch(I, Condition::Negative, Out);
    return true;
  case Tile::BRPOS:
    lowerBranch(I, Condition::NotNegative, Out);
    return true;
  case Tile::RPT_r:
  case Tile::RPT_i:
    Out.Kind = OpKind::Repeat;
    Out.A = Operand(0);
    Out.Bytes = I.operand(1);
    return true;
  case Tile::RUN:
  case Tile::RUNALL:
    Out.Kind = OpKind::Launch;
    Out.A = Operand(0);
    Out.B = Operand(1);
    Out.C = reg::Immediate;
    if (I.opcode() == Tile::RUN)
      Out.Immediate = archInfo(Target).MemoryBase + 4 * I.operand(2);
    else
      Out.Steps = I.operand(2) != 0;
    return true;
  case Tile::TRAP:
    Out.Kind = OpKind::Trap;
    return true;
  case Tile::EXITZ:
  case Tile::EXITNZ:
  case Tile::EXITNEG:
  case Tile::EXITPOS:
    Out.Kind = OpKind::Exit;
    return true;
  default:
    return false;
  }
}

static Op lower(const tessera::Instruction &I, Arch Target) {
  const Form &F = I.form();
  Op Out;
  Out.Kind = OpKind::Nop;
  Out.Opcode = I.opcode();
  Out.Length = F.HasPayload ? 8 : 4;
  Out.Bundled = I.isBundled();
  Out.InWorker = F.InWorker;
  Out.InSupervisor = F.InSupervisor;
  if (F.Aux)
    return Out;

  for (unsigned N = 0; N < F.Operands.size(); ++N) {
    const OperandKind &Kind = F.kind(N);
    if (Kind.File != RegFile::M)
      continue;
    const unsigned Mask = maskTrailingOnes<unsigned>(Kind.Count)
                          << I.operand(N);
    Out.Reads |= F.reads(N) ? Mask : 0;
    Out.Writes |= F.writes(N) ? Mask : 0;
  }

  if (const std::optional<Arithmetic> Does = arithmeticOf(I.opcode())) {
    Out.Kind = OpKind::Compute;
    Out.Does = *Does;
    Out.Data = source(I, 0, Out);
    Out.A = source(I, 1, Out);
    Out.B = source(I, 2, Out);
  } else if (F.Loads || F.Stores) {
    if (!lowerAccess(I, Out))
      Out.Kind = OpKind::Gather;
  } else if (!lowerSpecial(I, Target, Out) && Out.Writes) {
    Out.Kind = OpKind::Mix;
  }
  return Out;
}

/// Applies \p R, which patches some bytes of the word of \p Out.
static void relocate(const Relocation &R, Op &Out) {
  if (Out.Kind == OpKind::Invalid)
    return;
  const Form &F = formOf(Out.Opcode);
  const bool FitsOperand = R.Offset % 4 == 0 && !Out.Symbolic &&
                           !F.Operands.empty() &&
                           F.kind(F.Operands.size() - 1).takes(R.Type);
  Out.Symbolic = &R;
  if (!FitsOperand || Out.Kind == OpKind::Repeat)
    Out.Kind = OpKind::Invalid;
}

/// Makes \p First, which has bit 31 set, stand for its whole bundle.
static void bundle(Op &First, const Op *Second) {
  if (!Second || Second->Kind == OpKind::Invalid) {
    First.Kind = OpKind::Invalid;
    return;
  }
  First.Length = 8;
  First.InSupervisor = false;
  First.InWorker =
      First.InWorker && Second->Bundled && formOf(Second->Opcode).Aux;
}

std::vector<Op> tessera::decodeSection(const Section &Code,
                                       const Decoder &Words, Arch Target) {
  std::vector<Op> Ops(Code.Data.size() / 4);
  for (size_t I = 0; I < Ops.size(); ++I)
    if (const auto Inst =
            Words.decode(support::endian::read32le(&Code.Data[4 * I])))
      Ops[I] = lower(*Inst, Target);

  for (const Relocation &R : Code.Relocations) {
    const uint32_t End = R.Offset + relocInfo(R.Type).Bytes;
    for (uint32_t At = R.Offset; At < End && At / 4 < Ops.size();
         At = At / 4 * 4 + 4)
      relocate(R, Ops[At / 4]);
  }

  for (size_t I = 0; I < Ops.size(); ++I) {
    if (!Ops[I].Bundled || Ops[I].Kind == OpKind::Invalid)
      continue;
    if (formOf(Ops[I].Opcode).Aux)
      Ops[I].InWorker = false;
    else
      bundle(Ops[I], I + 1 < Ops.size() ? &Ops[I + 1] : nullptr);
  }
  return Ops;
}
