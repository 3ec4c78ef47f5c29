//===- Scanner.h - Reading a statement straight from its buffer -----------===//
//
// LLVM's lexer makes a 40-byte token of each `$`, name and comma, and alone
// takes longer than all the rest of assembly. So operands and expressions are
// read as characters, and the lexer is then moved to where that ended.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_SOURCE_SCANNER_H
#define TESSERA_LIB_TARGET_SOURCE_SCANNER_H

#include "tessera/Support/LLVM.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SMLoc.h"

namespace tessera {

using llvm::SMLoc;
using llvm::SMRange;

inline SMLoc locOf(StringRef Text) {
  return SMLoc::getFromPointer(Text.data());
}
inline SMRange rangeOf(StringRef Text) {
  return {locOf(Text), SMLoc::getFromPointer(Text.end())};
}

/// Always rests on a character that is no blank and begins no block comment.
class Scanner {
public:
  /// A NUL must follow \p Buffer, so looking one ahead is always safe.
  Scanner(StringRef Buffer, const char *From) : Cur(From), End(Buffer.end()) {
    advance(0);
  }

  const char *position() const { return Cur; }
  SMLoc loc() const { return SMLoc::getFromPointer(Cur); }
  StringRef rest() const { return {Cur, size_t(End - Cur)}; }
  char peek(size_t Ahead = 0) const { return Cur[Ahead]; }
  /// What has been read since \p Start, without the blanks after it.
  StringRef since(const char *Start) const {
    return {Start, size_t(std::max(Start, LastEnd) - Start)};
  }

  void advance(size_t Count) {
    const char *P = LastEnd = Cur + Count;
    while (*P == ' ' || *P == '\t')
      ++P;
    Cur = P;
    if (LLVM_UNLIKELY(*P == '/'))
      skipComments();
  }

  void rewind(const char *To) { Cur = To; }

  bool consume(char C) {
    if (*Cur != C)
      return false;
    advance(1);
    return true;
  }

  static bool isNameChar(char C) {
    static constexpr auto Table = [] {
      std::array<bool, 256> Is{};
      for (const char Each : "abcdefghijklmnopqrstuvwxyz0123456789_$.?"
                             "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
        Is[Each] = Each;
      return Is;
    }();
    return Table[uint8_t(C)];
  }

  /// The name or number that comes next, which may be empty.
  StringRef peekName() const {
    const char *P = Cur;
    while (isNameChar(*P))
      ++P;
    return {Cur, size_t(P - Cur)};
  }
  StringRef name() {
    const StringRef Name = peekName();
    advance(Name.size());
    return Name;
  }

  /// The string literal that comes next, with its quotes. Empty if unclosed.
  StringRef peekString() const;

  bool atEndOfStatement() const {
    return *Cur == '\n' || *Cur == ';' || *Cur == '#' || *Cur == '\r' ||
           Cur == End || (*Cur == '/' && Cur[1] == '/');
  }
  bool atEndOfInstruction() const { return atEndOfStatement() || *Cur == '}'; }

  void skipToken();
  void skipToEndOfInstruction();
  void skipToEndOfStatement();
  void skipToNextStatement();

  static bool isRepetition(StringRef Name) {
    return Name == ".rept" || Name == ".rep" || Name == ".irp" ||
           Name == ".irpc";
  }
  /// Moves from a `.macro` or a repetition to the directive that ends it, as
  /// LLVM finds that, and returns what lies between.
  StringRef skipBody(bool OfMacro);

private:
  void skipComments();

  const char *Cur, *End, *LastEnd = nullptr;
};

} // namespace tessera

#endif
