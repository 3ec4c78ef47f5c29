//===- Depfile.cpp - Rules that tell Make and Ninja what was read ---------===//

#include "tessera/Support/Depfile.h"
#include "llvm/Support/Path.h"

using namespace llvm;

std::string tessera::escapeForMake(StringRef Name) {
  std::string Escaped;
  size_t Backslashes = 0;
  for (const char C : Name) {
    // Backslashes are doubled only where they come before an escape.
    if (StringRef(" \t#:").contains(C))
      Escaped.append(Backslashes + 1, '\\');
    else if (C == '$')
      Escaped += '$';
    Escaped += C;
    Backslashes = C == '\\' ? Backslashes + 1 : 0;
  }
  return Escaped;
}

Expected<std::string>
tessera::makeRule(StringRef Targets, ArrayRef<std::string> Files, bool Phony) {
  const auto IsWritable = [](StringRef Name) {
    return Name.find_first_of("\r\n") == StringRef::npos &&
           !Name.ends_with("\\");
  };
  if (!IsWritable(Targets) || !all_of(Files, IsWritable))
    return createStringError("a dependency file cannot hold a name that has a "
                             "line break or ends in a backslash");

  std::string Rule = Targets.str() + ":", EmptyRules;
  for (const auto &[I, File] : enumerate(Files)) {
    const std::string Name =
        escapeForMake(sys::path::remove_leading_dotslash(File));
    Rule += (I ? " \\\n  " : " ") + Name;
    if (I && Phony)
      EmptyRules += Name + ":\n";
  }
  return Rule + "\n" + EmptyRules;
}
