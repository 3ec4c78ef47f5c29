//===- Observer.h - Watching a run step by step ---------------------------===//
//
// Tracing, profiling and the optional checks look at each step after it is
// taken. A run that has none of them pays nothing for their existence.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_RUN_OBSERVER_H
#define TESSERA_RUN_OBSERVER_H

#include "Machine.h"
#include "tessera/Run/Run.h"

namespace tessera::run {

/// An issue group that has just run without a fault.
struct Step {
  Thread &T;
  const ThreadState &Before;
  const Op &O;
  ArrayRef<Access> Accesses;

  /// The registers that it wrote.
  uint32_t written() const {
    return reg::writtenBy(*O.Inst) | (O.Aux ? reg::writtenBy(*O.Aux->Inst) : 0);
  }

  /// Ends the run, blaming this step.
  Fault &fault(const Twine &Message) const {
    T.Tile->stop();
    return T.Tile->Failure.emplace(Fault{&T, Before, Message.str()});
  }
};

class Observer {
public:
  virtual ~Observer() = default;
  virtual void observe(const Step &S) = 0;
  /// Called once, however the run ends.
  virtual void finish(Diagnostics &Diags) {}
};

/// Each is made before the first step of \p M.
std::unique_ptr<Observer> makeTracer(llvm::raw_fd_ostream &OS);
std::unique_ptr<Observer> makeProfiler(Machine &M, raw_ostream &OS);
std::unique_ptr<Observer> makeBoundsCheck(Machine &M, uint32_t Overread);
/// \p Start readies another machine in the way that \p M was.
std::unique_ptr<Observer> makeUninitCheck(Machine &M, const RunOptions &Options,
                                          function_ref<void(Machine &)> Start);

/// The source line of the instruction at \p Address, or else just the image.
SourcePos sourceOf(const Program &P, uint32_t Address);

/// The context, the instruction, its line and the registers that it reads.
void reportFault(const Machine &M, const Fault &F, Diagnostics &Diags);

} // namespace tessera::run

#endif
