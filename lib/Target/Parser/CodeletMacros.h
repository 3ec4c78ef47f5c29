//===- CodeletMacros.h - The macros that need no #include -----------------===//
//
// Each is an ordinary `.macro`, defined when a source first uses it, so it
// takes its arguments exactly as a header's version would. A source's own wins.
//
//===----------------------------------------------------------------------===//

#ifndef TESSERA_LIB_TARGET_PARSER_CODELETMACROS_H
#define TESSERA_LIB_TARGET_PARSER_CODELETMACROS_H

#include "tessera/Support/Diagnostics.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/MC/MCAsmMacro.h"

namespace llvm {
class MCContext;
} // namespace llvm

namespace tessera {

/// The macro that a statement calls.
struct MacroCall {
  const llvm::MCAsmMacro *Macro = nullptr;
  bool IsBuiltIn = false;
};

class CodeletMacros {
public:
  explicit CodeletMacros(llvm::MCContext &Ctx) : Ctx(Ctx) {}

  /// Finds the source's macro or a built-in one, which it defines if need be.
  MacroCall lookUp(StringRef Name);
  /// To be called before the source defines a macro.
  void makeWayFor(StringRef Name);
  /// Offers the names of all macros.
  void suggest(NearestName &Nearest) const;

private:
  llvm::MCContext &Ctx;
  llvm::StringSet<> Defined;
  std::vector<StringRef> SourceMacros;
};

} // namespace tessera

#endif
