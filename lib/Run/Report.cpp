//===- Report.cpp - Faults as diagnostics ---------------------------------===//

#include "Observer.h"
#include "tessera/Object/LineTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

SourcePos run::sourceOf(const Program &P, uint32_t Address) {
  const LineTable Lines(P.image());
  if (const std::optional<SourceLine> Line = Lines.find(Address))
    return SourcePos::inFile(Line->File, Line->Line, Line->Column);
  return {P.image().name().str()};
}

/// `$m1 = 0x50008 <input+8>, $a0 = 0x3f800000`.
static std::string describeRegisters(const Program &P, const Fault &F) {
  const Op &O = *F.State.At;
  uint32_t Read = reg::readBy(*O.Inst);
  if (O.Aux)
    Read |= reg::readBy(*O.Aux->Inst);
  Read &= reg::Writable | 1 << reg::WorkerBase | 1 << reg::VertexBase;

  SmallVector<std::string> Parts;
  for (const unsigned Reg : reg::members(Read)) {
    const uint32_t Value = F.State.Regs[Reg];
    Parts.push_back(reg::name(Reg) + " = " +
                    (Reg < reg::A0 ? P.describe(Value) : hex(Value)));
  }
  if (F.State.RepeatCount)
    Parts.push_back("$REPEAT_COUNT = " + utostr(F.State.RepeatCount));
  return join(Parts, ", ");
}

void run::reportFault(const Machine &M, const Fault &F, Diagnostics &Diags) {
  const Op &O = *F.State.At;
  Diags.error(sourceOf(M.Prog, O.Address),
              F.Culprit->name() + ": " + F.Message);
  Diags.note("at " + M.Prog.describe(O.Address) +
             (O.Inst ? ": " + M.Words.text(O) : ""));
  if (O.Inst)
    if (const std::string Values = describeRegisters(M.Prog, F);
        !Values.empty())
      Diags.note("with " + Values);
  if (!F.Note.empty())
    Diags.note(sourceOf(M.Prog, F.RelatedAddress), F.Note);
}
