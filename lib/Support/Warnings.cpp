//===- Warnings.cpp - The assembler's warnings, and `-W` ------------------===//

#include "tessera/Support/Warnings.h"

using namespace tessera;

static constexpr llvm::StringLiteral Names[] = {"",
                                                "csr-space",
                                                "size",
                                                "missing-size",
                                                "fall-off",
                                                "base-write",
                                                "constant-branch",
                                                "joined-arguments"};

void WarningOptions::apply(StringRef Flag) {
  static_assert(std::size(Names) == std::tuple_size_v<decltype(Own)>);
  const bool On = !Flag.consume_front("no-");
  if (Flag == "all" || Flag == "error") {
    (Flag == "all" ? All : Fatal) = On;
    return;
  }
  const bool AboutErrors = Flag.consume_front("error=");
  if (Flag.empty())
    return;
  Setting &S = Named[Flag];
  if (AboutErrors)
    S.Fatal = On;
  if (On || !AboutErrors)
    S.On = On;
  if (const auto *Name = llvm::find(Names, Flag); Name != std::end(Names))
    Own[Name - Names] = S.On;
}

Diagnostic WarningOptions::make(Warning W, SourcePos Where,
                                const Twine &Message) const {
  return make(Names[unsigned(W)], std::move(Where), Message);
}

Diagnostic WarningOptions::make(StringRef Name, SourcePos Where,
                                const Twine &Message) const {
  const bool IsFatal = Named.lookup(Name).Fatal.value_or(Fatal);
  std::string Flags = IsFatal ? "-Werror" : "";
  if (!Name.empty())
    Flags += (IsFatal ? ",-W" : "-W") + Name.str();
  return {IsFatal ? Severity::Error : Severity::Warning, std::move(Where),
          Message.str() + (Flags.empty() ? "" : " [" + Flags + "]")};
}
