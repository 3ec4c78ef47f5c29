//===- Main.cpp - tile-run, which runs a tile image without an IPU --------===//

#include "Driver/Options.h"
#include "tessera/Run/Data.h"
#include "tessera/Run/Run.h"
#include "tessera/Support/Files.h"

using namespace tessera;
using namespace tessera::options;

static RunOptions parseOptions(const InputArgList &Args, Diagnostics &Diags) {
  if (Args.hasArg(OPT_state, OPT_all_workers) && !Args.hasArg(OPT_codelet))
    Diags.error("--state and --all-workers need --codelet");
  return {
      .Codelet = Args.getLastArgValue(OPT_codelet).str(),
      .State = Args.getLastArgValue(OPT_state).str(),
      .AllWorkers = Args.hasArg(OPT_all_workers),
      .MaxSteps = numberOption(Args, OPT_max_steps, Diags, UINT64_MAX)
                      .value_or(limits::RunSteps),
      .Trace = Args.hasArg(OPT_trace) ? &llvm::outs() : nullptr,
      .Profile = Args.hasArg(OPT_profile) ? &llvm::outs() : nullptr,
      .CheckBounds = Args.hasArg(OPT_check_bounds, OPT_allow_overread),
      .Overread =
          uint32_t(numberOption(Args, OPT_allow_overread, Diags).value_or(0)),
      .CheckUninit = Args.hasArg(OPT_check_uninit, OPT_uninit),
  };
}

static void runWithData(const Program &P, const InputArgList &Args,
                        RunOptions Options, Diagnostics &Diags) {
  TileMemory Memory(P);
  DataTransfers Data(P, Memory);
  for (const Arg *A : Args.filtered(OPT_load))
    Diags.check(Data.load(A->getValue()));
  for (const Arg *A : Args.filtered(OPT_dump_symbol))
    Diags.check(Data.planDump(A->getValue()));
  for (const Arg *A : Args.filtered(OPT_save))
    Diags.check(Data.planSave(A->getValue()));
  for (const Arg *A : Args.filtered(OPT_uninit))
    Diags.check(
        P.findBytes(A->getValue()).moveInto(Options.Unwritten.emplace_back()));
  Options.Inputs = Data.inputs();
  Options.Outputs = Data.outputs();

  std::vector<std::string> Inputs = Data.inputFiles();
  Inputs.push_back(P.image().name().str());
  Diags.check(checkOutputs(Inputs, Data.outputFiles()));
  if (!Diags.hasErrors())
    runProgram(P, Memory, Options, Diags);
  if (Diags.hasErrors())
    return;
  Data.dump(llvm::outs());
  llvm::outs().flush();
  Data.save(Diags);
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  RunOptions Options = parseOptions(Args, Diags);
  const std::vector<std::string> Paths = Args.getAllArgValues(OPT_INPUT);
  if (Paths.size() != 1)
    Diags.error(Paths.empty() ? "no image to run"
                              : "more than one image to run");
  if (Diags.hasErrors())
    return;
  auto File = readFile(Paths.front());
  if (!Diags.check(File.takeError()))
    return;
  Expected<ObjectFile> Image = ObjectFile::read(**File);
  if (!Diags.check(Image.takeError()))
    return;
  Expected<Program> P = Program::create(*Image);
  if (Diags.check(P.takeError()))
    runWithData(*P, Args, std::move(Options), Diags);
}

int main(int Argc, char **Argv) {
  return toolMain(Argc, Argv,
                  {"tile-run", "[options] IMAGE",
                   "Runs a tile image on a simulated tile.", run},
                  Table());
}
