//===- Preprocess.cpp - clang's preprocessor, for assembly ----------------===//
//
// Tokens are spaced as `clang -E` spaces them, since blanks separate the
// arguments of a `.macro`. Where the text stops running parallel to a file or a
// macro's body, an anchor records the next token's place.
//
//===----------------------------------------------------------------------===//

#include "tessera/Preprocess/Preprocess.h"
#include "Messages.h"
#include "tessera/Headers/Headers.h"
#include "tessera/Preprocess/Guards.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Lex/TokenConcatenation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace tessera;

namespace {

/// `#if` asks the target for the width of its arithmetic, and for nothing else.
struct BareTarget final : TargetInfo {
  BareTarget() : TargetInfo(llvm::Triple()) {}

  void getTargetDefines(const LangOptions &, MacroBuilder &) const override {}
  SmallVector<Builtin::InfosShard> getTargetBuiltins() const override {
    return {};
  }
  BuiltinVaListKind getBuiltinVaListKind() const override {
    return VoidPtrBuiltinVaList;
  }
  bool validateAsmConstraint(const char *&, ConstraintInfo &) const override {
    return false;
  }
  std::string_view getClobbers() const override { return ""; }
  ArrayRef<const char *> getGCCRegNames() const override { return {}; }
  ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
};

class IncludeRecorder final : public PPCallbacks {
public:
  IncludeRecorder(const SourceManager &SM, std::vector<std::string> &Names,
                  bool &FileChanged)
      : SM(SM), Names(Names), Changed(FileChanged) {}

  void LexedFileChanged(FileID Id, LexedFileChangeReason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    Changed = true;
    const OptionalFileEntryRef File = SM.getFileEntryRefForID(Id);
    if (File && Id != SM.getMainFileID() &&
        !File->getName().starts_with(BuiltInFolder) &&
        Seen.insert(*File).second)
      Names.emplace_back(File->getName());
  }

private:
  const SourceManager &SM;
  std::vector<std::string> &Names;
  bool &Changed;
  llvm::DenseSet<FileEntryRef> Seen;
};

/// A source may define one of the built-in constants itself, in any spelling.
/// Old releases of PopLibs do, since their SDK lacked some.
class YieldingConstants final : public PPCallbacks {
public:
  explicit YieldingConstants(const SourceManager &SM) : SM(SM) {}

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    if (SM.isInSystemHeader(Name.getLocation()))
      const_cast<MacroInfo *>(Macro->getMacroInfo())
          ->setIsAllowRedefinitionsWithoutWarning(true);
  }

private:
  const SourceManager &SM;
};

class ClangSource final : public Preprocessed {
public:
  ClangSource(llvm::MemoryBufferRef Source, const WarningOptions &Warnings,
              Diagnostics &Diags);

  void run(const PreprocessOptions &Options);

  StringRef name() const override { return Name; }
  StringRef text() const override { return {Text.data(), Text.size()}; }
  ArrayRef<std::string> includes() const override { return Includes; }
  SourceLine line(size_t Offset) override;
  SourcePos position(size_t Offset) override {
    return positionOf(SM, origin(Offset));
  }
  void explain(size_t Offset, Diagnostics &To) override {
    traceOrigin(SM, origin(Offset), To);
  }

private:
  struct Anchor {
    uint32_t Offset;
    SourceLocation Loc;
  };

  void setSearchPath(HeaderSearch &Search, ArrayRef<std::string> Folders);
  void spell(Preprocessor &PP);
  void append(const Token &Tok, const Preprocessor &PP);
  SourceLocation origin(size_t Offset) const;

  StringRef Name;
  Diagnostics &Diags;
  MessageRelay Relay;
  DiagnosticOptions DiagOptions;
  DiagnosticsEngine Engine{DiagnosticIDs::create(), DiagOptions, &Relay,
                           /*ShouldOwnClient=*/false};
  FileManager Files{{}, createGuardedFileSystem()};
  SourceManager SM{Engine, Files};

  SmallString<0> Text;
  std::vector<Anchor> Anchors;
  std::vector<std::string> Includes;
  bool FileChanged = false;

  /// The line last asked for, since clang may search for its start each time.
  SourceLine LastLine;
  SourceLocation LastLineStart;
  size_t LastLineSize = 0;
};

} // namespace

ClangSource::ClangSource(llvm::MemoryBufferRef Source,
                         const WarningOptions &Warnings, Diagnostics &Diags)
    : Name(Source.getBufferIdentifier()), Diags(Diags), Relay(Warnings, Diags) {
  const FileEntryRef Main =
      Files.getVirtualFileRef(Name, Source.getBufferSize(), 0);
  SM.overrideFileContents(Main, Source);
  SM.setMainFileID(SM.createFileID(Main, {}, SrcMgr::C_User));
  Text.reserve(Source.getBufferSize());
}

static std::string predefines(const PreprocessOptions &Options) {
  std::string Text = targetMacros(Options.Target) +
                     "#define __POPC__ 1\n#define __ASSEMBLER__ 1\n";
  if (Options.Start == Context::Supervisor)
    Text += "#define __SUPERVISOR__ 1\n";
  Text += "# 1 \"<command line>\"\n";

  // As in clang, each `-include` sees every `-D`, and a value ends at a
  // newline.
  std::string Includes;
  for (const auto &[Kind, Argument] : Options.Predefinitions) {
    const StringRef Line = StringRef(Argument).split('\n').first;
    const auto [Macro, Value] = Line.split('=');
    if (Kind == Predefinition::Include)
      Includes += ("#include \"" + Line + "\"\n").str();
    else if (Kind == Predefinition::Undefine)
      Text += ("#undef " + Line + "\n").str();
    else
      Text += ("#define " + Macro + " " + (Macro == Line ? "1" : Value) +
               (Value.rtrim().ends_with("\\") ? "\\\n\n" : "\n"))
                  .str();
  }
  return Text + Includes;
}

void ClangSource::setSearchPath(HeaderSearch &Search,
                                ArrayRef<std::string> Folders) {
  llvm::SmallSetVector<DirectoryEntryRef, 8> Found;
  const auto Add = [&](StringRef Folder) {
    if (const auto Entry = Files.getOptionalDirectoryRef(Folder))
      Found.insert(*Entry);
  };
  llvm::for_each(Folders, Add);
  Add(BuiltInFolder);

  // The built-in headers alone are system headers.
  std::vector<DirectoryLookup> Path;
  for (const DirectoryEntryRef Folder : Found)
    Path.emplace_back(
        Folder, Folder == Found.back() ? SrcMgr::C_System : SrcMgr::C_User,
        /*isFramework=*/false);
  Search.SetSearchPaths(Path, /*angledDirIdx=*/0, Path.size(),
                        llvm::DenseMap<unsigned, unsigned>());
}

void ClangSource::run(const PreprocessOptions &Options) {
  LangOptions Lang;
  Lang.AsmPreprocessor = Lang.LineComment = Lang.C99 = Lang.GNUMode = true;
  Lang.DollarIdents = false; // So that `$NAME` expands.
  for (const auto &[From, To] : Options.PrefixMap)
    Lang.MacroPrefixMap[From] = To;

  PreprocessorOptions PPOptions;
  PPOptions.DisablePragmaDebugCrash = true;
  PPOptions.SourceDateEpoch = 0;

  const BareTarget Target;
  const HeaderSearchOptions SearchOptions;
  HeaderSearch Search(SearchOptions, SM, Engine, Lang, &Target);
  setSearchPath(Search, Options.IncludeDirs);

  TrivialModuleLoader Loader;
  Preprocessor PP(PPOptions, Engine, Lang, SM, Search, Loader);
  PP.Initialize(Target);
  PP.setPredefines(predefines(Options));
  // Pass on any byte, since only the assembler knows a `#` comment from code.
  PP.setPreprocessedOutput(true);
  PP.addPPCallbacks(
      std::make_unique<IncludeRecorder>(SM, Includes, FileChanged));
  PP.addPPCallbacks(std::make_unique<YieldingConstants>(SM));
  runGuarded(PP, Diags, [&] { spell(PP); });
}

void ClangSource::append(const Token &Tok, const Preprocessor &PP) {
  const uint32_t Offset = Text.size();
  if (Anchors.empty() || Tok.isAtStartOfLine() ||
      Anchors.back().Loc.getRawEncoding() + (Offset - Anchors.back().Offset) !=
          Tok.getLocation().getRawEncoding())
    Anchors.push_back({Offset, Tok.getLocation()});

  if (const char *Punctuator = tok::getPunctuatorSpelling(Tok.getKind())) {
    while (*Punctuator)
      Text.push_back(*Punctuator++);
  } else if (Tok.isNot(tok::eof)) {
    SmallString<32> Cleaned;
    Text += PP.getSpelling(Tok, Cleaned);
  }
}

void ClangSource::spell(Preprocessor &PP) {
  const TokenConcatenation Joining(PP);
  Token Tok, Last, BeforeLast;
  Last.startToken();
  BeforeLast.startToken();
  PP.EnterMainSourceFile();
  do {
    PP.Lex(Tok);
    if (Tok.isAnnotation())
      return Diags.error(positionOf(SM, Tok.getLocation()),
                         "this directive has no meaning in assembly; "
                         "'.incbin' embeds a file");
    // clang runs on from a header whose last line does not end.
    if (std::exchange(FileChanged, false))
      Tok.setFlag(Token::StartOfLine);
    if (Text.empty()) {
      // Nothing comes before.
    } else if (Tok.isAtStartOfLine() || Tok.is(tok::eof)) {
      Text.push_back('\n');
    } else if (Tok.hasLeadingSpace() ||
               (Last.getEndLoc() != Tok.getLocation() &&
                Joining.AvoidConcat(BeforeLast, Last, Tok))) {
      Text.push_back(' ');
    }
    append(Tok, PP);
    BeforeLast = std::exchange(Last, Tok);
  } while (Tok.isNot(tok::eof));
  Text.c_str();
}

SourceLocation ClangSource::origin(size_t Offset) const {
  const Anchor &A = *std::prev(llvm::partition_point(
      Anchors, [&](const Anchor &Each) { return Each.Offset <= Offset; }));
  return A.Loc.getLocWithOffset(Offset - A.Offset);
}

SourceLine ClangSource::line(size_t Offset) {
  const SourceLocation Loc = SM.getFileLoc(origin(Offset));
  const unsigned Into = Loc.getRawEncoding() - LastLineStart.getRawEncoding();
  if (Into < LastLineSize)
    return {LastLine.File, LastLine.Line, Into + 1};
  LastLine = lineOf(SM, Loc);
  LastLineStart = Loc.getLocWithOffset(1 - int(LastLine.Column));
  LastLineSize =
      LastLine.Column + std::strcspn(SM.getCharacterData(Loc), "\r\n");
  return LastLine;
}

std::unique_ptr<Preprocessed>
tessera::preprocess(llvm::MemoryBufferRef Source,
                    const PreprocessOptions &Options, Diagnostics &Diags) {
  auto Result = std::make_unique<ClangSource>(Source, Options.Warnings, Diags);
  Result->run(Options);
  return Diags.hasErrors() ? nullptr : std::move(Result);
}
