//===- Limits.h - Bounds that keep any input quick and small --------------===//
//
// docs/limits.md lists these for users.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_SUPPORT_LIMITS_H
#define TESSERA_SUPPORT_LIMITS_H

#include <cstdint>

namespace tessera::limits {

/// Errors reported for one source file or one link.
inline constexpr unsigned Errors = 20;
/// Warnings shown for one source file.
inline constexpr unsigned Warnings = 5000;
/// Bytes in a text file: a source, header, tiles file or response file.
inline constexpr uint64_t TextBytes = 64 << 20;
/// Bytes in an object, archive, image or data file.
inline constexpr uint64_t BinaryBytes = 256 << 20;
/// How many times its own size the names in an object may add up to.
inline constexpr uint64_t NameExpansion = 16;
/// Bytes in a tiles file, which for a pod lists millions of codelets.
inline constexpr uint64_t TilesFileBytes = 768 << 20;
/// Tiles in one link.
inline constexpr uint32_t Tiles = 1 << 20;
/// Mergeable strings and constants in the inputs of one link.
inline constexpr uint32_t MergedPieces = 2 << 20;
/// Sections in one image.
inline constexpr uint32_t ImageSections = 60'000;
/// `--defsym`s that are each defined by the next.
inline constexpr unsigned AssignmentDepth = 100;
/// How deep `--icf=all` compares call chains before it stops folding them.
inline constexpr unsigned FoldingRounds = 32;

/// The work of a stack proof, for one entry and for all those of one tile. A
/// step is about one instruction followed once.
inline constexpr uint64_t StackStepsPerEntry = 8'000'000;
inline constexpr uint64_t StackStepsPerTile = 64'000'000;
/// Nested calls that a stack proof follows.
inline constexpr unsigned CallDepth = 1024;

/// In a C or C++ header and all that it includes: tokens, those of directives
/// and macro arguments too; tokens with no `;`, `,` or brace between them;
/// template instances; and the constants that come of it.
inline constexpr uint64_t HeaderTokens = 4'000'000;
inline constexpr uint64_t HeaderExpressionTokens = 10'000;
inline constexpr uint64_t HeaderTemplateInstances = 100'000;
inline constexpr uint64_t HeaderConstants = 1'000'000;
/// Bytes in the qualified name of one of its types.
inline constexpr uint64_t HeaderNameBytes = 64 << 10;
/// Processor time for compiling it once, and memory for all of tile-defs.
inline constexpr uint64_t HeaderSeconds = 4;
inline constexpr uint64_t HeaderMemoryBytes = 900 << 20;

/// Issue groups in a simulated run, unless --max-steps says otherwise.
inline constexpr uint64_t RunSteps = 100'000'000;

// For each source file that is assembled:

/// Tokens that the preprocessor reads, and files that it enters.
inline constexpr uint64_t Tokens = 24'000'000;
inline constexpr uint64_t Includes = 100'000;
/// Tokens that the `#define`s of one line may grow to.
inline constexpr uint64_t DefineTokens = 4'000'000;
/// Host stack for nested arguments of a `#define`, or parentheses in an `#if`.
inline constexpr uint64_t PreprocessorStackBytes = 1 << 20;
/// Bytes from `#include` and `#define`, and again from `.include`, `.macro` and
/// `.rept`.
inline constexpr uint64_t ExpansionBytes = 64 << 20;
/// Bytes in a directive or the call of a `.macro`.
inline constexpr uint64_t StatementBytes = 1 << 20;
/// Bytes in the first line of a `.macro`.
inline constexpr uint64_t MacroHeaderBytes = 8 << 10;
/// Levels of macros, of included files, or of parentheses.
inline constexpr unsigned Nesting = 200;
inline constexpr uint64_t Statements = 4'000'000;
/// Terms in one symbolic expression, with those of the symbols that it names.
inline constexpr unsigned ExpressionTerms = 2'000;
/// Terms read or evaluated in all.
inline constexpr uint64_t TotalTerms = 16'000'000;
/// Values that are not known where they are written.
inline constexpr uint64_t LateValues = 2'000'000;
inline constexpr uint64_t Symbols = 2'000'000;
inline constexpr uint64_t Sections = 200'000;
/// Bytes in all sections together, and the greatest alignment.
inline constexpr uint64_t SectionBytes = 64 << 20;
/// The greatest number that `.file` may give.
inline constexpr uint64_t DebugFiles = 100'000;

} // namespace tessera::limits

#endif
