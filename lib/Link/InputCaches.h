//===- InputCaches.h - What Inputs works out only when asked --------------===//
//
// A fault in a shared object recurs in every tile, and explaining it costs more
// than linking one.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_LINK_INPUTCACHES_H
#define TESSERA_LIB_LINK_INPUTCACHES_H

#include "tessera/Link/Inputs.h"
#include "tessera/Object/LineTable.h"
#include <map>
#include <mutex>

namespace tessera {

/// Computes each key's value once, whichever threads ask.
template <typename Key, typename Value> class Memo {
public:
  template <typename Fn> const Value &get(const Key &K, Fn Compute) {
    const std::lock_guard Lock(Mutex);
    auto It = Values.find(K);
    if (It == Values.end())
      It = Values.emplace(K, Compute()).first;
    return It->second;
  }
  bool contains(const Key &K) {
    const std::lock_guard Lock(Mutex);
    return Values.contains(K);
  }

private:
  std::mutex Mutex;
  std::map<Key, Value> Values;
};

struct Inputs::Caches {
  Memo<FileId, LineTable> Lines;
  Memo<std::pair<SectionId, uint32_t>, SourcePos> Places;
  Memo<std::string, std::string> Advice;
  Memo<std::string, std::vector<NameId>> Matches;
};

} // namespace tessera

#endif
