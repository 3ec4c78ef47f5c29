//===- Frontend.cpp - One run of clang over a header ----------------------===//
//
// The header never sees the host's include folders, whose types have the host's
// sizes. The standard headers that it may use are compiled into this library.
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "tessera/Headers/Headers.h"
#include "tessera/Preprocess/Guards.h"
#include "tessera/Support/Limits.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace tessera;
using namespace tessera::defs;
namespace vfs = llvm::vfs;

static constexpr llvm::StringLiteral StandardFolder = "/<standard>";

static constexpr std::pair<const char *, StringRef> StandardHeaders[] = {
#include "ClangHeaders.inc"
#include "StandardHeaders.inc"
};

static IntrusiveRefCntPtr<vfs::FileSystem> createFileSystem() {
  auto Standard = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const auto &[Name, Text] : StandardHeaders)
    Standard->addFile(StandardFolder + "/" + Name, 0,
                      llvm::MemoryBuffer::getMemBuffer(Text));
  auto All = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      createGuardedFileSystem());
  All->pushOverlay(Standard);
  return All;
}

static std::vector<std::string> compilerArgs(const Options &Opts) {
  std::vector<std::string> Args = {Opts.IsC ? "-xc" : "-xc++",
                                   Opts.IsC ? "-std=gnu17" : "-std=gnu++20",
                                   "-triple=" + BaseTriple.str(),
                                   "-ffreestanding",
                                   "-fgnuc-version=4.2.1",
                                   "-nostdsysteminc",
                                   "-nobuiltininc",
                                   "-fno-dollars-in-identifiers",
                                   "-disable-pragma-debug-crash",
                                   "-ferror-limit",
                                   std::to_string(limits::Errors)};
  if (!Opts.IsC)
    llvm::append_values(Args, "-fexceptions", "-fcxx-exceptions");
  for (const std::string &Folder : Opts.IncludeDirs)
    llvm::append_values(Args, "-I", Folder);
  for (const auto &[Kind, Argument] : Opts.Predefinitions)
    llvm::append_values(Args,
                        Kind == Predefinition::Define     ? "-D"
                        : Kind == Predefinition::Undefine ? "-U"
                                                          : "-include",
                        Argument);
  llvm::append_range(Args, Opts.CompilerArgs);
  llvm::append_values(Args, "-isystem", StandardFolder.str(), "-isystem",
                      BuiltInFolder.str());
  return Args;
}

namespace {

class UserFiles final : public DependencyCollector {
  bool sawDependency(StringRef Name, bool, bool, bool, bool) override {
    return !Name.starts_with("/<") && !Name.starts_with("<");
  }
};

class MissingHeaders final : public PPCallbacks {
public:
  explicit MissingHeaders(Reading &Result) : Result(Result) {}
  bool FileNotFound(StringRef) override {
    Result.MissedHeader = true;
    return false;
  }

private:
  Reading &Result;
};

class Consumer final : public SemaConsumer {
public:
  Consumer(const Options &Opts, Reading &Result) : Opts(Opts), Result(Result) {}

  void InitializeSema(Sema &NewSema) override { S = &NewSema; }

  void HandleTranslationUnit(ASTContext &AST) override {
    if (!AST.getDiagnostics().hasErrorOccurred()) {
      std::vector<Group> Groups = collectGroups(*S, Opts);
      if (!AST.getDiagnostics().hasErrorOccurred())
        Result.Defs = Definitions{std::move(Groups)};
    }
    findMeasuredTypes(*S, Result);
  }

private:
  const Options &Opts;
  Reading &Result;
  Sema *S = nullptr;
};

class Action final : public ASTFrontendAction {
public:
  Action(const Options &Opts, Reading &Result) : Opts(Opts), Result(Result) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<Consumer>(Opts, Result);
  }

  void ExecuteAction() override {
    CompilerInstance &CI = getCompilerInstance();
    CI.createSema(getTranslationUnitKind(), nullptr);
    addTileTypes(CI.getSema());
    CI.getPreprocessor().addPPCallbacks(
        std::make_unique<MissingHeaders>(Result));
    parseGuarded(CI.getSema(), Result.Abandoned,
                 [&] { ASTFrontendAction::ExecuteAction(); });
  }

private:
  const Options &Opts;
  Reading &Result;
};

} // namespace

/// Reads the options into \p CI, whose messages go to \p Log from then on.
static bool configure(CompilerInstance &CI, const Options &Opts,
                      raw_ostream &Log, bool Colour) {
  const std::vector<std::string> Args = compilerArgs(Opts);
  const auto Words = llvm::map_to_vector(
      Args, [](const std::string &Arg) { return Arg.c_str(); });
  DiagnosticOptions Plain;
  DiagnosticsEngine ArgDiags(DiagnosticIDs::create(), Plain,
                             new TextDiagnosticPrinter(Log, Plain));
  if (!CompilerInvocation::CreateFromArgs(CI.getInvocation(), Words, ArgDiags))
    return false;
  CI.getDiagnosticOpts().ShowColors = Colour;
  CI.setVirtualFileSystem(createFileSystem());
  CI.createDiagnostics(new TextDiagnosticPrinter(Log, CI.getDiagnosticOpts()));
  CI.getLangOpts().IsHeaderFile = true;
  return true;
}

static void compile(const Request &Job, Reading &Result) {
  const auto &[Header, Text, Opts, Colour, Skim] = Job;
  llvm::raw_string_ostream Log(Result.Log);
  Log.enable_colors(Colour);
  CompilerInstance CI;
  if (!configure(CI, Opts, Log, Colour))
    return;
  CI.getFrontendOpts().SkipFunctionBodies = Skim;
  if (Skim)
    CI.getDiagnostics().setIgnoreAllWarnings(true);
  CI.setTarget(createTileTarget(Opts.Target, Result.Alignments,
                                CI.getTargetOpts(), CI.getDiagnostics()));
  CI.getPreprocessorOpts().addRemappedFile(
      Header, llvm::MemoryBuffer::getMemBufferCopy(
                  Text.str() + declareNamedTypes(Opts), Header)
                  .release());
  const auto Files = std::make_shared<UserFiles>();
  CI.addDependencyCollector(Files);

  // CompilerInstance::ExecuteAction would look the target up by its triple.
  Action Read(Opts, Result);
  const InputKind Kind = CI.getFrontendOpts().DashX;
  if (!Read.BeginSourceFile(CI, FrontendInputFile(Header, Kind.getHeader())))
    return;
  llvm::cantFail(Read.Execute());
  Read.EndSourceFile();
  if (!Result.Defs)
    return;
  Result.Defs->Files = {Header.str()};
  for (const std::string &Name : Files->getDependencies())
    if (Name != Header)
      Result.Defs->Files.push_back(Name);
}

Reading defs::readOnce(const Request &Job, DisputedAlignments Alignments) {
  // Enough for the longest chain of operators that the guards let through.
  constexpr unsigned StackBytes = 256 << 20;
  Reading Result{Alignments};
  llvm::CrashRecoveryContext Context;
  const bool Finished =
      Context.RunSafelyOnThread([&] { compile(Job, Result); }, StackBytes);
  if (!Finished)
    Result.Defs.reset();
  if (llvm::CrashRecoveryContext::isCrash(Context.RetCode))
    Result.Abandoned.error({Job.Header.str()}, "clang crashed on this header");
  return Result;
}
