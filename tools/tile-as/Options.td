//===- Options.td - The options of tile-as --------------------------------===//

include "Driver/Common.td"

def o : Short<"o", "<file>", "Write the object, or with a name that ends in .a an archive">;
defm out_dir : Valued<"out-dir", "<dir>",
                      "Write into <dir>, or into <dir>/<target> for several targets">;
defm target : Valued<"target", "<names>",
                     "ipu1, ipu2 (the default) or ipu21; several with commas">;
def : Joined<["-"], "march=">, Alias<target>;
def msupervisor : Flag<["-"], "msupervisor">, HelpText<"Start in the supervisor's context">;
def j : Short<"j", "<n>", "Use <n> threads; all cores by default">;

def x : Short<"x", "<language>",
              "assembler or assembler-with-cpp; by default only .s is not preprocessed">;
def I : Short<"I", "<dir>", "Search <dir> for included files">;
def : JoinedOrSeparate<["-"], "isystem">, Alias<I>;
def D : Short<"D", "<name>[=<value>]", "Define a macro">;
def U : Short<"U", "<name>", "Undefine a macro">;
defm include_ : Valued<"include", "<file>", "Include <file> first", ["-", "--"]>;
def E : Flag<["-"], "E">, HelpText<"Only preprocess">;
def P : Flag<["-"], "P">, HelpText<"With -E, write no line markers">;

def g : Flag<["-"], "g">, HelpText<"Write DWARF line tables">;
def g0 : Flag<["-"], "g0">;
foreach level = ["1", "2", "3", "gdb", "dwarf-4", "line-tables-only"] in
  def : Flag<["-"], "g" # level>, Alias<g>;
def prefix_map : Joined<["-"], "ffile-prefix-map=">, MetaVarName<"<old>=<new>">,
                 HelpText<"Write <new> for <old> in the paths of -g and __FILE__">;
def : Joined<["-"], "fdebug-prefix-map=">, Alias<prefix_map>;

def MD : Flag<["-"], "MD">, HelpText<"Write a dependency file beside each output">;
def : Flag<["-"], "MMD">, Alias<MD>;
def MF : Short<"MF", "<file>", "Name the dependency file">;
def MT : Short<"MT", "<target>", "Name the target in the dependency file">;
def MQ : Short<"MQ", "<target>", "The same, escaped for Make">;
def MP : Flag<["-"], "MP">, HelpText<"Add an empty rule for each included file">;

def W : Joined<["-"], "W">, MetaVarName<"<warning>">,
        HelpText<"-Wall, -Werror, -W<name>, -Wno-<name> or -Werror=<name>">;
def w : Flag<["-"], "w">, HelpText<"Show no warnings">;

// A compiler's flags that mean nothing here, so that existing build lines work.
foreach name = ["c", "pipe", "pedantic", "fPIC", "fno-exceptions", "fno-rtti",
                "ffunction-sections", "fdata-sections", "fcolor-diagnostics"] in
  def : Flag<["-"], name>;
foreach name = ["O", "std=", "fdiagnostics-color"] in
  def : Joined<["-"], name>;
