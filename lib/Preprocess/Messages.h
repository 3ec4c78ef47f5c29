//===- Messages.h - clang's places and diagnostics, as ours ---------------===//

#ifndef TESSERA_LIB_PREPROCESS_MESSAGES_H
#define TESSERA_LIB_PREPROCESS_MESSAGES_H

#include "tessera/Support/SourceMap.h"
#include "tessera/Support/Warnings.h"
#include "clang/Basic/Diagnostic.h"

namespace tessera {

/// Where the user wrote \p Loc, or else the macro that gave rise to it.
SourceLine lineOf(const clang::SourceManager &SM, clang::SourceLocation Loc);
SourcePos positionOf(const clang::SourceManager &SM, clang::SourceLocation Loc);

/// Adds a note for each `#define` and `#include` on the way to \p Loc.
void traceOrigin(const clang::SourceManager &SM, clang::SourceLocation Loc,
                 Diagnostics &Diags);

class MessageRelay final : public clang::DiagnosticConsumer {
public:
  MessageRelay(const WarningOptions &Options, Diagnostics &Diags)
      : Options(Options), Diags(Diags) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  const WarningOptions &Options;
  Diagnostics &Diags;
  /// A directive gets one error, however many things are wrong with it.
  std::vector<std::pair<StringRef, unsigned>> FaultyLines;
  unsigned Warnings = 0;
  bool Dropped = false;
};

} // namespace tessera

#endif
