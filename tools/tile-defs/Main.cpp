//===- Main.cpp - tile-defs: constants from a C or C++ header -------------===//

#include "Driver/Options.h"
#include "Watchdog.h"
#include "tessera/Defs/Defs.h"
#include "tessera/Support/Depfile.h"
#include "tessera/Support/Files.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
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
    if (Expected<defs::NamedType> Type = defs::NamedType::parse(A->getValue());
        Diags.check(Type.takeError()))
      Opts.Types.push_back(std::move(*Type));
  Opts.IncludeDirs = Args.getAllArgValues(OPT_I);
  for (const Arg *A : Args.filtered(OPT_D, OPT_U))
    Opts.Predefinitions.push_back({A->getOption().matches(OPT_D)
                                       ? Predefinition::Define
                                       : Predefinition::Undefine,
                                   A->getValue()});
  for (const std::string &File : Args.getAllArgValues(OPT_include_))
    append_values(Opts.CompilerArgs, "-include", File);
  for (const Arg *A : Args.filtered(OPT_std, OPT_W, OPT_w))
    Opts.CompilerArgs.push_back(A->getAsString(Args));
  return Opts;
}

/// Writes the dependency file of \p Output, if one is asked for, after making
/// sure that neither of the two is one of \p Inputs.
static Error prepareOutput(const InputArgList &Args, StringRef Output,
                           std::vector<std::string> Inputs) {
  if (!Args.hasArg(OPT_MD, OPT_MF))
    return checkOutputs(Inputs, Output.str());
  if (Output == "-" && !(Args.hasArg(OPT_MF) && Args.hasArg(OPT_MT)))
    return createStringError(
        "a dependency file needs '-o', or else both '-MF' and '-MT'");
  SmallString<128> Beside = Output;
  sys::path::replace_extension(Beside, ".d");
  const StringRef Depfile = Args.getLastArgValue(OPT_MF, Beside);
  if (Error E = checkOutputs(Inputs, {Output.str(), Depfile.str()}))
    return E;
  erase(Inputs, "<stdin>");
  Expected<std::string> Rule =
      makeRule(Args.hasArg(OPT_MT) ? join(Args.getAllArgValues(OPT_MT), " ")
                                   : escapeForMake(Output),
               Inputs, Args.hasArg(OPT_MP));
  return Rule ? writeFile(Depfile, *Rule) : Rule.takeError();
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  const std::vector<std::string> Headers = Args.getAllArgValues(OPT_INPUT);
  if (Headers.size() != 1)
    return Diags.error("expected one header, but got " + Twine(Headers.size()));
  const defs::Options Opts = readOptions(Args, Headers[0], Diags);
  if (Diags.hasErrors())
    return;
  const auto Defs = [&] {
    const Watchdog Guard(Headers[0]);
    return defs::readDefinitions(Headers[0], Opts, errs(), Diags);
  }();
  if (!Defs)
    return;

  std::vector<std::string> Inputs = Defs->Files;
  for (const std::string &Copy : Args.getAllArgValues(OPT_check)) {
    Diagnostics Own;
    const auto Agreed = defs::checkDefinitions(*Defs, Copy, Opts, Own);
    Diags.append(Own);
    if (!Agreed)
      continue;
    append_range(Inputs, Agreed->Files);
    if (!Args.hasArg(OPT_o))
      outs() << Copy << ": every shared constant agrees (" << Agreed->Shared
             << ")\n";
  }

  const StringRef Output = Args.getLastArgValue(OPT_o, "-");
  if (Diags.hasErrors() || !Diags.check(prepareOutput(Args, Output, Inputs)) ||
      (Args.hasArg(OPT_check) && !Args.hasArg(OPT_o)))
    return;
  Diags.check(writeFile(Output, [&](raw_ostream &OS) {
    defs::printDefinitions(*Defs, OS);
    return Error::success();
  }));
}

int main(int Argc, char **Argv) {
  CrashRecoveryContext::Enable();
  return toolMain(Argc, Argv,
                  {"tile-defs", "[options] <header>",
                   "Offsets, sizes and values of a C or C++ header, for tile "
                   "assembly",
                   run},
                  Table());
}
