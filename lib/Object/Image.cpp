//===- Image.cpp - Reading what the linker adds to an image ---------------===//

#include "tessera/Object/Image.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

static Error failIn(const ObjectFile &Image, const Section &S,
                    const Twine &Message) {
  return createFileError(
      Image.name(), createStringError("section " + S.Name + ": " + Message));
}

Expected<std::optional<StackAreas>>
tessera::readStackAreas(const ObjectFile &Image) {
  const Section *Supervisor = Image.findSection(image::SupervisorStackSection);
  const Section *Workers = Image.findSection(image::WorkerStacksSection);
  if (!Supervisor || !Workers)
    return std::nullopt;
  const ArchInfo &Memory = archInfo(Image.target());
  for (const Section *S : {Supervisor, Workers})
    if (S->Address < Memory.MemoryBase ||
        S->Address + S->Size > Memory.MemoryEnd)
      return failIn(Image, *S, "sh_addr is outside tile memory");
  if (Workers->Size % NumWorkers ||
      Workers->Size < NumWorkers * WorkerScratchBytes)
    return failIn(Image, *Workers,
                  "sh_size is not that of six equal stacks with their scratch");
  return StackAreas{
      {Supervisor->Address, Supervisor->Address + Supervisor->Size},
      {Workers->Address, Workers->Address + Workers->Size}};
}

Expected<std::optional<StackMetadata>>
tessera::readStackMetadata(const ObjectFile &Image, StringSaver &Names) {
  const Section *S = Image.findSection(image::StackMetadataSection);
  if (!S)
    return std::nullopt;
  Expected<StackMetadata> Metadata =
      StackMetadata::fromJSON(toStringRef(S->Data), Names);
  if (!Metadata)
    return failIn(Image, *S, toString(Metadata.takeError()));
  return std::move(*Metadata);
}
