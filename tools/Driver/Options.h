//===- Options.h - The option table of the tool being compiled ------------===//
//
// Turns the Options.td in the tool's own folder into `OPT_*` ids and a table.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_TOOLS_DRIVER_OPTIONS_H
#define TESSERA_TOOLS_DRIVER_OPTIONS_H

#include "Driver/Driver.h"
#include "llvm/Option/Option.h"

namespace tessera::options {

using namespace llvm::opt;

enum OptionId {
  OPT_INVALID = 0,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

inline constexpr OptTable::Info Infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};

struct Table : GenericOptTable {
  Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, Infos) {
    setDashDashParsing(true);
  }
};

} // namespace tessera::options

#endif
