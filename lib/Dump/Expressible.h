//===- Expressible.h - Whether any source gives an object -----------------===//

#ifndef TESSERA_LIB_DUMP_EXPRESSIBLE_H
#define TESSERA_LIB_DUMP_EXPRESSIBLE_H

#include "tessera/Object/ObjectFile.h"

namespace tessera::listing {

/// True for the symbols that source names; the assembler makes the others.
bool isNamedInSource(const Symbol &S);

/// Fails for what a source cannot say.
Error checkExpressible(const ObjectFile &Object);

} // namespace tessera::listing

#endif
