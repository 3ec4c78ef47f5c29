//===- Reporter.h - Diagnostics at the user's own lines -------------------===//

#ifndef TESSERA_LIB_TARGET_SOURCE_REPORTER_H
#define TESSERA_LIB_TARGET_SOURCE_REPORTER_H

#include "Source/Expansions.h"
#include "tessera/Support/Warnings.h"
#include "llvm/ADT/StringSet.h"

namespace tessera {

/// What a diagnostic points at: a place, or text to underline.
struct Span {
  Span(SMLoc Loc) : Start(Loc) {}
  Span(StringRef Text) : Start(locOf(Text)), Size(Text.size()) {}

  SMLoc Start;
  size_t Size = 0;
};

/// Follows each error and warning with the macro calls that led there. A
/// mistake in a macro is reported once, however often that is expanded.
class Reporter {
public:
  Reporter(Expansions &Frames, const WarningOptions &Options,
           Diagnostics &Diags)
      : Frames(Frames), Options(Options), Diags(Diags) {}

  /// Returns true, as a parsing function does when it fails.
  bool error(Span Where, const Twine &Message);
  /// Counts an error that an earlier one has caused, and shows nothing.
  bool consequence();
  void warn(Warning W, Span Where, const Twine &Message);
  /// Adds to the last error or warning, unless that was dropped.
  void note(Span Where, const Twine &Message);
  void note(const Twine &Message);
  /// Shows the text of a `.print`.
  void print(Span Where, const Twine &Message);

  /// Reports that a limit is passed, and ends the assembly.
  bool limit(Span Where, const Twine &What, uint64_t Limit,
             StringRef Unit = "");
  bool isStopped() const { return Stopped; }

  /// True if \p Loc lies in the expansion of a built-in macro.
  bool isBuiltIn(SMLoc Loc) {
    const Expansions::Frame &F = Frames.frameOf(Loc);
    return !F.File && F.Body.empty();
  }

  bool isOn(Warning W) const { return Options.isOn(W); }
  /// How many errors there have been, the dropped ones included.
  unsigned errorCount() const { return Errors; }

private:
  SourcePos position(Span Where);
  void report(Diagnostic D, SMLoc Loc);
  void traceCalls(SMLoc Loc);

  Expansions &Frames;
  const WarningOptions &Options;
  Diagnostics &Diags;
  llvm::StringSet<> Reported;
  unsigned Errors = 0, Warnings = 0;
  bool Dropped = false, Stopped = false;
};

} // namespace tessera

#endif
