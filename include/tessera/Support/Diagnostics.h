//===- Diagnostics.h - Errors, warnings and notes as values ---------------===//
//
// Libraries never print. Each job collects its diagnostics in a list of its
// own, and the tool prints the lists in input order, whichever thread ran them.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_SUPPORT_DIAGNOSTICS_H
#define TESSERA_SUPPORT_DIAGNOSTICS_H

#include "tessera/Support/LLVM.h"
#include <string>
#include <vector>

namespace tessera {

/// A place in a user's file. Lines and columns count from 1; 0 is unknown.
struct SourcePos {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Text;    ///< The line itself, if it is to be shown.
  unsigned Length = 0; ///< How many bytes from Column to underline.

  /// The place of byte \p Offset in \p Contents, the text of \p File.
  static SourcePos inText(StringRef File, StringRef Contents, size_t Offset);
  /// A place known from a line table. Shows the line if the file is at hand.
  static SourcePos inFile(StringRef File, unsigned Line, unsigned Column);
  /// The first line of \p Text, or nothing if that is too long to show.
  static std::string shown(StringRef Text);

  bool operator==(const SourcePos &) const = default;
};

enum class Severity { Error, Warning, Note };

struct Diagnostic {
  Severity Level;
  SourcePos Where;
  std::string Message;

  /// Prints `file:line:column: error: message`, the line and a caret. \p Tool
  /// stands in for the file of an error or warning that has none.
  void print(raw_ostream &OS, StringRef Tool) const;

  bool operator==(const Diagnostic &) const = default;
};

class Diagnostics {
public:
  /// Past limits::Errors errors, one more says so and the rest are dropped.
  void report(Diagnostic D);

  void error(SourcePos Where, const Twine &Message) {
    report({Severity::Error, std::move(Where), Message.str()});
  }
  void warning(SourcePos Where, const Twine &Message) {
    report({Severity::Warning, std::move(Where), Message.str()});
  }
  void note(SourcePos Where, const Twine &Message) {
    report({Severity::Note, std::move(Where), Message.str()});
  }
  void error(const Twine &Message) { error({}, Message); }
  void warning(const Twine &Message) { warning({}, Message); }
  void note(const Twine &Message) { note({}, Message); }

  /// Reports \p E if it is a failure, and returns true if it is not.
  bool check(Error E);

  /// Adds all of another job's list, which has had its own error limit.
  void append(const Diagnostics &Other);

  bool hasErrors() const { return NumErrors != 0; }
  /// True once further errors are dropped, so that work may as well stop.
  bool isFull() const;
  ArrayRef<Diagnostic> all() const { return List; }

  void print(raw_ostream &OS, StringRef Tool) const;

private:
  std::vector<Diagnostic> List;
  unsigned NumErrors = 0;
};

/// Formats \p Value as `0x1f` or `-0x1f`.
std::string hex(int64_t Value);

/// Formats `<What> (the limit is <Limit> <Unit>)`. Bytes are scaled to suit.
std::string pastLimit(const Twine &What, uint64_t Limit, StringRef Unit = "");

/// Finds the name that a misspelt one most likely stands for.
class NearestName {
public:
  explicit NearestName(StringRef Typo)
      : Typo(Typo), Limit(Typo.size() / 3 + 1) {}

  /// Of equally near candidates, the first is kept.
  void consider(StringRef Candidate);
  /// Empty if no candidate was near.
  StringRef best() const { return Best; }
  /// `; did you mean 'name'?`, or nothing.
  std::string suggestion() const;

private:
  StringRef Typo;
  std::string Best;
  unsigned Limit; ///< The greatest edit distance that would be an improvement.
};

} // namespace tessera

#endif
