//===- Warnings.h - The assembler's warnings, and `-W` --------------------===//

#ifndef TESSERA_SUPPORT_WARNINGS_H
#define TESSERA_SUPPORT_WARNINGS_H

#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/StringMap.h"
#include <array>

namespace tessera {

enum class Warning : uint8_t {
  // On by default.
  Unnamed, ///< Asked for by a directive.
  CSRSpace,
  // On with `-Wall`. Shipped code trips these, and is built with `-Werror`.
  Size,
  MissingSize,
  FallOff,
  BaseWrite,
  ConstantBranch,
  JoinedArguments,
};

class WarningOptions {
public:
  /// Applies what follows `-W`. Any name will do, since build lines are written
  /// for other compilers.
  void apply(StringRef Flag);
  /// Applies `-w`.
  void silence() { Silent = true; }

  bool isOn(Warning W) const {
    return !Silent && Own[unsigned(W)].value_or(All || W < Warning::Size);
  }
  /// For a warning that clang's preprocessor gives by default.
  bool isOn(StringRef Name) const {
    return !Silent && Named.lookup(Name).On.value_or(true);
  }

  /// A warning or an error, whose message ends in the flag that controls it.
  Diagnostic make(Warning W, SourcePos Where, const Twine &Message) const;
  Diagnostic make(StringRef Name, SourcePos Where, const Twine &Message) const;

private:
  struct Setting {
    std::optional<bool> On, Fatal;
  };
  llvm::StringMap<Setting> Named;
  /// Whether each of our own is on, which is asked for every instruction.
  std::array<std::optional<bool>, unsigned(Warning::JoinedArguments) + 1> Own;
  bool All = false, Fatal = false, Silent = false;
};

} // namespace tessera

#endif
