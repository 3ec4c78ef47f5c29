//===- Image.h - Reading what the linker adds to an image -----------------===//
//
// A failure is a FileError.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_OBJECT_IMAGE_H
#define TESSERA_OBJECT_IMAGE_H

#include "tessera/ABI/Image.h"
#include "tessera/ABI/StackMetadata.h"
#include "tessera/Object/ObjectFile.h"

namespace tessera {

/// Empty for an image from another linker. The areas lie within tile memory.
Expected<std::optional<StackAreas>> readStackAreas(const ObjectFile &Image);

/// Empty for an image from another linker. Its names are kept in \p Names.
Expected<std::optional<StackMetadata>>
readStackMetadata(const ObjectFile &Image, llvm::StringSaver &Names);

inline bool isSimulationOnly(const ObjectFile &Image) {
  return Image.findSection(image::SimulationOnlySection);
}

} // namespace tessera

#endif
