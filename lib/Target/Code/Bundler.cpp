//===- Bundler.cpp - Instructions, alone or in bundles --------------------===//

#include "Code/Bundler.h"
#include "MCDesc.h"
#include "Parser/Registers.h"
#include "tessera/Target/Instruction.h"

using namespace llvm;
using namespace tessera;

//===----------------------------------------------------------------------===//
// One instruction
//===----------------------------------------------------------------------===//

void Bundler::checkAlone(const MCInst &Inst) {
  constexpr uint32_t Bases = 0x0000'3000;
  const Form &F = formOf(Inst);
  if (F.Loads || Report.isOn(Warning::BaseWrite)) {
    const Writes W = writesOf(Inst);
    if (W.Twice)
      Report.error(Inst.getLoc(), "this instruction writes " +
                                      lowestRegisterIn(W.Twice) + " twice");
    if (W.Once & Bases)
      Report.warn(Warning::BaseWrite, Inst.getLoc(),
                  Twine(W.Once & 1 << 12 ? "$mworker_base" : "$mvertex_base") +
                      " is read-only, so this write is discarded");
  }
  if (F.Control && F.kind(F.Operands.size() - 1).isBranchTarget() &&
      Inst.getOperand(F.Operands.size() - 1).isImm())
    Report.warn(Warning::ConstantBranch, Inst.getLoc(),
                "the target is a constant, which counts words, not bytes");
}

void Bundler::emit(const MCInst &Inst, uint64_t Offset) {
  const Form &F = formOf(Inst);
  MCSection &Section = *Out.getCurrentSectionOnly();
  if (F.HasPayload) {
    Section.ensureMinAlignment(Align(8));
    if (Offset % 8)
      Report.error(Inst.getLoc(), "'" + Twine(F.Mnemonic) +
                                      "' and its data word must be 8-byte "
                                      "aligned; put '.align 8' before it");
  }
  if (Report.isOn(Warning::FallOff) && !(F.Aux && Inst.getFlags() & IsBundled))
    Last[&Section] = {Inst.getOpcode(), Inst.getLoc()};
  if (Lines)
    Lines->add(Inst.getLoc());
  Loops.addWord(Section, Offset, Inst);
  Out.emitInstruction(Inst, MCDesc::get().Subtarget);
}

void Bundler::add(MCInst &Inst) {
  checkAlone(Inst);
  if (!Out.OpenBundle.isValid())
    return emit(Inst, Out.beginCode(Inst.getLoc()));
  if (++Count == 3)
    Report.error(Inst.getLoc(), "a bundle holds exactly two instructions");
  if (Count <= 2)
    Pending.push_back(Inst);
}

void Bundler::addFaulty(SMLoc Loc) {
  Count += Out.OpenBundle.isValid();
  spoilLayout();
  if (Report.isOn(Warning::FallOff))
    Last[Out.getCurrentSectionOnly()] = {Tile::TRAP, Loc};
  if (!Out.OpenBundle.isValid())
    Out.emitZeros(4);
}

//===----------------------------------------------------------------------===//
// Bundles
//===----------------------------------------------------------------------===//

bool Bundler::breaksRule(const Twine &Message) {
  if (AllowInvalidBundles)
    Report.warn(Warning::Unnamed, Pending.front().getLoc(), Message);
  else
    Report.error(Pending.front().getLoc(), Message);
  return true;
}

bool Bundler::checkLanes() {
  const bool FirstIsAux = formOf(Pending[0]).Aux;
  if (FirstIsAux == formOf(Pending[1]).Aux)
    return breaksRule(
        Twine("a bundle needs a main instruction and then an aux one, but "
              "both of these are ") +
        (FirstIsAux ? "aux; the main lane's no-op is 'nop'"
                    : "main; the aux lane's no-op is 'fnop'"));
  return FirstIsAux &&
         breaksRule("the main instruction of a bundle must come first; swap "
                    "these two, or use '.allow_optimizations'");
}

bool Bundler::checkSolo() {
  return any_of(Pending, [&](const MCInst &Inst) {
    return formOf(Inst).Solo &&
           breaksRule("'" + Twine(formOf(Inst).Mnemonic) +
                      "' must issue alone, and cannot be bundled");
  });
}

bool Bundler::checkWrites() {
  const uint32_t Both = writesOf(Pending[0]).Once & writesOf(Pending[1]).Once;
  return Both && breaksRule("both instructions of this bundle write " +
                            lowestRegisterIn(Both));
}

void Bundler::open(SMLoc Brace) {
  if (Out.OpenBundle.isValid()) {
    Report.error(Brace, "'{' inside a bundle");
    Report.note(Out.OpenBundle, "this bundle has no '}'");
    spoilLayout();
  }
  Out.OpenBundle = Brace;
  Pending.clear();
  Count = 0;
}

static bool isFnop(const MCInst &Inst) {
  return Inst.getOpcode() == Tile::SETZI_a &&
         Inst.getOperand(0).getReg() == Tile::A13 &&
         Inst.getOperand(1).isImm() && !Inst.getOperand(1).getImm();
}

void Bundler::close(SMLoc Brace) {
  const unsigned Errors = Report.errorCount();
  if (!std::exchange(Out.OpenBundle, {}).isValid())
    Report.error(Brace, "'}' outside a bundle");
  else if (Count < 2 && Count == Pending.size())
    Report.error(Brace, Twine("a bundle holds exactly two instructions") +
                            (!Count                   ? ""
                             : formOf(Pending[0]).Aux ? "; put 'nop' first"
                                                      : "; add 'fnop'"));
  if (Errors != Report.errorCount() || Count != 2 || Pending.size() != 2)
    return addFaulty(Brace);

  if (SwapLanes && formOf(Pending[0]).Aux && !formOf(Pending[1]).Aux)
    std::swap(Pending[0], Pending[1]);
  if ((checkLanes() || checkSolo() || checkWrites()) && !AllowInvalidBundles)
    return addFaulty(Brace);

  const uint64_t Offset = Out.beginCode(Pending[0].getLoc());
  if (Offset % 8 && Repeats::isRepeat(Pending[0]) && isFnop(Pending[1])) {
    // Without its partner, the `rpt` leaves its body aligned.
    if (RepairRepeats)
      return emit(Pending[0], Offset);
    PassedRepairable = true;
  }
  for (MCInst &Inst : Pending)
    if (!formOf(Inst).Solo)
      Inst.setFlags(Inst.getFlags() | IsBundled);
  emit(Pending[0], Offset);
  emit(Pending[1], Out.beginCode(Pending[1].getLoc()));
}

void Bundler::finish() {
  if (const SMLoc Brace = Out.OpenBundle; Brace.isValid()) {
    Report.error(Brace, "this bundle has no '}'");
    closeFaulty(Brace);
  }
  if (CheckRepeats)
    Loops.check(/*RaiseAlignment=*/RepairRepeats);

  for (const auto &[Section, Final] : Last)
    if (!is_contained<unsigned>({Tile::BR, Tile::BRI, Tile::EXITZ, Tile::EXITNZ,
                                 Tile::EXITPOS, Tile::EXITNEG, Tile::TRAP},
                                Final.first))
      Report.warn(Warning::FallOff, Final.second,
                  "control can run off the end of section '" +
                      Section->getName() + "'");
}
