//===- Expressible.cpp - Whether any source gives an object ---------------===//
//
// Other tools can write objects that no assembler would. Source that quietly
// gave a different one would be worse than none.
//
//===----------------------------------------------------------------------===//

#include "Expressible.h"
#include "Listing.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

bool listing::isNamedInSource(const Symbol &S) {
  return !S.Name.empty() && !S.isSectionSymbol() && S.Type != ELF::STT_FILE &&
         !(S.isLocal() && parseMappingSymbol(S.Name));
}

static bool isOneLine(StringRef Text) {
  return !Text.contains('\n') && !Text.contains('\r');
}

/// True if \p Text, as it stands between quotes, is one string.
static bool isQuotable(StringRef Text) {
  bool Escaped = false;
  for (const char C : Text) {
    if (C == '"' && !Escaped)
      return false;
    Escaped = C == '\\' && !Escaped;
  }
  return !Escaped && isOneLine(Text);
}

/// The flags that `.section` adds to whatever it is given.
static uint32_t impliedFlags(StringRef Name) {
  using namespace ELF;
  const StringRef Stem = Name.take_front(Name.find('.', 1));
  if (Stem == ".rodata" || Name == ".rodata1")
    return SHF_ALLOC;
  if (Stem == ".text" || Name == ".init" || Name == ".fini")
    return SHF_ALLOC | SHF_EXECINSTR;
  if (Stem == ".tdata" || Stem == ".tbss")
    return SHF_ALLOC | SHF_WRITE | SHF_TLS;
  const bool IsData = is_contained(
      {".data", ".bss", ".init_array", ".fini_array", ".preinit_array"}, Stem);
  return IsData || Name == ".data1" ? SHF_ALLOC | SHF_WRITE : 0;
}

/// Empty if there is nothing wrong.
static StringRef faultOf(const ObjectFile &Object, const Section &S) {
  if (!holdsContents(S))
    return S.isAllocated() ? "is a table that is loaded" : "";
  if (!isQuotable(S.Name))
    return "has a name that cannot be quoted";
  if (S.Name.empty() || S.Name == ".strtab" || S.Name == ".symtab")
    return "has a name that the assembler keeps for itself";
  if (impliedFlags(S.Name) & ~S.Flags)
    return "lacks a flag that its name implies";
  for (const Relocation &R : S.Relocations) {
    const Symbol &Target = Object.symbols()[R.Symbol];
    const bool IsPlaced = Target.Kind == SymbolKind::InSection;
    if (IsPlaced && !holdsContents(Object.sections()[Target.SectionIndex]))
      return "has a relocation that points into a table";
    if (R.Symbol && !isNamedInSource(Target) &&
        !(IsPlaced && Target.isSectionSymbol()))
      return "has a relocation against a symbol with no usable name";
  }
  return "";
}

Error listing::checkExpressible(const ObjectFile &Object) {
  if (Object.isImage())
    return createStringError(
        "is a linked image; only an object can be printed as source");
  auto Fail = [](const Twine &Fault) {
    return createStringError(Fault + ", and no source gives that");
  };
  StringSet<> Seen;
  for (const Symbol &S : Object.symbols()) {
    if (!isOneLine(S.Name))
      return Fail("a symbol has a line break in its name");
    if (S.isSectionSymbol() && (S.Value || !S.isLocal()))
      return Fail("the symbol of section '" + S.Name +
                  "' is not a local one at its start");
    if (isNamedInSource(S) && !Seen.insert(S.Name).second)
      return Fail("two symbols are named '" + S.Name + "'");
  }
  for (const Section &S : Object.sections())
    if (const StringRef Fault = faultOf(Object, S); !Fault.empty())
      return Fail("section '" + S.Name + "' " + Fault);
  return Error::success();
}
