//===- StackRecords.h - What an object declares about its stack use -------===//

#ifndef TESSERA_ANALYSIS_STACKRECORDS_H
#define TESSERA_ANALYSIS_STACKRECORDS_H

#include "tessera/Object/ObjectFile.h"

namespace tessera {

/// One DEF_STACK_USAGE or DEF_STACK_SIZE_OWN, or a compiler's frame size.
struct SizeRecord {
  const Relocation *Function;
  uint32_t Bytes;
  bool IsTotal;          ///< Bytes includes the function's callees.
  uint32_t SectionIndex; ///< Of the record itself.
};

/// One DEF_FUNC_CALL_PTRS.
struct CalleeRecord {
  const Relocation *Function;
  ArrayRef<Relocation> Callees; ///< What it may call through a pointer.
};

struct StackRecords {
  std::vector<SizeRecord> Sizes;
  std::vector<CalleeRecord> Callees;
};

/// The result points into \p Object. A failure is a FileError.
Expected<StackRecords> readStackRecords(const ObjectFile &Object);

} // namespace tessera

#endif
