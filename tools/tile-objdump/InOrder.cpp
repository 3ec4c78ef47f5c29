//===- InOrder.cpp - Jobs on several threads, with their output in order --===//

#include "InOrder.h"
#include "tessera/Support/Parallel.h"
#include "llvm/Support/raw_ostream.h"
#include <condition_variable>
#include <map>
#include <mutex>

using namespace llvm;
using namespace tessera;

/// Past this much output that cannot be printed yet, jobs wait for their turn.
static constexpr size_t MostHeldBytes = 4 << 20;

namespace {

/// Prints the output of the earliest unfinished job, and holds the rest.
class Sequencer {
public:
  Sequencer(raw_ostream &OS, Diagnostics &Diags) : OS(OS), Diags(Diags) {}

  void write(size_t Job, StringRef Text) {
    std::unique_lock Lock(Mutex);
    Moved.wait(Lock, [&] { return Job == Turn || HeldBytes < MostHeldBytes; });
    if (Job == Turn) {
      OS << Text;
      return;
    }
    Held[Job].Text += Text;
    HeldBytes += Text.size();
  }

  void finish(size_t Job, Diagnostics Own) {
    const std::scoped_lock Lock(Mutex);
    Held[Job].Finished = std::move(Own);
    for (auto It = Held.begin(); It != Held.end() && It->first == Turn;
         ++Turn) {
      const auto [Text, Finished] = std::move(It->second);
      It = Held.erase(It);
      OS << Text;
      HeldBytes -= Text.size();
      if (!Finished)
        break;
      Diags.append(*Finished);
    }
    Moved.notify_all();
  }

private:
  struct Output {
    std::string Text;
    std::optional<Diagnostics> Finished;
  };

  raw_ostream &OS;
  Diagnostics &Diags;
  std::mutex Mutex;
  std::condition_variable Moved;
  size_t Turn = 0, HeldBytes = 0;
  std::map<size_t, Output> Held;
};

class JobStream final : public raw_ostream {
public:
  JobStream(Sequencer &Order, size_t Job) : Order(Order), Job(Job) {
    SetBufferSize(64 << 10);
  }

private:
  void write_impl(const char *Bytes, size_t Size) override {
    Order.write(Job, {Bytes, Size});
    Written += Size;
  }
  uint64_t current_pos() const override { return Written; }

  Sequencer &Order;
  const size_t Job;
  uint64_t Written = 0;
};

} // namespace

void tessera::printInOrder(
    size_t Count, unsigned Threads, raw_ostream &OS, Diagnostics &Diags,
    function_ref<void(size_t, raw_ostream &, Diagnostics &)> Job) {
  if (Count == 1)
    return Job(0, OS, Diags);
  Sequencer Order(OS, Diags);
  parallelFor(Count, Threads, [&](size_t I) {
    JobStream To(Order, I);
    Diagnostics Own;
    Job(I, To, Own);
    To.flush();
    Order.finish(I, std::move(Own));
  });
}
