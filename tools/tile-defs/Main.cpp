//===- Main.cpp - tile-defs: constants from a C or C++ header -------------===//

#include "Driver/Options.h"
#include "tessera/Defs/Defs.h"
#include "tessera/Support/Files.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::options;

/// The value of option \p Id, which must be \p A or \p B; empty if absent.
static StringRef choice(const InputArgList &Args, OptionId Id, StringRef A,
                        StringRef B, Diagnostics &Diags) {
  const Arg *Option = Args.getLastArg(Id);
  if (!Option)
    return "";
  const StringRef Value = Option->getValue();
  if (Value != A && Value != B)
    Diags.error("option '" + Option->getSpelling().rtrim('=') + "' needs " + A +
                " or " + B + ", not '" + Value + "'");
  return Value;
}

static defs::Options readOptions(const InputArgList &Args, StringRef Header,
                                 Diagnostics &Diags) {
  defs::Options Opts;
  if (const Arg *A = Args.getLastArg(OPT_target))
    Diags.check(parseArch(A->getValue()).moveInto(Opts.Target));
  const StringRef Language = choice(Args, OPT_x, "c", "c++", Diags);
  Opts.IsC = Language.empty() ? Header.ends_with(".c") : Language == "c";
  choice(Args, OPT_double_align, "4", "8", Diags)
      .getAsInteger(10, Opts.Alignments.Double);
  choice(Args, OPT_long_long_align, "4", "8", Diags)
      .getAsInteger(10, Opts.Alignments.LongLong);
  for (const Arg *A : Args.filtered(OPT_type))
    Opts.Types.push_back(defs::NamedType::parse(A->getValue()));
  for (const Arg *A : Args.filtered(OPT_I, OPT_D, OPT_U))
    append_values(Opts.CompilerArgs, A->getSpelling().str(), A->getValue());
  for (const Arg *A : Args.filtered(OPT_include_))
    append_values(Opts.CompilerArgs, "-include", A->getValue());
  if (const Arg *A = Args.getLastArg(OPT_std))
    Opts.CompilerArgs.push_back("-std=" + std::string(A->getValue()));
  if (Args.hasArg(OPT_w))
    Opts.CompilerArgs.emplace_back("-w");
  return Opts;
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  const std::vector<std::string> Inputs = Args.getAllArgValues(OPT_INPUT);
  if (Inputs.size() != 1)
    return Diags.error("expected one header, but got " + Twine(Inputs.size()));
  const defs::Options Opts = readOptions(Args, Inputs[0], Diags);
  if (Diags.hasErrors())
    return;
  const auto Defs = defs::readDefinitions(Inputs[0], Opts, errs(), Diags);
  if (!Defs)
    return;
  Diags.check(writeFile(Args.getLastArgValue(OPT_o, "-"), [&](raw_ostream &OS) {
    defs::printDefinitions(*Defs, OS);
    return Error::success();
  }));
}

int main(int Argc, char **Argv) {
  return toolMain(Argc, Argv,
                  {"tile-defs", "[options] <header>",
                   "Offsets, sizes and values of a C or C++ header, for tile "
                   "assembly",
                   run},
                  Table());
}
