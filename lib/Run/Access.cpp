//===- Access.cpp - Which addresses a load or store may use ---------------===//
//
// Each rule either refuses an address, or narrows the range around it that the
// same instruction may use without asking again. Besides the hardware's rules
// there are two of ours: stacks are not overrun, and stores stay in the image.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

std::string Access::describe(const Program &P) const {
  return std::to_string(Size) + "-byte " +
         (Stores ? "store to " : "load from ") + P.describe(Address);
}

namespace {

class AccessCheck {
public:
  AccessCheck(const Thread &T, const Op &O, Access Use)
      : T(T), O(O), Use(Use), P(T.Tile->Prog), Allowed(P.memory()) {}

  Expected<AddressRange> run() {
    // The stacks lie just above the code, so an overrun may be a conflict too.
    for (const auto Rule :
         {&AccessCheck::checkAddress, &AccessCheck::checkStack,
          &AccessCheck::checkFetch, &AccessCheck::checkStore})
      if (Error Failed = (this->*Rule)())
        return Failed;
    return Allowed;
  }

private:
  /// Returns whether the access lies in \p Range.
  bool keepWithin(AddressRange Range) {
    Allowed = {std::max(Allowed.Begin, Range.Begin),
               std::min(Allowed.End, Range.End)};
    return Range.contains(Use.Address) && Use.range().End <= Range.End;
  }

  /// Returns whether the access lies outside \p Range.
  bool keepClearOf(AddressRange Range) {
    return !Range.size() ||
           keepWithin(Use.Address < Range.Begin
                          ? AddressRange{0, Range.Begin}
                          : AddressRange{Range.End, UINT32_MAX});
  }

  Error refuse(StringRef Kind, const Twine &Reason) const {
    return createStringError(Kind + ": " + Use.describe(P) + " " + Reason);
  }

  Error checkAddress() {
    if (!P.memory().contains(Use.Address))
      return refuse("INVALID_ADDR", "is outside tile memory");
    if (Use.Address % Use.Size)
      return refuse("INVALID_ADDR", "is not aligned");
    if (Use.Interleaved && !keepClearOf(P.region0()))
      return refuse("INVALID_ADDR",
                    "needs interleaved memory, which begins at " +
                        hex(P.region0().End));
    return Error::success();
  }

  /// Fetching runs ahead of $PC, and takes the port of each element it touches.
  Error checkFetch() {
    const uint32_t First = O.Body.size() ? O.Body.Begin : O.Address + 4;
    const uint32_t Last =
        O.Body.size() ? O.Body.End : O.Address + (T.isWorker() ? 16 : 64);
    const auto End = uint32_t(alignTo(Last + 1, ElementBytes));
    if (keepClearOf(
            {alignDown(First, ElementBytes), std::min(End, P.region0().End)}))
      return Error::success();
    return refuse("CONFLICT", "is in a memory element that instructions are "
                              "being fetched from");
  }

  bool goesThrough(unsigned Reg) const {
    for (unsigned I = 0; I < MaxOperands; ++I)
      if (Use.Pointers >> I & 1 && O.In[I] == &T.Regs[Reg])
        return true;
    return false;
  }

  /// Workers may use the supervisor's stack, where their vertex state often is,
  /// but not write to each other's.
  bool meansOwnStack() const {
    if (T.UsesStack && goesThrough(reg::SP))
      return true;
    return T.isWorker() &&
           (goesThrough(reg::WorkerBase) ||
            (Use.Stores && P.stacks().Workers.contains(Use.Address)));
  }

  Error checkStack() {
    if (!T.Stack.End || !meansOwnStack() || keepWithin(T.Stack))
      return Error::success();
    const uint32_t Scratch = T.isWorker() ? WorkerScratchBytes : 0;
    const std::string Stack =
        "the " + std::to_string(T.Stack.size() - Scratch) + "-byte stack";
    if (Use.Address < T.Stack.Begin)
      return refuse("stack overrun", "is " +
                                         Twine(T.Stack.Begin - Use.Address) +
                                         " bytes below " + Stack);
    const std::string Past = "ends " +
                             std::to_string(Use.range().End - T.Stack.End) +
                             " bytes above ";
    if (!Scratch)
      return refuse("stack overrun", Past + Stack);
    return refuse("scratch overrun",
                  Past + "the " + Twine(Scratch) + "-byte scratch area");
  }

  /// No store is narrower than a word, so a section's last word counts whole.
  Error checkStore() {
    if (!Use.Stores)
      return Error::success();
    const Section *First = P.sectionAt(Use.Address);
    const Section *Last = P.sectionAt(Use.range().End - 4);
    if (!First || !Last)
      return refuse("stray store", "is outside every section of the image");
    keepWithin({First->Address & ~3U, (Last->Address + Last->Size + 3) & ~3U});
    return Error::success();
  }

  const Thread &T;
  const Op &O;
  const Access Use;
  const Program &P;
  AddressRange Allowed;
};

} // namespace

Op *run::checkAccess(Thread &T, Op &O, Port P, uint32_t Address) {
  Machine &M = *T.Tile;
  const Access Use{P, Address};
  Expected<AddressRange> Allowed = AccessCheck(T, O, Use).run();
  if (!Allowed)
    return T.fault(toString(Allowed.takeError()));

  const bool ChangesCode = P.Stores && M.Prog.sectionAt(Address)->isCode();
  if (ChangesCode)
    M.unbindAll();
  if (M.LogsAccesses)
    M.Accesses.push_back(Use);

  const auto Begin = uint32_t(alignTo(Allowed->Begin, P.Size));
  O.Windows[P.Index] = {Begin, (Allowed->End - Begin) / P.Size};
  Op *Next = O.Alone(T, O);
  if (ChangesCode || M.LogsAccesses)
    O.Windows[P.Index] = {};
  return Next;
}
