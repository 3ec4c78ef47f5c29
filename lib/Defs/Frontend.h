//===- Frontend.h - The parts of one run of clang over a header -----------===//

#ifndef TESSERA_LIB_DEFS_FRONTEND_H
#define TESSERA_LIB_DEFS_FRONTEND_H

#include "tessera/Defs/Defs.h"

namespace clang {
class DiagnosticsEngine;
class NamedDecl;
class Sema;
class TargetInfo;
class TargetOptions;
} // namespace clang

namespace tessera::defs {

/// What a header gives with both disputed alignments fixed.
struct Reading {
  DisputedAlignments Alignments;
  std::optional<Definitions> Defs; ///< Empty after an error.
  std::string Log;
  Diagnostics Abandoned;     ///< Why clang did not finish, if Log does not say.
  bool MissedHeader = false; ///< An `#include` found nothing.
  /// False if another alignment of that type could not change anything.
  bool MeasuredDouble = false;
  bool MeasuredLongLong = false;
};

struct Request {
  StringRef Header;
  StringRef Text; ///< Its contents.
  const Options &Opts;
  bool Colour;
  /// Skip what can only give messages: warnings, and the bodies of functions
  /// that no constant can call.
  bool Skim = false;
};

Reading readOnce(const Request &Job, DisputedAlignments Alignments);

/// clang has no triple for the tile, and hands TargetOptions only to its own
/// targets. So ours starts as a copy of the plainest: ILP32 with no system.
inline constexpr llvm::StringLiteral BaseTriple = "lanai";

/// The tile's C ABI.
clang::TargetInfo *createTileTarget(Arch Target, DisputedAlignments Alignments,
                                    clang::TargetOptions &Opts,
                                    clang::DiagnosticsEngine &Diags);

/// Lets \p S know `half`, `half4`, `float2` and the like.
void addTileTypes(clang::Sema &S);

/// Notes in \p R which disputed types \p S has measured. Spoils \p S's target.
void findMeasuredTypes(clang::Sema &S, Reading &R);

/// Source text, to follow the header, through which collectGroups finds the
/// types of \p Opts.
std::string declareNamedTypes(const Options &Opts);

/// Takes the constants from a parsed header. Errors go through \p S.
std::vector<Group> collectGroups(clang::Sema &S, const Options &Opts);

/// A type's name without its scope, and with `_` between the words:
/// `ns::Vec<unsigned int>` gives `Vec_unsigned_int`.
std::string ownName(StringRef Spelling);

// Past a limit, these two report an error and leave the current
// CrashRecoveryContext.

void parseGuarded(clang::Sema &S, Diagnostics &Diags,
                  function_ref<void()> Parse);
std::string qualifiedName(clang::Sema &S, const clang::NamedDecl &D);

} // namespace tessera::defs

#endif
