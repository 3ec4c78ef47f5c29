//===- Guards.cpp - Limits on what a header can ask of clang --------------===//
//
// clang bounds the depth of brackets, includes and templates, but not their
// breadth, and it recurses once for each operator of an expression.
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "tessera/Support/Limits.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/TemplateInstCallback.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace clang;
using namespace tessera;

namespace {

class Guard final : public TemplateInstantiationCallback {
public:
  explicit Guard(Sema &S) : S(S) {}

  void seeToken(const Token &Tok) {
    if (Tok.isAnnotation())
      return;
    // A long token, such as one doubled by `##`, counts for its length.
    spend(Tokens, 1 + Tok.getLength() / 16, limits::HeaderTokens,
          Tok.getLocation(), "tokens after macro expansion");
    if (Tok.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace,
                    tok::eod))
      ExpressionTokens = 0;
    spend(ExpressionTokens, 1, limits::HeaderExpressionTokens,
          Tok.getLocation(), "tokens in one expression");
  }

  void seeExpansion(SourceLocation Where) {
    spend(Tokens, 1, limits::HeaderTokens, Where,
          "tokens after macro expansion");
  }

  void atTemplateBegin(const Sema &,
                       const Sema::CodeSynthesisContext &C) override {
    if (C.Kind == Sema::CodeSynthesisContext::TemplateInstantiation)
      spend(Instances, 1, limits::HeaderTemplateInstances,
            C.PointOfInstantiation, "template instances");
  }
  void atTemplateEnd(const Sema &,
                     const Sema::CodeSynthesisContext &) override {}
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}

private:
  void spend(uint64_t &Used, uint64_t Amount, uint64_t Limit,
             SourceLocation Where, const char *What) {
    Used += Amount;
    if (Used <= Limit)
      return;
    DiagnosticsEngine &Diags = S.getDiagnostics();
    Diags.setSuppressAllDiagnostics(false);
    Diags.Report(S.getSourceManager().getExpansionLoc(Where),
                 Diags.getCustomDiagID(DiagnosticsEngine::Fatal,
                                       "more than the limit of %0 %1"))
        << unsigned(Limit) << What;
    llvm::CrashRecoveryContext::GetCurrent()->HandleExit(1);
  }

  Sema &S;
  uint64_t Tokens = 0, ExpressionTokens = 0, Instances = 0;
};

/// Macros that expand to nothing give no token to count.
class ExpansionCounter final : public PPCallbacks {
public:
  explicit ExpansionCounter(Guard &G) : G(G) {}
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    G.seeExpansion(Name.getLocation());
  }

private:
  Guard &G;
};

} // namespace

void defs::installGuards(Sema &S) {
  auto G = std::make_unique<Guard>(S);
  Preprocessor &PP = S.getPreprocessor();
  PP.setPreprocessToken(true);
  PP.setTokenWatcher([&G = *G](const Token &Tok) { G.seeToken(Tok); });
  PP.addPPCallbacks(std::make_unique<ExpansionCounter>(*G));
  S.TemplateInstCallbacks.push_back(std::move(G));
}
