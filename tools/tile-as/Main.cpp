//===- Main.cpp - tile-as: the assembler ----------------------------------===//

#include "Driver/Options.h"
#include "Outputs.h"
#include "tessera/Assemble/Assemble.h"
#include "tessera/Support/Depfile.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::options;

static SmallVector<Arch> readTargets(const InputArgList &Args,
                                     Diagnostics &Diags) {
  SmallVector<Arch> Targets;
  for (const StringRef Name : split(
           Args.getLastArgValue(OPT_target, archInfo(DefaultArch).Name), ',')) {
    Expected<Arch> Target = parseArch(Name);
    if (Diags.check(Target.takeError()) && !is_contained(Targets, *Target))
      Targets.push_back(*Target);
  }
  return Targets;
}

static AssembleOptions readOptions(const InputArgList &Args,
                                   Diagnostics &Diags) {
  AssembleOptions Options;
  if (Args.hasArg(OPT_msupervisor))
    Options.Start = Context::Supervisor;
  Options.IncludeDirs = Args.getAllArgValues(OPT_I);
  for (const Arg *A : Args.filtered(OPT_D, OPT_U, OPT_include_))
    Options.Predefinitions.push_back(
        {A->getOption().matches(OPT_D)   ? Predefinition::Define
         : A->getOption().matches(OPT_U) ? Predefinition::Undefine
                                         : Predefinition::Include,
         A->getValue()});

  if (const StringRef Language = Args.getLastArgValue(OPT_x);
      !Language.empty()) {
    Options.Preprocess = Language == "assembler-with-cpp";
    if (!*Options.Preprocess && Language != "assembler")
      Diags.error("option '-x' needs assembler or assembler-with-cpp, not '" +
                  Language + "'");
  }

  for (const Arg *A : Args.filtered(OPT_W)) {
    // These are no warnings, and to drop them could change the code.
    if (StringRef(A->getValue()).starts_with("a,") ||
        StringRef(A->getValue()).starts_with("p,"))
      Diags.error("option '" + A->getAsString(Args) +
                  "' is not supported; give what it passes on directly");
    Options.Warnings.apply(A->getValue());
  }
  if (Args.hasArg(OPT_w))
    Options.Warnings.silence();

  Options.DebugLines = Args.hasFlag(OPT_g, OPT_g0, false);
  if (SmallString<128> Here; Options.DebugLines && !sys::fs::current_path(Here))
    Options.CompilationDir = Here.str();
  for (const Arg *A : Args.filtered(OPT_prefix_map)) {
    const StringRef Map = A->getValue();
    if (!Map.contains('='))
      Diags.error("option '-ffile-prefix-map' needs <old>=<new>, not '" + Map +
                  "'");
    Options.PrefixMap.emplace_back(Map.split('='));
  }
  return Options;
}

static OutputOptions readOutputOptions(const InputArgList &Args) {
  OutputOptions Options;
  Options.File = Args.getLastArgValue(OPT_o);
  Options.Folder = Args.getLastArgValue(OPT_out_dir);
  Options.IsText = Args.hasArg(OPT_E);
  Options.WriteDependencies = Args.hasArg(OPT_MD, OPT_MF);
  Options.Depfile = Args.getLastArgValue(OPT_MF);
  Options.PhonyRules = Args.hasArg(OPT_MP);
  SmallVector<std::string> Targets;
  for (const Arg *A : Args.filtered(OPT_MT, OPT_MQ))
    Targets.push_back(A->getOption().matches(OPT_MQ)
                          ? escapeForMake(A->getValue())
                          : A->getValue());
  Options.RuleTargets = join(Targets, " ");
  return Options;
}

static Expected<std::unique_ptr<MemoryBuffer>> readSource(StringRef Path) {
  if (is_contained({".c", ".cc", ".cpp", ".cxx"}, sys::path::extension(Path)))
    return createFileError(
        Path,
        createStringError("this is C or C++, and Tessera only assembles"));
  return readText(Path);
}

/// Runs the jobs of one source, which is read once, as a pipe must be.
static void runJobs(MutableArrayRef<Job> Jobs, AssembleOptions Options,
                    bool OnlyPreprocess, bool LineMarkers) {
  auto Source = readSource(Jobs.front().Source);
  if (!Jobs.front().Diags.check(Source.takeError()))
    return;
  for (Job &J : Jobs) {
    Options.Target = J.Target;
    J.Result = OnlyPreprocess
                   ? preprocessOnly(**Source, Options, LineMarkers, J.Diags)
                   : assemble(**Source, Options, J.Diags);
  }
}

/// Reports on one source, once for all the targets that it fares alike on.
static void report(ArrayRef<Job> Jobs, Diagnostics &Diags) {
  SmallVector<StringRef> Reported;
  for (const Job &J : Jobs) {
    if (J.Diags.all().empty() ||
        is_contained(Reported, archInfo(J.Target).Name))
      continue;
    SmallVector<StringRef> Alike;
    for (const Job &Other : Jobs)
      if (Other.Diags.all() == J.Diags.all())
        Alike.push_back(archInfo(Other.Target).Name);
    Diags.append(J.Diags);
    if (Alike.size() < Jobs.size() && J.Diags.all().front().Where.Line)
      Diags.note("when assembling for " + join(Alike, " and "));
    append_range(Reported, Alike);
  }
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  const std::vector<std::string> Sources = Args.getAllArgValues(OPT_INPUT);
  const SmallVector<Arch> Targets = readTargets(Args, Diags);
  const AssembleOptions Options = readOptions(Args, Diags);
  const OutputOptions Naming = readOutputOptions(Args);
  const unsigned Threads = numberOption(Args, OPT_j, Diags).value_or(0);
  if (Sources.empty())
    Diags.error("no input files");
  if (count(Sources, "-") > 1)
    Diags.error("standard input can be read only once");
  if (Diags.hasErrors())
    return;

  std::vector<Job> Jobs;
  for (const std::string &Source : Sources)
    for (const Arch Target : Targets)
      Jobs.push_back({Source, Target});
  const auto JobsOf = [&](size_t Source) {
    return MutableArrayRef(Jobs).slice(Source * Targets.size(), Targets.size());
  };
  const Outputs Files(Naming, Jobs, Targets.size());
  if (!Diags.check(Files.check()))
    return;

  const bool LineMarkers = !Args.hasArg(OPT_P);
  parallelFor(Sources.size(), Threads, [&](size_t I) {
    runJobs(JobsOf(I), Options, Naming.IsText, LineMarkers);
  });
  for (size_t I = 0; I < Sources.size(); ++I)
    report(JobsOf(I), Diags);
  if (!Diags.hasErrors())
    Files.write(Threads, Diags);
}

int main(int Argc, char **Argv) {
  // LLVM stops macros at a depth of 20. Our own, higher limit is to come first.
  const StringRef Depth = "asm-macro-max-nesting-depth";
  cl::getRegisteredOptions()[Depth]->addOccurrence(0, Depth,
                                                   utostr(limits::Nesting + 2));
  return toolMain(Argc, Argv,
                  {"tile-as", "[options] <file>...",
                   "The assembler for the IPU's tile processor", run},
                  Table());
}
