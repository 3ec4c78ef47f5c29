//===- LinkerFuzzer.cpp - Any bytes as the linker's input -----------------===//
//
// Seed it with objects, archives, images and tiles files. The last two bytes,
// which few objects need, pick the options. Whatever links must read back as a
// sound image, and link to the same bytes again from the shared proofs.
//
//===----------------------------------------------------------------------===//

#include "tessera/Link/Listings.h"
#include "tessera/Link/Report.h"
#include "tessera/Object/Image.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace tessera;

static LinkOptions chooseOptions(uint16_t Bits) {
  auto Next = [&] { return std::exchange(Bits, Bits >> 1) & 1; };
  LinkOptions Options;
  Options.CollectGarbage = Next();
  Options.FoldIdenticalCode = Next();
  Options.SimulationOnly = Next();
  Options.Strip = Next();
  Options.RawBinary = Next();
  Options.Stacks.WarnAll = Next();
  if (Next())
    Options.Stacks.SupervisorStack = Options.Stacks.WorkerStack = 64;
  if (Next())
    Options.Codelets = {"*"};
  if (Next())
    Options.Entry = "main";
  if (Next())
    Options.Assignments = {{"ROWS", "", 12}, {"table", "main", 4}};
  if (Next())
    Options.Reserved = {{0x4c020, 0x4c041}, {0x54000, 0x80000}};
  if (Next())
    Options.SectionStarts.push_back({".text", 0x4ff80});
  if (Next())
    Options.SectionStarts.push_back({".data", 0x50040});
  return Options;
}

static Error readImage(MemoryBufferRef Bytes) {
  Expected<ObjectFile> Image = ObjectFile::read(Bytes);
  if (!Image)
    return Image.takeError();
  BumpPtrAllocator Memory;
  StringSaver Names(Memory);
  return joinErrors(readStackAreas(*Image).takeError(),
                    readStackMetadata(*Image, Names).takeError());
}

static void link(MemoryBufferRef Bytes, const LinkOptions &Options,
                 bool WholeArchive, Diagnostics &Diags) {
  const auto In = Inputs::read({{Bytes, WholeArchive}}, {}, 1, Diags);
  if (!In)
    return;
  const Linker Link(*In, Options, Diags);
  if (Diags.hasErrors())
    return;
  const TileSpec Spec;
  const std::optional<LinkedTile> Tile = Link.link(Spec, Diags);
  if (!Tile)
    return;
  printMap(*Tile, nulls());
  printMemoryUsage(*Tile, nulls());
  printWhyLive(*Tile, cantFail(GlobPattern::create("*n")), nulls());
  Report Pages;
  Pages.add({}, Report::Page(*Tile));
  Pages.print({}, Diags, nulls());
  if (!Tile->Image || Options.RawBinary)
    return;
  if (Error E = readImage({*Tile->Image, "output"}))
    report_fatal_error(std::move(E));
  const std::optional<LinkedTile> Again = Link.link(Spec, Diags);
  if (!Again || Again->Image != Tile->Image)
    report_fatal_error("a second link gave other bytes");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  if (Size < 2)
    return 0;
  const StringRef Bytes(reinterpret_cast<const char *>(Data), Size);
  Diagnostics Diags;
  if (Bytes.starts_with('{')) {
    TilePlan::parse(*MemoryBuffer::getMemBuffer({Bytes, "input"}, false),
                    Diags);
  } else {
    const uint16_t Bits = support::endian::read16le(Bytes.end() - 2);
    consumeError(readImage({Bytes, "input"}));
    link({Bytes, "input"}, chooseOptions(Bits), !(Bits >> 15), Diags);
  }
  Diags.print(nulls(), "tile-ld");
  return 0;
}
