//===- Guards.cpp - What keeps clang's preprocessor quick and small -------===//

#include "tessera/Preprocess/Guards.h"
#include "Messages.h"
#include "tessera/Headers/Headers.h"
#include "tessera/Support/Limits.h"
#include "clang/Lex/MacroArgs.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <csetjmp>

using namespace tessera;
using clang::SourceLocation;
using clang::Token;
namespace tok = clang::tok;
namespace vfs = llvm::vfs;

namespace {

class GuardedFileSystem final : public vfs::ProxyFileSystem {
public:
  GuardedFileSystem() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    return ownerOf(Path).status(Path);
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const llvm::ErrorOr<vfs::Status> Status = status(Path);
    if (!Status)
      return Status.getError();
    // A pipe or a device may never end.
    if (Status->isOther() && Status->getName() != "/dev/null")
      return std::make_error_code(std::errc::not_supported);
    if (Status->getSize() > limits::TextBytes)
      return std::make_error_code(std::errc::file_too_large);
    return ownerOf(Path).openFileForRead(Path);
  }

private:
  vfs::FileSystem &ownerOf(const Twine &Path) {
    llvm::SmallString<256> Storage;
    return Path.toStringRef(Storage).starts_with(BuiltInFolder)
               ? *builtInHeaders()
               : getUnderlyingFS();
  }
};

class Guard final : public clang::PPCallbacks {
public:
  Guard(clang::Preprocessor &PP, Diagnostics &Diags)
      : PP(PP), SM(PP.getSourceManager()), Diags(Diags),
        StackBase(stackPosition()) {}

  std::jmp_buf Exit;

  void seeToken(const Token &Tok) {
    const SourceLocation Loc = Tok.getLocation();
    spend(Tokens, 1, limits::Tokens, Loc, "too many tokens");
    if (Loc.isMacroID())
      seeExpanded(Loc, lengthOf(Tok));
    else if (Tok.isAtStartOfLine())
      TokensOfLine = 0;
    if (StackBase - stackPosition() > limits::PreprocessorStackBytes)
      fail(Loc, "macro arguments or parentheses are nested too deeply");
    if (Diags.isFull())
      std::longjmp(Exit, 1);
  }

  void MacroExpands(const Token &Name, const clang::MacroDefinition &Macro,
                    clang::SourceRange, const clang::MacroArgs *Args) override {
    // A macro that expands to nothing gives no token to count.
    seeToken(Name);
    if (Args)
      seeCopies(*Macro.getMacroInfo(), const_cast<clang::MacroArgs &>(*Args),
                Name.getLocation());
  }

  void LexedFileChanged(clang::FileID File, LexedFileChangeReason Reason,
                        clang::SrcMgr::CharacteristicKind, clang::FileID,
                        SourceLocation Loc) override {
    if (Reason != LexedFileChangeReason::EnterFile || Loc.isInvalid())
      return;
    spend(Includes, 1, limits::Includes, Loc, "too many files are included");
    seeText(Loc, SM.getFileIDSize(File));
  }

private:
  static uintptr_t stackPosition() {
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  }

  static uint64_t lengthOf(const Token &Tok) {
    return Tok.isAnnotation() ? 0 : Tok.getLength();
  }

  void seeText(SourceLocation Loc, uint64_t Size) {
    spend(Bytes, Size, limits::ExpansionBytes, Loc,
          "macros and includes expand to too much text", "bytes");
  }

  void seeExpanded(SourceLocation Loc, uint64_t Size) {
    spend(TokensOfLine, 1, limits::DefineTokens, Loc,
          "this line's macros expand to too many tokens");
    seeText(Loc, Size);
  }

  void seeCopies(const clang::MacroInfo &Macro, clang::MacroArgs &Args,
                 SourceLocation Loc);

  void spend(uint64_t &Used, uint64_t Amount, uint64_t Limit,
             SourceLocation Loc, const char *What, const char *Unit = "") {
    Used += Amount;
    if (LLVM_UNLIKELY(Used > Limit))
      fail(Loc, pastLimit(What, Limit, Unit));
  }

  [[noreturn]] void fail(SourceLocation Loc, const std::string &Message) {
    Diags.error(positionOf(SM, SM.getExpansionLoc(Loc)), Message);
    std::longjmp(Exit, 1);
  }

  clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  Diagnostics &Diags;
  uintptr_t StackBase;
  uint64_t Tokens = 0, TokensOfLine = 0, Bytes = 0, Includes = 0;
};

} // namespace

/// Counts the arguments of a call once for each time that \p Macro copies them,
/// since clang builds a whole expansion before it reads any of it.
void Guard::seeCopies(const clang::MacroInfo &Macro, clang::MacroArgs &Args,
                      SourceLocation Loc) {
  const ArrayRef<Token> Body = Macro.tokens();
  const auto IsOperator = [&](size_t I) {
    return I < Body.size() && Body[I].isOneOf(tok::hash, tok::hashhash);
  };
  uint64_t Pasted = 0;
  for (const auto &[I, Each] : llvm::enumerate(Body)) {
    const int Number = Each.is(tok::identifier)
                           ? Macro.getParameterNum(Each.getIdentifierInfo())
                           : -1;
    // Each `##` of a chain copies all that came before it.
    if (!IsOperator(I) && !IsOperator(I - 1))
      Pasted = 0;
    if (Number < 0)
      continue;
    const Token *Tok = Args.getUnexpArgument(Number);
    if (!IsOperator(I - 1) && !IsOperator(I + 1) &&
        Args.ArgNeedsPreexpansion(Tok, PP))
      Tok = Args.getPreExpArgument(Number, PP).data();
    for (; Tok->isNot(tok::eof); ++Tok) {
      Pasted += lengthOf(*Tok);
      seeExpanded(Loc, 0);
    }
    seeExpanded(Loc, Pasted);
  }
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> tessera::createGuardedFileSystem() {
  return llvm::makeIntrusiveRefCnt<GuardedFileSystem>();
}

void tessera::runGuarded(clang::Preprocessor &PP, Diagnostics &Diags,
                         function_ref<void()> Work) {
  auto Owned = std::make_unique<Guard>(PP, Diags);
  Guard &G = *Owned;
  PP.addPPCallbacks(std::move(Owned));
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&G](const Token &Tok) { G.seeToken(Tok); });
  // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): LLVM has no exceptions.
  if (!setjmp(G.Exit))
    Work();
}
