//===- Outputs.cpp - Linking into the files that were asked for -----------===//
//
// The files are open while the tiles link, and each tile is written and then
// forgotten. No image or stack metadata is moved into place until every byte of
// every output is known to be written.
//
//===----------------------------------------------------------------------===//

#include "Outputs.h"
#include "tessera/Link/Listings.h"
#include "tessera/Link/Report.h"
#include "tessera/Object/Archive.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/OutputFolder.h"
#include <chrono>

using namespace llvm;
using namespace tessera;

namespace {

/// A count on the terminal, for a link that takes long enough to wonder about.
class ProgressLine {
public:
  explicit ProgressLine(size_t Total) : Total(Total) {}
  ~ProgressLine() {
    if (IsShown)
      errs() << "\r\x1b[K";
  }

  void update(size_t Done) {
    if (Clock::now() < Due)
      return;
    Due = Clock::now() + std::chrono::milliseconds(100);
    IsShown = errs().is_displayed();
    if (IsShown)
      errs() << ("\rlinked " + Twine(Done) + " of " + Twine(Total) + " tiles")
                    .str();
  }

private:
  using Clock = std::chrono::steady_clock;
  size_t Total;
  Clock::time_point Due = Clock::now() + std::chrono::seconds(1);
  bool IsShown = false;
};

/// What one group of tiles adds to the outputs that they all share.
struct Contribution {
  std::string Image, Map, StackJSON, Printed;
  std::optional<Report::Page> Page;
};

class Outputs {
public:
  Outputs(const Linker &Link, const TilePlan &Plan,
          const OutputRequest &Request, unsigned Threads, Diagnostics &Diags);
  void run(ArrayRef<std::string> InputPaths);

private:
  void withFile(StringRef Path, raw_fd_ostream *&OS, function_ref<bool()> Fill);
  void flush(raw_fd_ostream *OS, StringRef Path);
  bool fillImages();
  bool fillStackJSON();
  bool fillMap();
  void writeReport();
  Contribution render(const TileGroup &Group, LinkedTile &Tile,
                      Diagnostics &TileDiags) const;
  void append(const TileGroup &Group, const Contribution &Part);
  std::string imageName(uint32_t Tile) const {
    return ("t_" + Twine(Tile) + Request.Extension).str();
  }

  const Linker &Link;
  const TilePlan &Plan;
  const OutputRequest &Request;
  unsigned Threads;
  Diagnostics &Diags;

  std::vector<std::string> ImageNames;
  OutputFolder Folder;
  std::optional<ArchiveStream> Archive;
  raw_fd_ostream *ImageOS = nullptr, *MapOS = nullptr, *StackOS = nullptr;
  Report Pages;
  size_t NumLaidOut = 0, NumInStackJSON = 0;
};

} // namespace

Outputs::Outputs(const Linker &Link, const TilePlan &Plan,
                 const OutputRequest &Request, unsigned Threads,
                 Diagnostics &Diags)
    : Link(Link), Plan(Plan), Request(Request), Threads(Threads), Diags(Diags),
      Folder(Request.Folder) {
  for (const TileGroup &Group : Plan.Groups)
    Group.Tiles.forEach(
        [&](uint32_t Tile) { ImageNames.push_back(imageName(Tile)); });
}

Contribution Outputs::render(const TileGroup &Group, LinkedTile &Tile,
                             Diagnostics &TileDiags) const {
  Contribution Part;
  raw_string_ostream Map(Part.Map), Printed(Part.Printed);
  if (MapOS)
    printMap(Tile, Map);
  if (!Request.WhyLive.empty())
    printWhyLive(Tile, Request.WhyLive, Printed);
  if (Request.PrintMemoryUsage)
    printMemoryUsage(Tile, Printed);
  if (!Request.Report.empty())
    Part.Page.emplace(Tile);
  if (!Tile.Image)
    return Part;

  if (StackOS)
    Part.StackJSON = Tile.Stacks.Metadata.toJSON();
  if (ImageOS)
    Part.Image = std::move(*Tile.Image);
  else
    Group.Tiles.forEach([&](uint32_t Number) {
      if (!TileDiags.hasErrors())
        TileDiags.check(Folder.add(imageName(Number), *Tile.Image));
    });
  return Part;
}

void Outputs::append(const TileGroup &Group, const Contribution &Part) {
  auto Print = [&](raw_ostream &OS, StringRef Text) {
    if (Request.HasTiles)
      OS << (NumLaidOut ? "\n" : "") << "Tiles " << Group.Tiles.str() << ":\n";
    OS << Text;
    if (&OS == &outs() || !Request.HasTiles)
      OS.flush();
  };
  if (MapOS)
    Print(*MapOS, Part.Map);
  if (!Part.Printed.empty())
    Print(outs(), Part.Printed);
  if (Part.Page)
    Pages.add(Group.Tiles, *Part.Page);
  ++NumLaidOut;

  if (!Part.StackJSON.empty() && Request.HasTiles)
    *StackOS << (NumInStackJSON++ ? "," : "") << R"({"tiles": ")"
             << Group.Tiles.str() << R"(", "stacks": )" << Part.StackJSON
             << '}';
  else if (StackOS)
    *StackOS << Part.StackJSON;
  if (Archive && !Part.Image.empty())
    Group.Tiles.forEach(
        [&](uint32_t Tile) { Archive->add(imageName(Tile), Part.Image); });
  else if (ImageOS)
    *ImageOS << Part.Image;
}

/// Calls \p Fill with \p OS open on \p Path, if that is wanted. The file is
/// kept if Fill returns true.
void Outputs::withFile(StringRef Path, raw_fd_ostream *&OS,
                       function_ref<bool()> Fill) {
  if (Path.empty())
    return void(Fill());
  bool IsAbandoned = false;
  Error Failed = writeFile(Path, [&](raw_ostream &File) {
    OS = static_cast<raw_fd_ostream *>(&File);
    IsAbandoned = !Fill();
    return IsAbandoned ? createStringError("the link failed")
                       : Error::success();
  });
  if (IsAbandoned)
    consumeError(std::move(Failed));
  else
    Diags.check(std::move(Failed));
}

void Outputs::flush(raw_fd_ostream *OS, StringRef Path) {
  if (!OS)
    return;
  OS->flush();
  if (OS->has_error())
    Diags.error({Path == "-" ? "<stdout>" : Path.str()}, OS->error().message());
  OS->clear_error();
}

void Outputs::writeReport() {
  TileSet All;
  for (const TileGroup &Group : Plan.Groups)
    All.add(Group.Tiles);
  All.normalize();
  Diags.check(writeFile(Request.Report, [&](raw_ostream &OS) {
    Pages.print(All, Diags, OS);
    return Error::success();
  }));
}

bool Outputs::fillMap() {
  ProgressLine Progress(ImageNames.size());
  linkTiles(
      Link, Plan, Threads,
      [&](const TileGroup &Group, LinkedTile &Tile, Diagnostics &TileDiags) {
        return [this, &Group, Part = render(Group, Tile, TileDiags)] {
          append(Group, Part);
        };
      },
      [&](size_t Done) { Progress.update(Done); }, Diags);
  if (NumLaidOut && !Request.Report.empty())
    writeReport();
  return NumLaidOut;
}

bool Outputs::fillStackJSON() {
  const bool IsList = StackOS && Request.HasTiles;
  if (IsList)
    *StackOS << "{\"format\": 1, \"tiles\": [\n";
  withFile(Request.Map, MapOS, [&] { return fillMap(); });
  if (IsList)
    *StackOS << "]}\n";
  flush(ImageOS, Request.Image);
  flush(StackOS, Request.StackJSON);
  flush(&outs(), "-");
  if (!Request.Folder.empty() && !Diags.hasErrors())
    Diags.check(Folder.commit(ImageNames));
  return !Diags.hasErrors();
}

bool Outputs::fillImages() {
  if (ImageOS && Request.HasTiles)
    Archive.emplace(*ImageOS);
  withFile(Request.StackJSON, StackOS, [&] { return fillStackJSON(); });
  return !Diags.hasErrors();
}

void Outputs::run(ArrayRef<std::string> InputPaths) {
  std::vector<std::string> Paths = {Request.Image, Request.Map,
                                    Request.StackJSON, Request.Report};
  erase(Paths, "");
  if (count(Paths, "-") > 1 ||
      (Request.Image == "-" &&
       (Request.PrintMemoryUsage || !Request.WhyLive.empty())))
    return Diags.error("two outputs would be written to standard output");
  const bool HasFolder = !Request.Folder.empty();
  for (const std::string &Name :
       ArrayRef(ImageNames).take_front(HasFolder ? ImageNames.size() : 0))
    Paths.push_back(Request.Folder + "/" + Name);
  if (!Diags.check(checkOutputs(InputPaths, Paths)) ||
      (HasFolder && !Diags.check(Folder.open())))
    return;
  withFile(Request.Image, ImageOS, [&] { return fillImages(); });
}

void tessera::linkToOutputs(const Linker &Link, const TilePlan &Plan,
                            const OutputRequest &Request,
                            ArrayRef<std::string> InputPaths, unsigned Threads,
                            Diagnostics &Diags) {
  Outputs(Link, Plan, Request, Threads, Diags).run(InputPaths);
}
