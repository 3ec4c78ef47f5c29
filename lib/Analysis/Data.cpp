//===- Data.cpp - Following values through registers and memory -----------===//

#include "Walk.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

/// A range of stack addresses that is wider than this counts as unbounded.
static constexpr int64_t WidestAccess = 1024;
/// No address has more bits than `setzi` can set.
static constexpr int32_t AddressMask = (1 << 20) - 1;

void Activation::execute(const Op &O, State &S) {
  switch (O.Kind) {
  case OpKind::Compute: {
    const Value A = read(O.A, O, S), B = read(O.B, O, S);
    const Value Result = compute(O.Does, A, B);
    if (Result == Value::tainted()) {
      escape(A);
      escape(B);
    }
    return write(O.Data, Result, S);
  }
  case OpKind::Select: {
    const Value If = W.Precise ? read(O.A, O, S) : Value();
    const Value Old = read(O.Data, O, S), New = read(O.B, O, S);
    if (!canTest(If, Condition::Zero, true))
      return write(O.Data, New, S);
    if (canTest(If, Condition::Zero, false))
      write(O.Data, W.Sets.join(Old, New), S);
    return;
  }
  case OpKind::Load:
  case OpKind::Store:
    return access(O, S);
  case OpKind::Gather:
  case OpKind::Mix:
    return mix(O, S);
  case OpKind::GetPC:
    return write(O.Data, Value::code(Here), S);
  case OpKind::Put:
    return leak(read(O.A, O, S), S);
  default:
    return;
  }
}

Value Activation::read(uint8_t Operand, const Op &O, const State &S) {
  if (Operand < reg::NumWritable)
    return S.Registers[Operand];
  if (Operand == reg::Zero)
    return Value::number(0);
  if (Operand == reg::WorkerBase && W.inWorker())
    return Value::exactly(Value::Stack, 0);
  if (Operand == reg::VertexBase && !W.From.VertexState.empty())
    return Value::exactly(Value::Table, 0, VertexStateId);
  if (Operand != reg::Immediate)
    return Operand == reg::Unspecified ? S.outside() : Value();
  if (!O.Symbolic)
    return Value::number(O.Immediate);

  const Reloc Type = O.Symbolic->Type;
  if (Type == Reloc::Abs16 || Type == Reloc::Run)
    return {};
  const Referent Target = W.P.resolve(Here.Section, *O.Symbolic);
  const bool IsNumber = Target.Is == Referent::Number;
  const bool IsNear = std::abs(Target.Value) < 1 << 16 ||
                      (Target.Is == Referent::InSection && Target.Value >= 0 &&
                       Target.Value <= W.P.header(Target.Section).Size);
  if (Type == Reloc::High12)
    return IsNumber ? Value::number(Target.Value & ~AddressMask)
           : IsNear ? Value::number(0)
                    : Value();
  if (Type == Reloc::Low20 && IsNumber)
    return Value::number(Target.Value & AddressMask);
  return valueOf(Target);
}

Value Activation::valueOf(const Referent &R) {
  if (R.Is == Referent::Number)
    return Value::number(R.Value);
  if (R.Is == Referent::StackBase && !W.inWorker() && isInt<31>(R.Value)) {
    // Only the image's entry is known to start with the whole stack.
    const Value Address = Value::exactly(Value::Stack, R.Value);
    return W.From.As == Start::ImageEntry ? Address : Address.as(Value::Stack);
  }
  if (R.Is == Referent::InSection && isInt<31>(R.Value)) {
    const Section &Home = W.P.header(R.Section);
    if (Home.isCode() || !Home.Relocations.empty())
      return Value::exactly(Home.isCode() ? Value::Code : Value::Table, R.Value,
                            R.Section);
  }
  return Value::between(0, AddressMask);
}

void Activation::write(uint8_t Register, Value V, State &S) {
  if (Register >= reg::NumWritable)
    return;
  S.Registers[Register] = V;
  MovedSP |= Register == reg::SP;
}

/// Follows an instruction of which only the registers are known.
void Activation::mix(const Op &O, State &S) {
  Value Result = O.Reads ? Value() : S.outside();
  for (unsigned Rest = O.Reads; Rest; Rest &= Rest - 1) {
    const Value V = read(countr_zero(Rest), O, S);
    if (V.Is == Value::Table && O.Kind == OpKind::Mix)
      storeTable(V + Value(), 4); // It may be packed for a store.
    if (V.Is != Value::Stack)
      continue;
    escape(V);
    Result = Value::tainted();
    if (O.Kind == OpKind::Gather)
      obstruct(Problem::UnboundedAccess);
  }
  for (unsigned Rest = O.Writes; Rest; Rest &= Rest - 1)
    write(countr_zero(Rest), Result, S);
}

void Activation::access(const Op &O, State &S) {
  const Value Delta = read(O.B, O, S);
  const Value Offset =
      compute(Arithmetic::Mul, read(O.C, O, S), Value::number(O.Bytes));
  Value Address = read(O.A, O, S) + Delta;
  if (!O.Steps)
    Address = Address + Offset;

  const bool IsBounded = Address.Is == Value::Stack && touchStack(Address, O);
  if (Address.Is == Value::Stray)
    touchStray(Address, O);

  Value Loaded;
  if (O.Kind == OpKind::Load) {
    Loaded = load(Address, O, S);
  } else {
    const Value Stored = read(O.Data, O, S);
    if (IsBounded && !Address.Doubtful)
      escape(Stored);
    else
      leak(Stored, S);
    if (IsBounded)
      storeStack(Address, O.Bytes, Stored, S);
    else if (Address.Is == Value::Table || Address.Is == Value::Code)
      storeTable(Address, O.Bytes);
  }

  if (O.Steps) {
    const Value Stepped = Delta + Offset;
    write(O.B, Stepped, S);
    if (O.Data == O.B)
      Loaded = W.Sets.join(Loaded, Stepped);
  }
  if (O.Kind == OpKind::Load)
    write(O.Data, Loaded, S);
}

static bool isNarrow(Value Address) {
  return Address.isBounded() &&
         int64_t(Address.Hi) - Address.Lo <= WidestAccess;
}

/// Accounts for an access. Returns false if its extent is not known.
bool Activation::touchStack(Value Address, const Op &O) {
  const int64_t End = int64_t(Address.Hi) + O.Bytes;
  const bool PastScratch = W.inWorker() && End > WorkerScratchBytes;
  if (W.From.As == Start::Callee && (!isNarrow(Address) || End > 0))
    obstruct(Problem::UnboundedAccess); // It may be in the caller's frame.
  if (isNarrow(Address) && !PastScratch) {
    reach(Address);
    return true;
  }
  // On a later pass of a loop, it is not certain that there is such a pass.
  if (PastScratch && Address.isExact() && (IsFirst || W.Precise))
    fault({Problem::PastScratch, trail(InUse), uint32_t(End)});
  else if (Address.Sinking && (!InUse || Address.Hi <= -int64_t(InUse)))
    obstruct(Problem::GrowsInLoop); // It did not start out in an array.
  else if (W.inWorker() || O.Kind == OpKind::Store)
    obstruct(Problem::UnboundedAccess);
  return false;
}

void Activation::touchStray(Value Address, const Op &O) {
  if (!Address.Sinking)
    reach(Address.as(Value::Stack));
  else if (O.Kind == OpKind::Store)
    obstruct(Problem::UnboundedAccess);
}

Value Activation::load(Value Address, const Op &O, State &S) {
  const bool OnStack = Address.Is == Value::Stack;
  if (O.Data == reg::Unspecified) {
    for (int32_t Word = 0; OnStack && Word < O.Bytes; Word += 4)
      if (const Value V = loadStack(Address + Value::number(Word), S);
          V.Is == Value::Stack || V.Is == Value::Table)
        leak(V, S);
    return {};
  }
  if (O.Bytes < 4) {
    if (OnStack && loadStack(Address, S).Is == Value::Stack)
      return Value::tainted();
    const int64_t Values = 1 << 8 * O.Bytes;
    const int64_t Least = O.SignExtends ? -Values / 2 : 0;
    return Value::between(Least, Least + Values - 1);
  }
  const bool InTable = Address.Is == Value::Table || Address.Is == Value::Code;
  const Value Loaded = OnStack                        ? loadStack(Address, S)
                       : InTable && !Address.Doubtful ? loadTable(Address)
                                                      : Value();
  return Loaded.isUnknown() ? S.outside() : Loaded;
}

Value Activation::loadStack(Value Address, const State &S) {
  if (!isNarrow(Address)) {
    W.spend(S.Slots.size());
    auto IsAddress = [](const Slot &X) { return X.Holds.Is == Value::Stack; };
    return any_of(S.Slots, IsAddress) ? Value::tainted() : Value();
  }
  W.spend(Address.count());
  Value Loaded = Address.Doubtful ? Value() : S.slot(Address.Lo & ~3);
  for (uint32_t I = 0; I < Address.count(); ++I)
    Loaded = W.Sets.join(Loaded, S.slot(Address.nth(I) & ~3));
  // Whoever has been given an address may have put a result above it.
  const bool IsShared =
      S.shared().Is == Value::Stack && S.shared().Lo <= Address.Hi;
  return IsShared ? Loaded.lessNumber() : Loaded;
}

void Activation::storeStack(Value Address, unsigned Bytes, Value V, State &S) {
  const int64_t End = int64_t(Address.Hi) + Bytes;
  for (int64_t Offset = Address.Lo & ~3; Offset < End; Offset += 4) {
    W.spend(1 + S.Slots.size() / 16);
    const Value New = Address.isExact() ? V : W.Sets.join(S.slot(Offset), V);
    // The entry has no caller to tell what it has overwritten.
    if (Via || !New.isUnknown() || !S.slot(Offset).isUnknown())
      S.setSlot(Offset, New);
  }
}

Extent Walk::extentOf(Value Address, unsigned Bytes) {
  const int64_t Size = P.header(Address.Id).Size;
  auto Clamp = [&](int64_t N) -> uint32_t { return std::clamp(N, {}, Size); };
  const Extent All = {Address.Id, Clamp(Address.Lo),
                      Clamp(int64_t(Address.Hi) + Bytes)};
  if (Address.Lo == Address.Hi || Address.Lo < 0)
    return All;
  const Extent Object = P.objectAround({All.Section, All.Begin});
  return Address.isBounded() && All.End <= Object.End ? All : Object;
}

void Walk::loseTable(Value V) {
  if (V.Is != Value::Table)
    return;
  if (V.Id == VertexStateId)
    Result.TouchesState = true;
  else if (P.header(V.Id).isWritable() && spend(4))
    Result.TablesWritten.push_back(extentOf(V + Value(), 4));
}

/// A load of a word from data that holds addresses. From one of several words,
/// it gives the code addresses among them: a jump to anything else would fault.
Value Activation::loadTable(Value Address) {
  std::vector<Value> Targets;
  if (Address.Id == VertexStateId) {
    W.spend(W.From.VertexState.size());
    for (const auto &[Offset, Target] : W.From.VertexState)
      if (Address.isExact() && int32_t(Offset) == Address.Lo)
        Targets.push_back(Value::code(Target));
    return Targets.empty() ? Value() : W.Sets.make(std::move(Targets));
  }

  const Section &Home = W.P.header(Address.Id);
  const Extent Read = W.extentOf(Address, 4);
  W.spend(W.From.Rewritten.size());
  if (any_of(W.From.Rewritten, [&](Extent E) { return E.overlaps(Read); }))
    return {};
  for (const Relocation *R = std::ranges::lower_bound(
           Home.Relocations, Read.Begin, {}, &Relocation::Offset);
       R != Home.Relocations.end() && R->Offset < Read.End; ++R) {
    if (R->Type != Reloc::Abs32 || !W.spend(4))
      return {};
    const Referent Target = W.P.resolve(Address.Id, *R);
    const Value V = valueOf(Target);
    if (Address.isExact() ? R->Offset == Read.Begin : V.Is == Value::Code)
      Targets.push_back(V);
    else if (Target.Is != Referent::InSection && V != Value::number(0))
      return {}; // It may be code that is not in the link.
  }
  // The address of plain data is not worth knowing.
  if (Targets.empty() || Targets.front() == Value::between(0, AddressMask))
    return {};
  W.Result.TablesRead.push_back(Read);
  return Address.isExact() ? Targets.front() : W.Sets.make(std::move(Targets));
}

void Activation::storeTable(Value Address, unsigned Bytes) {
  if (Address.Id != VertexStateId) {
    W.spend(4);
    W.Result.TablesWritten.push_back(W.extentOf(Address, Bytes));
    return;
  }
  W.Result.TouchesState = true;
  W.spend(W.From.VertexState.size());
  for (const StatePointer &P : W.From.VertexState)
    if (Address.Lo < int64_t(P.Offset) + 4 &&
        P.Offset < int64_t(Address.Hi) + Bytes)
      obstruct(Problem::UnknownJump);
}

/// A stack address that goes where it cannot be followed counts as reached.
void Activation::escape(Value V) {
  // `run` takes an address less the base of memory, which looks very deep.
  constexpr uint32_t Deepest = archInfo(Arch::IPU1).MemoryBase;
  if (V.Is != Value::Stack)
    return;
  if (W.From.As == Start::Callee && V.Lo == Value::NoLo)
    obstruct(Problem::UnboundedAccess);
  if (depthOf(V) < Deepest)
    reach(V);
}

/// The lower of a stack address and what may be one.
static Value lowest(Value Perhaps, Value Address) {
  if (Perhaps.Is == Value::Stack && Perhaps.Lo <= Address.Lo)
    return Perhaps;
  return Value::exactly(Value::Stack, Address.Lo).as(Value::Stack);
}

/// Hands \p V to code that is not followed.
void Activation::share(Value V, State &S) {
  W.loseTable(V);
  if (V.Is != Value::Stack)
    return;
  if (V.Lo == Value::NoLo)
    return obstruct(V.Sinking ? Problem::GrowsInLoop
                              : Problem::UnboundedAccess);
  escape(V);
  S.shared() = lowest(S.shared(), V);
}

/// Puts \p V where it is not followed, and from where it may come back.
void Activation::leak(Value V, State &S) {
  share(V, S);
  // A stray that has moved by less than a word is a counter.
  const bool MayBeAddress =
      V.Is == Value::Stack || (V.Is == Value::Stray && V.Lo % 4 == 0);
  if (MayBeAddress && V.Lo != Value::NoLo)
    S.leaked() = lowest(S.leaked(), V);
}
