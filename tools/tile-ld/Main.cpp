//===- Main.cpp - The command line of tile-ld -----------------------------===//

#include "Driver/Options.h"
#include "Outputs.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Limits.h"
#include "tessera/Support/Parallel.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::options;

/// True if an option that has two values has \p Other, and not \p Default.
static bool choiceOption(const InputArgList &Args, OptSpecifier Id,
                         StringRef Default, StringRef Other,
                         Diagnostics &Diags) {
  const StringRef Value = Args.getLastArgValue(Id, Default);
  if (Value != Default && Value != Other)
    Diags.error("option '" + Args.getLastArg(Id)->getSpelling().rtrim('=') +
                "' needs '" + Default + "' or '" + Other + "', not '" + Value +
                "'");
  return Value == Other;
}

static std::optional<uint32_t> parseAddress(StringRef Text, unsigned Radix) {
  uint32_t Address = 0;
  if (Text.consume_front_insensitive("0x"))
    Radix = 16;
  if (Text.getAsInteger(Radix, Address))
    return std::nullopt;
  return Address;
}

static void readPlacement(const InputArgList &Args, LinkOptions &Options,
                          Diagnostics &Diags) {
  for (const Arg *A : Args.filtered(OPT_section_start)) {
    const auto [Name, Text] = StringRef(A->getValue()).rsplit('=');
    if (const auto Address = parseAddress(Text, 16); Address && !Name.empty())
      Options.SectionStarts.push_back({Name.str(), *Address});
    else
      Diags.error("option '--section-start' needs a section, '=' and a "
                  "hexadecimal address, not '" +
                  Twine(A->getValue()) + "'");
  }
  for (const Arg *A : Args.filtered(OPT_reserve)) {
    const auto [Low, High] = StringRef(A->getValue()).split(':');
    if (const auto Begin = parseAddress(Low, 10), End = parseAddress(High, 10);
        Begin && End)
      Options.Reserved.push_back({*Begin, *End});
    else
      Diags.error("option '--reserve' needs two addresses, as in "
                  "0x50000:0x51000, not '" +
                  Twine(A->getValue()) + "'");
  }
  Options.Stacks.SupervisorStack =
      numberOption(Args, OPT_supervisor_stack, Diags, stack_record::SizeMask);
  Options.Stacks.WorkerStack =
      numberOption(Args, OPT_worker_stack, Diags, stack_record::SizeMask);
}

static LinkOptions readOptions(const InputArgList &Args, Diagnostics &Diags) {
  LinkOptions Options;
  Options.Entry = Args.getLastArgValue(OPT_entry);
  Options.Codelets = Args.getAllArgValues(OPT_codelet);
  Options.Undefined = Args.getAllArgValues(OPT_undefined);
  for (const Arg *A : Args.filtered(OPT_defsym)) {
    const auto [Name, Expression] = StringRef(A->getValue()).split('=');
    if (Expected<Assignment> Parsed = Assignment::parse(Name, Expression);
        Diags.check(Parsed.takeError()))
      Options.Assignments.push_back(std::move(*Parsed));
  }
  readPlacement(Args, Options, Diags);
  Options.Stacks.WarnAll = Args.hasArg(OPT_wall);
  Options.CollectGarbage =
      Args.hasFlag(OPT_gc_sections, OPT_no_gc_sections, false);
  Options.FoldIdenticalCode = choiceOption(Args, OPT_icf, "none", "all", Diags);
  Options.SimulationOnly = Args.hasArg(OPT_simulation_only);
  Options.Strip = Args.hasArg(OPT_strip);
  Options.RawBinary = choiceOption(Args, OPT_oformat, "elf", "binary", Diags);
  return Options;
}

static OutputRequest readRequest(const InputArgList &Args,
                                 const LinkOptions &Options,
                                 Diagnostics &Diags) {
  for (const Arg *A :
       Args.filtered(OPT_output, OPT_out_dir, OPT_map, OPT_stack_json,
                     OPT_report, OPT_tiles, OPT_entry))
    if (!*A->getValue())
      Diags.error("option '" + A->getSpelling().rtrim('=') + "' needs a value");
  OutputRequest Request;
  Request.HasTiles = Args.hasArg(OPT_tiles);
  Request.Image =
      Args.getLastArgValue(OPT_output, Request.HasTiles ? "" : "a.out");
  Request.Folder = Args.getLastArgValue(OPT_out_dir);
  Request.Map = Args.getLastArgValue(OPT_map);
  Request.StackJSON = Args.getLastArgValue(OPT_stack_json);
  Request.Report = Args.getLastArgValue(OPT_report);
  Request.PrintMemoryUsage = Args.hasArg(OPT_print_memory_usage);
  if (Options.RawBinary)
    Request.Extension = ".bin";
  for (const Arg *A : Args.filtered(OPT_why_live)) {
    if (Expected<GlobPattern> Pattern = GlobPattern::create(A->getValue()))
      Request.WhyLive.push_back(std::move(*Pattern));
    else
      Diags.error("--why-live '" + Twine(A->getValue()) +
                  "': " + toString(Pattern.takeError()));
  }

  const StringRef Image = Request.Image;
  const bool IsArchive =
      Image.ends_with(".a") || Image == "-" || Image.starts_with("/dev/");
  if (!Request.HasTiles && !Request.Folder.empty())
    Diags.error("--out-dir is for --tiles; name one image with -o");
  else if (Request.HasTiles &&
           (Request.Folder.empty() ? !IsArchive : !Image.empty()))
    Diags.error("--tiles needs either --out-dir DIR or -o FILE.a");
  return Request;
}

static std::string findLibrary(const InputArgList &Args, StringRef Name,
                               Diagnostics &Diags) {
  const std::string File = Name.starts_with(':') ? Name.drop_front().str()
                                                 : ("lib" + Name + ".a").str();
  for (const Arg *A : Args.filtered(OPT_library_path))
    if (std::string Path = A->getValue() + ("/" + File); sys::fs::exists(Path))
      return Path;
  Diags.error("cannot find " + File + ", for -l" + Name + ", in any -L folder");
  return "";
}

/// Appends the path of each input, and makes room for its contents.
static void listInputs(const InputArgList &Args,
                       std::vector<std::string> &Paths,
                       std::vector<InputBuffer> &Buffers, Diagnostics &Diags) {
  bool WholeArchive = false;
  for (const Arg *A : Args.filtered(OPT_INPUT, OPT_library, OPT_whole_archive,
                                    OPT_no_whole_archive)) {
    const Option &Is = A->getOption();
    if (!A->getNumValues()) {
      WholeArchive = Is.matches(OPT_whole_archive);
      continue;
    }
    Paths.push_back(Is.matches(OPT_library)
                        ? findLibrary(Args, A->getValue(), Diags)
                        : A->getValue());
    Buffers.push_back({{}, WholeArchive});
  }
}

static std::optional<TilePlan> readPlan(const InputArgList &Args,
                                        Diagnostics &Diags) {
  if (!Args.hasArg(OPT_tiles))
    return TilePlan{.Groups = {TileGroup()}};
  const StringRef Path = Args.getLastArgValue(OPT_tiles);
  auto Text = readText(Path, limits::TilesFileBytes);
  if (!Diags.check(Text.takeError()))
    return std::nullopt;
  return TilePlan::parse(**Text, Diags);
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  const LinkOptions Options = readOptions(Args, Diags);
  const OutputRequest Request = readRequest(Args, Options, Diags);
  const unsigned Threads =
      numberOption(Args, OPT_threads, Diags, /*Max=*/1024).value_or(0);
  std::vector<std::string> Paths;
  std::vector<InputBuffer> Buffers;
  listInputs(Args, Paths, Buffers, Diags);
  const std::optional<TilePlan> Plan = readPlan(Args, Diags);
  if (Diags.hasErrors())
    return;

  const size_t NumShared = Paths.size();
  append_range(Paths, Plan->Objects);
  Buffers.resize(Paths.size());
  std::vector<std::optional<Expected<std::unique_ptr<MemoryBuffer>>>> Files(
      Paths.size());
  constexpr size_t FilesWorthThreads = 500;
  parallelFor(Paths.size(), Paths.size() < FilesWorthThreads ? 1 : Threads,
              [&](size_t I) { Files[I].emplace(readFile(Paths[I])); });
  // A file that cannot be read does not stop the others being checked.
  const bool AllRead = all_of(Files, [](auto &File) { return bool(*File); });
  for (auto [File, Input] : zip(Files, Buffers)) {
    if (!Diags.check(File->takeError()))
      continue;
    Input.Buffer = (**File)->getMemBufferRef();
    if (!AllRead)
      Inputs::read(Input, {}, Threads, Diags);
  }
  if (!AllRead)
    return;

  std::unique_ptr<const Inputs> In =
      Inputs::read(ArrayRef(Buffers).take_front(NumShared),
                   ArrayRef(Buffers).drop_front(NumShared), Threads, Diags);
  if (!In)
    return;
  auto Link = std::make_unique<const Linker>(*In, Options, Diags);
  if (Request.HasTiles)
    Paths.emplace_back(Args.getLastArgValue(OPT_tiles));
  if (!Diags.hasErrors())
    linkToOutputs(*Link, *Plan, Request, Paths, Threads, Diags);
  BuryPointer(std::move(Link));
  BuryPointer(std::move(In));
}

int main(int Argc, char **Argv) {
  return toolMain(Argc, Argv,
                  {"tile-ld", "[options] <object|archive>...",
                   "Link objects into tile images", run},
                  Table());
}
