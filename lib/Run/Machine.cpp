//===- Machine.cpp - One tile: seven contexts taking turns ----------------===//

#include "Machine.h"

using namespace tessera;
using namespace tessera::run;

Machine::Machine(const Program &P, TileMemory &Memory, DecodedWords &Words)
    : Prog(P), Memory(Memory), Words(Words) {
  for (auto [Id, T] : llvm::enumerate(Threads)) {
    T.Tile = this;
    T.Memory = Memory.at(0);
    T.Id = Id;
  }
  supervisor().Stack = P.stacks().Supervisor;
}

void Machine::run(uint64_t Steps) {
  Granted = steps() + Steps;
  Budget = Steps;
  Slot *Now = Turn;
  do {
    Thread &T = *Now->Owner;
    Op *Next = T.At->Run(T, *T.At);
    if (!Next)
      return;
    T.At = Next;
    Now = Now->Next;
  } while (--Budget);
  Turn = Now;
}

void Machine::assignSlots() {
  for (auto [S, Worker] : llvm::zip(Slots, workers()))
    S.Owner = Worker.Running         ? &Worker
              : supervisor().Running ? &supervisor()
                                     : nullptr;
  Slot *Following = nullptr;
  for (unsigned I = 2 * NumWorkers; I--;) {
    Slot &S = Slots[I % NumWorkers];
    S.Next = Following;
    if (S.Owner)
      Following = &S;
  }
}

bool Machine::anyWorkerRuns() const {
  return llvm::any_of(ArrayRef(Threads).drop_back(),
                      [](const Thread &T) { return T.Running; });
}

void Machine::start(uint32_t Entry) {
  supervisor().At = supervisor().opAt(Entry);
  supervisor().Running = true;
  assignSlots();
}

void Machine::launch(Thread &Worker, uint32_t Entry, uint32_t VertexBase) {
  Worker.At = Worker.opAt(Entry);
  Worker.Regs[reg::VertexBase] = VertexBase & 0xffffc;
  Worker.Modes = supervisor().Modes;
  Worker.FloatStatus = 0;
  Worker.Running = true;
  assignSlots();
}

Thread &Machine::nextFreeWorker() {
  // There is one, or the supervisor would have no slot to ask from.
  while (Threads[NextWorker % NumWorkers].Running)
    ++NextWorker;
  NextWorker = NextWorker % NumWorkers + 1;
  return Threads[NextWorker - 1];
}

void Machine::retire(Thread &Worker) {
  Worker.Running = false;
  supervisor().Running |= !anyWorkerRuns();
  assignSlots();
}

void Machine::awaitWorkers() {
  NextWorker = 0;
  supervisor().Running = !anyWorkerRuns();
  assignSlots();
}

void Machine::setWorkerBase(Thread &Worker, uint32_t Base) {
  if (Worker.Regs[reg::WorkerBase] == Base)
    return;
  Worker.Regs[reg::WorkerBase] = Base;
  Worker.Stack = {};
  const StackAreas &Areas = Prog.stacks();
  for (unsigned I = 0; I < NumWorkers && Areas.Workers.size(); ++I)
    if (Areas.workerBase(I) == Base)
      Worker.Stack = {Areas.workerStack(I).Begin, Areas.workerScratch(I).End};
  unbindAll(); // Windows depend on where the stacks are.
}

Op *Machine::stop() {
  Stopped = true;
  return nullptr;
}

void Machine::unbindAll() {
  for (Op *O : Bound)
    O->Run = bindAndRun;
  Bound.clear();
}

Op *Thread::opAt(uint32_t Address, AddressRange Body) {
  Op *&O = Ops[Address | uint64_t(Body.Begin) << 20 | uint64_t(Body.End) << 40];
  if (!O) {
    O = Tile->newOp();
    *O = {.Run = bindAndRun, .Address = Address, .Body = Body};
  }
  return O;
}

Op *Thread::fault(const Twine &Message) {
  Tile->Failure = {this, *this, Message.str()};
  return Tile->stop();
}

uint32_t reg::operand(const Instruction &Inst, unsigned I) {
  const OperandKind &Kind = Inst.form().kind(I);
  return ((1U << Kind.Count) - 1) << of(Inst, I);
}

uint32_t reg::readBy(const Instruction &Inst) {
  uint32_t Set = 0;
  for (unsigned I = 0; I < Inst.form().Operands.size(); ++I)
    if (Inst.form().reads(I))
      Set |= operand(Inst, I);
  return Set;
}

uint32_t reg::writtenBy(const Instruction &Inst) {
  uint32_t Set = 0;
  for (unsigned I = 0; I < Inst.form().Operands.size(); ++I)
    if (Inst.form().writes(I))
      Set |= operand(Inst, I);
  if (Inst.opcode() == Tile::LD64A32) // It leaves the first of its quad alone.
    Set &= ~(1U << of(Inst, A));
  return Set & Writable;
}

std::string reg::name(unsigned Reg) {
  return (Reg < A0 ? "$m" : "$a") + std::to_string(Reg % A0);
}
