//===- Profile.cpp - Issue counts, and the deepest stack seen -------------===//

#include "Observer.h"
#include "tessera/Object/LineTable.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

namespace {

class Profiler : public Observer {
public:
  Profiler(Machine &M, raw_ostream &OS) : P(M.Prog), OS(OS) {}

  void observe(const Step &S) override {
    ++Issues[S.O.Address];
    ++Total;
    const Thread &T = S.T;
    const uint32_t Top = T.Stack.End - (T.isWorker() ? WorkerScratchBytes : 0);
    int32_t &Depth = Deepest[unsigned(T.context())];
    if (T.UsesStack)
      Depth = std::max<int32_t>(Depth, Top - T.Regs[reg::SP]);
    for (const Access &Use : S.Accesses)
      if (T.Stack.contains(Use.Address))
        Depth = std::max<int32_t>(Depth, Top - Use.Address);
  }

  void finish(Diagnostics &) override {
    const LineTable Lines(P.image());
    printCounts("function", [&](uint32_t Address) {
      const Symbol *Function = P.labelAt(Address);
      return Function ? Function->Name.str() : "(no symbol)";
    });
    printCounts("line", [&](uint32_t Address) {
      const std::optional<SourceLine> Line = Lines.find(Address);
      return Line ? (Line->File + ":" + Twine(Line->Line)).str()
                  : P.describe(Address);
    });
    OS << "total: " << Total << " issues\n";
    if (!P.stacks().Workers.size())
      return;
    printDepth(Context::Supervisor, P.stacks().Supervisor.size());
    printDepth(Context::Worker, P.stacks().workerStack(0).size());
  }

private:
  /// The busiest first, and then in the order of memory.
  void printCounts(StringRef Heading,
                   function_ref<std::string(uint32_t)> Name) {
    struct Row {
      uint64_t Count = 0;
      uint32_t Address = UINT32_MAX;
    };
    StringMap<Row> Rows;
    for (const auto &[Address, Count] : Issues) {
      Row &R = Rows[Name(Address)];
      R = {R.Count + Count, std::min(R.Address, Address)};
    }
    auto Sorted = to_vector(make_pointer_range(Rows));
    sort(Sorted, [](const auto *X, const auto *Y) {
      return std::pair(Y->second.Count, X->second.Address) <
             std::pair(X->second.Count, Y->second.Address);
    });
    OS << "    issues   share  " << Heading << '\n';
    for (const auto *R : Sorted)
      OS << format_decimal(R->second.Count, 10)
         << format(" %6.1f%%  ", 100.0 * R->second.Count / Total) << R->first()
         << '\n';
    OS << '\n';
  }

  void printDepth(Context C, uint32_t Reserved) {
    OS << "deepest " << contextName(C) << " stack: " << Deepest[unsigned(C)]
       << " of " << Reserved << " bytes\n";
  }

  const Program &P;
  raw_ostream &OS;
  DenseMap<uint32_t, uint64_t> Issues; ///< By address.
  uint64_t Total = 0;
  int32_t Deepest[2] = {}; ///< By Context.
};

} // namespace

std::unique_ptr<Observer> run::makeProfiler(Machine &M, raw_ostream &OS) {
  return std::make_unique<Profiler>(M, OS);
}
