//===- Common.td - The shapes of options, and those every tool has --------===//
//
// `--help`, the man pages and shell completion all come from the Options.td
// that includes this file.
//
//===----------------------------------------------------------------------===//

include "llvm/Option/OptParser.td"

// `--name`.
class Switch<string name, string help> : Flag<["--"], name>, HelpText<help>;

// `--name VALUE` and `--name=VALUE`.
multiclass Valued<string name, string value, string help,
                  list<string> prefixes = ["--"]> {
  def NAME : Joined<prefixes, name # "=">, MetaVarName<value>, HelpText<help>;
  def : Separate<prefixes, name>, Alias<!cast<Option>(NAME)>;
}

// `-x VALUE` and `-xVALUE`.
class Short<string name, string value, string help>
    : JoinedOrSeparate<["-"], name>, MetaVarName<value>, HelpText<help>;

def help : Switch<"help", "Print this help">;
def version : Switch<"version", "Print the version">;
