//===- Bind.cpp - From words in memory to Ops -----------------------------===//
//
// Fetches and decodes an issue group, and raises every exception that depends
// only on its words and its place, so that no handler has to look for them.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

static Handler findHandler(StringRef Name) {
  for (const ArrayRef<Semantics> Table :
       {integerSemantics(), loadStoreSemantics(), controlSemantics(),
        csrSemantics(), floatSemantics(), conversionSemantics(),
        accumulatorSemantics(), matrixSemantics()})
    for (const Semantics &Row : Table)
      if (Row.Name == Name)
        return Row.Run;
  return nullptr;
}

const DecodedWords::Entry &DecodedWords::decode(uint32_t Word) {
  const auto [It, IsNew] = Entries.try_emplace(Word);
  Entry &New = It->second;
  if (!IsNew)
    return New;
  New.Inst = Backend.decode(Word);
  if (!New.Inst)
    return New;
  std::string Name = New.Inst->form().Mnemonic;
  const size_t V = Name.find_first_not_of("0123456789", 1);
  if (Name[0] == 'f' && Name[V] == 'v') {
    New.Lanes = Name[V + 1] - '0';
    Name.erase(V, 2);
  }
  New.Run = findHandler(Name);
  return New;
}

std::string DecodedWords::text(const Op &O) const {
  std::string Text;
  raw_string_ostream OS(Text);
  Backend.print(*O.Inst, OS);
  return O.Aux && O.Aux->Inst ? "{ " + Text + " ; " + text(*O.Aux) + " }"
                              : Text;
}

//===----------------------------------------------------------------------===//
// Issue groups that are more than one handler's work
//===----------------------------------------------------------------------===//

/// Notes whether the value just written to $sp still makes it a stack pointer:
/// it points into the stack, or was computed from something that does.
static void followStackPointer(Thread &T, const Op &O) {
  const uint32_t Value = T.Regs[reg::SP];
  if (Value - T.Stack.Begin < T.Stack.size() + !T.isWorker()) {
    T.UsesStack = true;
    return;
  }
  const uint32_t Sources = T.UsesStack << reg::SP | T.isWorker()
                                                        << reg::WorkerBase;
  const bool IsLoaded = O.Inst->form().Loads && O.Out[A] == &T.Regs[reg::SP];
  T.UsesStack = !IsLoaded && T.Tile->Prog.memory().contains(Value) &&
                reg::readBy(*O.Inst) & Sources;
}

/// Both halves of a bundle see the registers as they were before it, so the aux
/// half's result is held back until the main half has run.
template <bool IsBundle, bool EndsBody, bool WritesSP>
static Op *issue(Thread &T, Op &O) {
  if (IsBundle && !O.Aux->Alone(T, *O.Aux))
    return nullptr;
  Op *Next = O.Alone(T, O);
  if (!Next)
    return nullptr;
  if (IsBundle) {
    *O.Commit[0] = T.Staged[0];
    *O.Commit[1] = T.Staged[1];
  }
  if (WritesSP)
    followStackPointer(T, O);
  return EndsBody && --T.RepeatCount ? O.Target : Next;
}

template <bool WritesSP> static Handler issuer(const Op &O, bool EndsBody) {
  if (EndsBody)
    return issue<true, true, WritesSP>;
  if (O.Aux)
    return issue<true, false, WritesSP>;
  return WritesSP ? issue<false, false, true> : O.Alone;
}

//===----------------------------------------------------------------------===//
// Binding
//===----------------------------------------------------------------------===//

static void bindOperands(Thread &T, Op &O) {
  const Form &Shape = O.Inst->form();
  for (unsigned I = 0; I < Shape.Operands.size(); ++I) {
    if (!Shape.kind(I).isRegister()) {
      O.Constants[I] = O.Inst->operand(I);
      O.In[I] = &O.Constants[I];
      continue;
    }
    const unsigned Reg = reg::of(*O.Inst, I);
    O.In[I] = &T.Regs[Reg];
    O.Out[I] = reg::Writable >> Reg & 1 ? &T.Regs[Reg] : T.Sink;
  }
  O.ResultWords = Shape.NumResults ? Shape.kind(A).Count : 0;
  O.Spread = Shape.Operands.size() > B ? Shape.kind(B).Spread : Broadcast::None;
}

/// Fills in what \p O's own word decides.
static Error fetch(Thread &T, Op &O) {
  const Program &P = T.Tile->Prog;
  if (!P.region0().contains(O.Address))
    return createStringError("INVALID_PC: ran past the executable region");
  const auto Word = loadAs<uint32_t>(T.Memory + O.Address);
  const DecodedWords::Entry &Decoded = T.Tile->Words.decode(Word);
  if (!Decoded.Inst)
    return createStringError(
        "INVALID_INSTR: " + hex(Word) + " is no " + P.arch().Name +
        " instruction" +
        (P.sectionAt(O.Address) ? "" : "; this is outside the image's code"));
  O.Inst = &*Decoded.Inst;
  O.Alone = Decoded.Run;
  O.Lanes = Decoded.Lanes;
  bindOperands(T, O);
  return Error::success();
}

static Error checkPlace(const Thread &T, const Op &O) {
  const Form &Shape = O.Inst->form();
  const std::string Name = "'" + std::string(Shape.Mnemonic) + "'";
  if (!Shape.runsIn(T.context()))
    return createStringError("INVALID_INSTR: a " + contextName(T.context()) +
                             " cannot issue this " + Name);
  if (O.Body.size() && !O.Inst->isBundled())
    return createStringError("INVALID_INSTR: a rpt body holds only bundles");
  if (O.Body.size() && (Shape.Control || Shape.System))
    return createStringError("INVALID_INSTR: " + Name + " in a rpt body");
  if (!O.Alone)
    return createStringError("the exchange instruction " + Name +
                             " is not simulated");
  return Error::success();
}

/// Read-only registers are exempt: real code discards several results at once.
static Error checkDestinations(const Op &O) {
  const Form &Shape = O.Inst->form();
  uint32_t Seen = 0;
  for (unsigned I = 0; I < Shape.Operands.size(); ++I) {
    if (!Shape.writes(I))
      continue;
    const uint32_t Set = reg::operand(*O.Inst, I) & reg::Writable;
    if (Seen & Set)
      return createStringError("INVALID_OP: two results go to " +
                               reg::name(countr_zero(Seen & Set)));
    Seen |= Set;
  }
  return Error::success();
}

/// A branch's target must be valid even if the branch is not taken.
static Error bindTarget(Thread &T, Op &O) {
  const Form &Shape = O.Inst->form();
  const unsigned Last = Shape.Operands.size() - 1;
  if (!Shape.kind(Last).isBranchTarget())
    return Error::success();
  const uint32_t Target = (O.Constants[Last] & 0x7ffff) * 4;
  if (!T.Tile->Prog.region0().contains(Target))
    return createStringError("INVALID_PC: the target " +
                             T.Tile->Prog.describe(Target) +
                             " is not executable");
  O.Target = T.opAt(Target);
  return Error::success();
}

static Error bindMatrixFlags(const Thread &T, Op &O) {
  const StringRef Name = O.Inst->form().Mnemonic;
  if (!Name.ends_with("slic") &&
      (!Name.ends_with("amp") || Name.ends_with("clamp")))
    return Error::success();
  return explainMatrixFlags(T.Tile->Prog, *O.Inst).moveInto(O.Step);
}

static Error bindInstruction(Thread &T, Op &O) {
  if (Error Failed = checkPlace(T, O))
    return Failed;
  if (Error Failed = checkDestinations(O))
    return Failed;
  if (Error Failed = bindTarget(T, O))
    return Failed;
  return bindMatrixFlags(T, O);
}

/// Fills in \p Aux, the second half of the bundle that \p O begins.
static Error bindBundle(Thread &T, Op &O, Op &Aux) {
  if (!T.isWorker())
    return createStringError(
        "INVALID_INSTR: a supervisor cannot issue bundles");
  if (O.Inst->form().Aux)
    return createStringError("INVALID_INSTR: this is the aux half of a bundle");
  Aux = {.Next = &Aux, .Address = O.Address + 4, .Body = O.Body};
  if (Error Failed = fetch(T, Aux))
    return Failed;
  if (!Aux.Inst->isBundled() || !Aux.Inst->form().Aux)
    return createStringError("INVALID_INSTR: this bundle has no aux half");
  O.Aux = &Aux;
  if (const uint32_t Both = reg::writtenBy(*O.Inst) & reg::writtenBy(*Aux.Inst))
    return createStringError("INVALID_INSTR: both halves write " +
                             reg::name(countr_zero(Both)));
  for (unsigned I = 0; I < std::size(O.Commit); ++I)
    O.Commit[I] = I < Aux.ResultWords ? Aux.Out[A] + I : T.Sink;
  Aux.Out[A] = T.Staged;
  return bindInstruction(T, Aux);
}

Error run::bindGroup(Thread &T, Op &O) {
  Op *Spare = O.Aux;
  O = {.Run = bindAndRun, .Address = O.Address, .Body = O.Body};
  if (Error Failed = fetch(T, O))
    return Failed;
  if (O.Inst->isBundled())
    if (Error Failed = bindBundle(T, O, Spare ? *Spare : *T.Tile->newOp()))
      return Failed;
  if (Error Failed = bindInstruction(T, O))
    return Failed;

  const uint32_t After = O.Address + (O.Aux ? 8 : 4);
  const bool EndsBody = After == O.Body.End;
  O.Next = T.opAt(After, EndsBody ? AddressRange() : O.Body);
  if (EndsBody)
    O.Target = T.opAt(O.Body.Begin, O.Body);
  O.Run = reg::writtenBy(*O.Inst) >> reg::SP & 1 ? issuer<true>(O, EndsBody)
                                                 : issuer<false>(O, EndsBody);
  return Error::success();
}

Op *run::bindAndRun(Thread &T, Op &O) {
  Machine &M = *T.Tile;
  if (O.Address == M.ReturnAddress && !T.isWorker()) {
    M.awaitWorkers();
    return T.Running ? M.stop() : &O;
  }
  if (Error Failed = bindGroup(T, O))
    return T.fault(toString(std::move(Failed)));

  // Only stores to code are watched, so words elsewhere are fetched each time.
  const Handler Run = O.Run;
  if (const Section *Home = M.Prog.sectionAt(O.Address); Home && Home->isCode())
    M.Bound.push_back(&O);
  else
    O.Run = bindAndRun;
  return Run(T, O);
}
