//===- Guards.cpp - Limits on what a header can ask of clang --------------===//
//
// clang bounds the depth of brackets, includes and templates, but not their
// breadth, and it recurses once for each operator of an expression. It has no
// way to stop halfway, so passing a limit leaves the CrashRecoveryContext.
//
//===----------------------------------------------------------------------===//

#include "tessera/Preprocess/Guards.h"
#include "Frontend.h"
#include "tessera/Support/Limits.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace clang;
using namespace tessera;

[[noreturn]] static void abandon() {
  llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1);
}

[[noreturn]] static void fail(Sema &S, SourceLocation Where,
                              const std::string &Message) {
  DiagnosticsEngine &Diags = S.getDiagnostics();
  Diags.setSuppressAllDiagnostics(false);
  Diags.Report(S.getSourceManager().getExpansionLoc(Where),
               Diags.getCustomDiagID(DiagnosticsEngine::Fatal, "%0"))
      << Message;
  abandon();
}

namespace {

class Guard final : public TemplateInstantiationCallback {
public:
  explicit Guard(Sema &S) : S(S) {}

  void seeToken(const Token &Tok) {
    if (Tok.isAnnotation())
      return;
    spend(Tokens, limits::HeaderTokens, Tok.getLocation(), "too many tokens");
    if (Tok.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace,
                    tok::eod))
      ExpressionTokens = 0;
    spend(ExpressionTokens, limits::HeaderExpressionTokens, Tok.getLocation(),
          "too many tokens in one expression");
  }

  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &C) override {
    if (C.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
      spend(Instances, limits::HeaderTemplateInstances, C.PointOfInstantiation,
            "too many template instances");
  }
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

private:
  void spend(uint64_t &Used, uint64_t Limit, SourceLocation Where,
             const char *What) {
    if (++Used > Limit)
      fail(S, Where, pastLimit(What, Limit));
  }

  Sema &S;
  uint64_t Tokens = 0, ExpressionTokens = 0, Instances = 0;
};

/// The name of a template instance can double with each declaration.
class NameStream final : public raw_ostream {
public:
  NameStream(Sema &S, SourceLocation Where)
      : raw_ostream(/*unbuffered=*/true), S(S), Where(Where) {}

  std::string Name;

private:
  void write_impl(const char *Bytes, size_t Size) override {
    Name.append(Bytes, Size);
    if (Name.size() > limits::HeaderNameBytes)
      fail(S, Where,
           pastLimit("a name is too long", limits::HeaderNameBytes, "bytes"));
  }
  uint64_t current_pos() const override { return Name.size(); }

  Sema &S;
  SourceLocation Where;
};

} // namespace

std::string defs::qualifiedName(Sema &S, const NamedDecl &D) {
  NameStream OS(S, D.getLocation());
  D.getNameForDiagnostic(OS, S.getASTContext().getPrintingPolicy(),
                         /*Qualified=*/true);
  return OS.Name;
}

void defs::parseGuarded(Sema &S, Diagnostics &Diags,
                        function_ref<void()> Parse) {
  auto Owned = std::make_unique<Guard>(S);
  Guard &G = *Owned;
  S.TemplateInstCallbacks.push_back(std::move(Owned));
  Preprocessor &PP = S.getPreprocessor();
  // Macros and includes are bounded as in assembly, but tokens cost more here.
  runGuarded(PP, Diags, [&] {
    PP.setTokenWatcher([&G](const Token &Tok) { G.seeToken(Tok); });
    Parse();
  });
  if (Diags.hasErrors())
    abandon();
}
