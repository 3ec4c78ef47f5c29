//===- Parallel.cpp - Independent jobs on several threads -----------------===//
//
// llvm::parallelFor takes its thread count from a global, which a library must
// not set, and leaves the calling thread idle.
//
//===----------------------------------------------------------------------===//

#include "tessera/Support/Parallel.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <thread>
#include <vector>

void tessera::parallelFor(size_t Count, unsigned Threads,
                          function_ref<void(size_t)> Job) {
  std::atomic<size_t> Next = 0;
  auto Work = [&] {
    for (size_t I = Next++; I < Count; I = Next++)
      Job(I);
  };
  if (!Threads && Count > 1)
    Threads = llvm::hardware_concurrency().compute_thread_count();
  std::vector<std::jthread> Others;
  for (size_t I = 1; I < std::min<size_t>(Threads, Count); ++I)
    Others.emplace_back(Work);
  Work();
}
