//===- CodeletMacros.cpp - The macros that need no #include ---------------===//

#include "Parser/CodeletMacros.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

namespace {
struct BuiltIn {
  StringLiteral Name;
  /// Blank-separated: `name` is required, `name=value` has a default, and
  /// `name...` takes the rest. A call may give any of them by name.
  StringLiteral Parameters;
  StringLiteral Body;
};
} // namespace

// The four macros that open a section differ in what the stack record names, in
// their context, and in whether they export an entry point.
#define OPENS_SECTION "VERTEX_NAME ALIGNMENT=4 OPTIONAL_NOP= STACK=0"
#define DECLARE_STACK(TARGET)                                                  \
  ".ifnc \\STACK,NONE\nDEF_STACK_USAGE \\STACK," TARGET "\n.endif\n"
#define OPEN(FLAGS, CONTEXT)                                                   \
  ".section .text.\\VERTEX_NAME," FLAGS "\n" CONTEXT "\n"                      \
  ".balign \\ALIGNMENT\n\\VERTEX_NAME\\()_START: \\OPTIONAL_NOP\n"
#define OPEN_WORKER OPEN("FUNCTION_IS_WORKER", ".worker")
#define EXPORT(NAME) ".globl " NAME "\n.type " NAME ",@function\n" NAME ":\n"
#define CALLEES                                                                \
  ".pushsection .func_ptrs_def.\\CALLER,\"\",@progbits\n"                      \
  ".irp function,\\CALLER,\\CALLEES\n.long \\function\n.endr\n.popsection\n"

static constexpr BuiltIn Macros[] = {
    {"FN_WORKER_ENTRY_POINT", OPENS_SECTION,
     DECLARE_STACK("\\VERTEX_NAME") OPEN_WORKER EXPORT("\\VERTEX_NAME")},
    {"FN_SUPERVISOR_ENTRY_POINT", OPENS_SECTION,
     DECLARE_STACK("\\VERTEX_NAME") OPEN("\"ax\"", ".supervisor")
         EXPORT("\\VERTEX_NAME")},
    {"FN_SECTION", OPENS_SECTION,
     DECLARE_STACK(".text.\\VERTEX_NAME") OPEN_WORKER},
    {"FN_SUPERVISOR_SECTION", OPENS_SECTION,
     DECLARE_STACK(".text.\\VERTEX_NAME") OPEN("\"\"", ".supervisor")},
    {"FN_SIZE", "LABEL", ".size \\LABEL,.-\\LABEL\\()_START\n"},
    {"FN_EXPORT", "label", EXPORT("\\label")},
    // The body, from `1:` to `2:`, must begin 8-aligned, as LABEL is.
    {"RPT_ALIGNED_TO", "LABEL REGISTER",
     ".ifeq (.-\\LABEL)&7\n{rpt \\REGISTER,(2f-1f)/8-1;fnop}\n"
     ".else\nrpt \\REGISTER,(2f-1f)/8-1\n.endif\n"},
    {"DEF_STACK_USAGE", "SIZE TARGET", ".stack_record total,\\SIZE,\\TARGET\n"},
    {"DEF_STACK_SIZE_OWN", "SIZE TARGET",
     ".stack_record own,\\SIZE,\\TARGET\n"},
    {"DEF_FUNC_CALL_PTRS", "CALLER CALLEES...", CALLEES},
    {"DEF_FUNC_CALLS", "CALLER CALLEES...", CALLEES},
};

static MCAsmMacroParameters parseParameters(StringRef List) {
  MCAsmMacroParameters Parameters;
  for (StringRef Each : split(List, ' ')) {
    MCAsmMacroParameter &P = Parameters.emplace_back();
    P.Vararg = Each.consume_back("...");
    P.Required = !P.Vararg && !Each.contains('=');
    const auto [Name, Default] = Each.split('=');
    P.Name = Name;
    if (!Default.empty())
      P.Value.emplace_back(AsmToken::Identifier, Default);
  }
  return Parameters;
}

MacroCall CodeletMacros::lookUp(StringRef Name) {
  const bool MayBeBuiltIn = Name.size() > 2 && isUpper(Name.front());
  if (SourceMacros.empty() && !MayBeBuiltIn)
    return {};
  if (const MCAsmMacro *Macro = Ctx.lookupMacro(Name))
    return {Macro, MayBeBuiltIn && Defined.contains(Name)};
  if (!MayBeBuiltIn)
    return {};
  for (const BuiltIn &B : Macros) {
    if (B.Name != Name)
      continue;
    Ctx.defineMacro(B.Name, {B.Name, B.Body, parseParameters(B.Parameters)});
    Defined.insert(Name);
    return {Ctx.lookupMacro(Name), true};
  }
  return {};
}

void CodeletMacros::makeWayFor(StringRef Name) {
  if (Defined.erase(Name))
    Ctx.undefineMacro(Name);
  SourceMacros.push_back(Name);
}

void CodeletMacros::suggest(NearestName &Nearest) const {
  for (const BuiltIn &B : Macros)
    Nearest.consider(B.Name);
  for (const StringRef Name : ArrayRef(SourceMacros).take_back(1000))
    Nearest.consider(Name);
}
