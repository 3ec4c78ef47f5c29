//===- Options.td - The options of tile-defs ------------------------------===//

include "Driver/Common.td"

def o : Short<"o", "<file>", "Write the constants to <file>, not standard output">;
defm type : Valued<"type", "<type>[=<prefix>]",
                   "Describe only this type, with this prefix; repeatable">;
defm check : Valued<"check", "<file>",
                    "Compare the constants of an assembly header with the truth; repeatable">;

defm target : Valued<"target", "<name>", "ipu1, ipu2 (the default) or ipu21">;
def : Joined<["-"], "march=">, Alias<target>;
defm double_align : Valued<"double-align", "<bytes>",
                           "Take double to be aligned to 4 or to 8 bytes">;
defm long_long_align : Valued<"long-long-align", "<bytes>",
                              "Take long long to be aligned to 4 or to 8 bytes">;

def x : Short<"x", "<language>", "c or c++; c++ unless the file ends in .c">;
def std : Joined<["-", "--"], "std=">, MetaVarName<"<standard>">,
          HelpText<"The language standard; gnu++20 or gnu17 by default">;
def I : Short<"I", "<dir>", "Search <dir> for included files">;
def : JoinedOrSeparate<["-"], "isystem">, Alias<I>;
def D : Short<"D", "<name>[=<value>]", "Define a macro">;
def U : Short<"U", "<name>", "Undefine a macro">;
defm include_ : Valued<"include", "<file>", "Include <file> first", ["-", "--"]>;
def W : Joined<["-"], "W">, MetaVarName<"<warning>">, HelpText<"As in clang">;
def w : Flag<["-"], "w">, HelpText<"Show none of clang's warnings">;

def MD : Flag<["-"], "MD">, HelpText<"Write a dependency file beside the output">;
def : Flag<["-"], "MMD">, Alias<MD>;
def MF : Short<"MF", "<file>", "Name the dependency file">;
def MT : Short<"MT", "<target>", "Name the target in the dependency file">;
def MP : Flag<["-"], "MP">, HelpText<"Add an empty rule for each included file">;
