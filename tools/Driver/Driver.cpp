//===- Driver.cpp - What every tool's main does ---------------------------===//

#include "Driver/Driver.h"
#include "tessera/Support/Files.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Option/Option.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include <csignal>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace tessera;

/// Appends \p Words to \p Out, with each `@file` replaced by its words, and the
/// names of those files to \p Read.
static void expand(ArrayRef<const char *> Words, StringSaver &Saver,
                   SmallVectorImpl<StringRef> &Open,
                   std::vector<std::string> &Read,
                   SmallVectorImpl<const char *> &Out, Diagnostics &Diags) {
  for (const char *Word : Words) {
    StringRef Path = Word;
    if (!Path.consume_front("@")) {
      Out.push_back(Word);
      continue;
    }
    if (Diags.hasErrors())
      return;
    if (is_contained(Open, Path))
      return Diags.error({Path.str()}, "response file includes itself");
    auto File = readText(Path);
    if (!Diags.check(File.takeError()))
      return;
    const StringRef Text = (*File)->getBuffer();
    // A backslash before CRLF would otherwise escape just the CR.
    std::string Clean;
    copy_if(Text, std::back_inserter(Clean), [](char C) { return C != '\r'; });
    SmallVector<const char *, 0> Inner;
    cl::tokenizeConfigFile(Clean, Saver, Inner);
    Read.emplace_back(Path);
    Open.push_back(Path);
    expand(Inner, Saver, Open, Read, Out, Diags);
    Open.pop_back();
  }
}

static void run(ArrayRef<const char *> Words, const Tool &T,
                const opt::OptTable &Options, Diagnostics &Diags) {
  BumpPtrAllocator Strings;
  StringSaver Saver(Strings);
  SmallVector<StringRef> Open;
  SmallVector<const char *, 0> Expanded;
  std::vector<std::string> ResponseFiles;
  expand(Words, Saver, Open, ResponseFiles, Expanded, Diags);

  unsigned MissingIndex = 0, MissingCount = 0;
  const InputArgList Args =
      Options.ParseArgs(Expanded, MissingIndex, MissingCount);
  if (MissingCount)
    Diags.error("option '" + Twine(Expanded[MissingIndex]) + "' needs a value");
  for (const opt::Arg *A : Args) {
    const StringRef Word = A->getSpelling();
    if (Word == "--help")
      return Options.printHelp(
          outs(), (Twine(T.Name) + " " + T.Usage).str().c_str(), T.Summary);
    if (Word == "--version") {
      outs() << T.Name << " (Tessera) " TESSERA_VERSION
             << ", on LLVM " LLVM_VERSION_STRING "\n";
      return;
    }
    // The tools know nothing of these inputs.
    if (!ResponseFiles.empty() && A->getOption().getMetaVar() == "<file>")
      Diags.check(checkOutputs(ResponseFiles, std::string(A->getValue())));
    if (A->getOption().getKind() != opt::Option::UnknownClass)
      continue;
    std::string Nearest;
    Diags.error("unknown option '" + Word + "'" +
                (Options.findNearest(Word, Nearest) <= 2
                     ? "; did you mean '" + Nearest + "'?"
                     : ""));
  }
  if (!Diags.hasErrors())
    T.Run(Args, Diags);
}

/// Faulting in small pages is a fifth of a run that takes a few milliseconds.
static void tuneHeap() {
  constexpr size_t HugePage = 2 << 20, Room = 8 * HugePage;
  // Keep what one job frees for the next.
  mallopt(M_MMAP_THRESHOLD, 2 * HugePage);
  mallopt(M_TRIM_THRESHOLD, Room);
  mallopt(M_TOP_PAD, Room);

  // The first block makes the heap grow, and the second, never touched, moves
  // its top to the boundary of a huge page.
  char *End = static_cast<char *>(sbrk(0));
  const size_t Gap = offsetToAlignedAddr(End, Align(HugePage));
  BuryPointer(malloc(mallinfo2().keepcost));
  madvise(End + Gap, Room - HugePage, MADV_HUGEPAGE);
  BuryPointer(malloc(Gap));
}

int tessera::toolMain(int Argc, char **Argv, const Tool &T,
                      const opt::OptTable &Options) {
  // A closed pipe or a file size limit is then an error from write.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  tuneHeap();

  Diagnostics Diags;
  run(ArrayRef<const char *>(Argv + 1, Argv + Argc), T, Options, Diags);
  outs().flush();
  if (const std::error_code EC = outs().error())
    Diags.error({"<stdout>"}, EC.message());
  outs().clear_error();

  errs().SetBuffered();
  Diags.print(errs(), T.Name);
  errs().flush();
  errs().clear_error();
  // LLVM's static destructors would only fault in more of the program. A
  // sanitizer, though, looks for leaks at a proper exit.
  if (!LLVM_ADDRESS_SANITIZER_BUILD)
    std::_Exit(Diags.hasErrors());
  return Diags.hasErrors();
}

std::optional<uint64_t> tessera::numberOption(const InputArgList &Args,
                                              opt::OptSpecifier Id,
                                              Diagnostics &Diags,
                                              uint64_t Max) {
  const opt::Arg *A = Args.getLastArg(Id);
  if (!A)
    return std::nullopt;
  StringRef Digits = A->getValue();
  const unsigned Radix = Digits.consume_front_insensitive("0x") ? 16 : 10;
  uint64_t Value = 0;
  if (!Digits.getAsInteger(Radix, Value) && Value <= Max)
    return Value;
  Diags.error("option '" + A->getSpelling().rtrim('=') +
              "' needs a number from 0 to " + Twine(Max) + ", not '" +
              A->getValue() + "'");
  return std::nullopt;
}
