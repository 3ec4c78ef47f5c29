//===- Bounds.cpp - Pointers that leave the symbol they came from ---------===//
//
// An image does not say which words are pointers. So a value that appears from
// nowhere, as a constant or from memory, belongs to the sized symbol that it
// points into. From then on it keeps that symbol through arithmetic, packing
// and spills, wherever it comes to point.
//
//===----------------------------------------------------------------------===//

#include "Observer.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

namespace {

/// The symbols that a word was computed from. The distance between two symbols
/// has both, and turns a pointer into one into a pointer into the other.
struct Source {
  const Symbol *Plus = nullptr;
  const Symbol *Minus = nullptr;
  const Symbol *Third = nullptr; ///< Of the packed address that begins here.

  bool isKnown() const { return Plus || Minus || Third; }
  Source operator-() const { return {Minus, Plus}; }

  friend Source operator+(Source X, Source Y) {
    if (X.Plus == Y.Minus)
      X.Plus = Y.Minus = nullptr;
    if (Y.Plus == X.Minus)
      Y.Plus = X.Minus = nullptr;
    if ((X.Plus && Y.Plus) || (X.Minus && Y.Minus))
      return {};
    return {X.Plus ? X.Plus : Y.Plus, X.Minus ? X.Minus : Y.Minus,
            X.Third ? X.Third : Y.Third};
  }
};

class BoundsCheck : public Observer {
public:
  BoundsCheck(Machine &M, uint32_t Overread)
      : M(M), P(M.Prog), Overread(Overread) {
    for (const Thread &T : M.Threads)
      enter(T, {});
    Registers.back()[0] = byValue(M.supervisor().Regs[0]);
  }

  void observe(const Step &S) override {
    for (const Access &Use : S.Accesses)
      if (const Symbol *Home = homeOf(S, Use); Home && !allows(S, *Home, Use))
        return report(S, *Home, Use);
    propagate(S);
    if (S.T.isWorker())
      IsActive[S.T.Id] = S.T.Running;
    else if (is_contained({Tile::RUN, Tile::RUNALL}, S.O.Inst->opcode()))
      for (const Thread &Worker : M.workers())
        if (!IsActive[Worker.Id])
          enter(Worker, source(S, B));
    if (S.T.UsesStack)
      Registers[S.T.Id][reg::SP] = {&Stacks[S.T.Id]};
  }

private:
  Source byValue(uint32_t Value) const { return {P.symbolAt(Value)}; }

  /// Takes note of the registers that a context is launched with.
  void enter(const Thread &T, Source State) {
    IsActive[T.Id] = T.Running;
    Symbol &Stack = Stacks[T.Id];
    Stack = {T.isWorker() ? "its stack and scratch area"
                          : "the supervisor's stack",
             T.Stack.Begin, T.Stack.size()};
    Registers[T.Id][reg::VertexBase] =
        State.Plus && !State.Minus ? State : byValue(T.Regs[reg::VertexBase]);
    Registers[T.Id][reg::WorkerBase] = T.isWorker() && Stack.Size
                                           ? Source{&Stack}
                                           : byValue(T.Regs[reg::WorkerBase]);
    if (T.UsesStack)
      Registers[T.Id][reg::SP] = {&Stack};
  }

  static bool isM(const Step &S, unsigned I) {
    const Form &Shape = S.O.Inst->form();
    return I < Shape.Operands.size() && Shape.kind(I).File == RegFile::M;
  }

  Source *shadow(const Step &S, unsigned I) {
    return &Registers[S.T.Id][S.O.Inst->operand(I)];
  }
  Source source(const Step &S, unsigned I) {
    return isM(S, I) ? *shadow(S, I) : Source();
  }
  static uint32_t oldValue(const Step &S, unsigned I) {
    return S.Before.Regs[S.O.Inst->operand(I)];
  }

  const Symbol *homeOf(const Step &S, const Access &Use) {
    Source Sum;
    for (const unsigned I : reg::members(Use.Pointers)) {
      if (S.O.Inst->form().kind(I).Count == 1) {
        Sum = Sum + source(S, I);
        continue;
      }
      Source *Pair = shadow(S, I);
      const Symbol *&Home = Use.Index == 2 ? Pair->Third : Pair[Use.Index].Plus;
      if (!Home) // The pair was packed by other means than `tapack`.
        Home = P.symbolAt(Use.Address);
      return Home;
    }
    return Sum.Minus ? nullptr : Sum.Plus;
  }

  bool allows(const Step &S, const Symbol &Home, const Access &Use) const {
    // Such a load is made only to move its pointer.
    if (!Use.Stores && S.O.Inst->form().NumResults == 1 &&
        S.O.Out[A] == S.T.Sink)
      return true;
    // A byte or a half is stored by rewriting the word around it.
    const uint32_t Grain = std::min<uint32_t>(Use.Size, 4);
    return Use.Address >= alignDown(Home.Value, Grain) &&
           Use.range().End <= alignTo(Home.Value + Home.Size, Grain) +
                                  (Use.Stores ? 0 : Overread);
  }

  void report(const Step &S, const Symbol &Home, const Access &Use) const {
    const bool IsStack = Home.Kind == SymbolKind::Undefined;
    S.fault("out of bounds: " + Use.describe(P) + " is at offset " +
            Twine(int32_t(Use.Address - Home.Value)) + " of " +
            (IsStack ? Home.Name : "'" + Home.Name + "'") + ", which has " +
            Twine(Home.Size) + " bytes");
  }

  Source difference(const Step &S) {
    const Source From = source(S, D);
    // One symbol's end is often the next one's start, so this may be a length
    // or a distance. Adding it to a pointer leaves the sum to speak for itself.
    if (From.Plus && isM(S, B) && source(S, B).Plus != From.Plus &&
        oldValue(S, B) == From.Plus->Value + From.Plus->Size)
      return -From;
    return source(S, B) + -From;
  }

  /// Copying, selecting and aligning keep a pointer's symbol.
  Source selected(const Step &S, uint32_t Result) {
    const Form &Shape = S.O.Inst->form();
    for (const unsigned I : {D, B, A})
      if (isM(S, I) && Shape.reads(I) && oldValue(S, I) == Result)
        return source(S, I);
    return alignDown(Result, 16) == alignDown(oldValue(S, B), 16) ? source(S, B)
                                                                  : Source();
  }

  Source sourceOfResult(const Step &S, uint32_t Result) {
    const StringRef Name = S.O.Inst->form().Mnemonic;
    if (Name == "add")
      return source(S, B) + source(S, D);
    if (Name == "sub")
      return difference(S);
    if (is_contained({"or", "and", "andc", "max", "min", "movz"}, Name))
      return selected(S, Result);
    if (Name == "get" && Result == S.T.Regs[reg::WorkerBase])
      return Registers[S.T.Id][reg::WorkerBase];
    if (!S.Accesses.empty() && S.Accesses[0].Size == 4)
      return Spilled.lookup(S.Accesses[0].Address);
    return {};
  }

  void propagate(const Step &S) {
    for (const Access &Use : S.Accesses)
      for (unsigned I = 0; Use.Stores && I < Use.Size; I += 4)
        Spilled[Use.Address + I] = source(S, A);
    const Form &Shape = S.O.Inst->form();
    if (!Shape.NumResults || !isM(S, A) || S.O.Out[A] == S.T.Sink)
      return;
    Source *Result = shadow(S, A);
    if (S.O.Inst->opcode() == Tile::TAPACK) {
      const Source Second = {source(S, D).Plus};
      Result[0] = {source(S, B).Plus, nullptr, source(S, E).Plus};
      Result[1] = Second;
      return;
    }
    const Source Known = sourceOfResult(S, *S.O.Out[A]);
    *Result = Known.isKnown() ? Known : byValue(*S.O.Out[A]);
  }

  Machine &M;
  const Program &P;
  const uint32_t Overread;
  std::array<bool, NumWorkers + 1> IsActive = {};
  std::array<Symbol, NumWorkers + 1> Stacks;
  std::array<std::array<Source, reg::A0>, NumWorkers + 1> Registers;
  DenseMap<uint32_t, Source> Spilled; ///< By address.
};

} // namespace

std::unique_ptr<Observer> run::makeBoundsCheck(Machine &M, uint32_t Overread) {
  return std::make_unique<BoundsCheck>(M, Overread);
}
