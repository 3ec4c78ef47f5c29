//===- Options.td - The options of tile-objdump ---------------------------===//

include "Driver/Common.td"

// `--name` and `-x`.
multiclass Lettered<string name, string letter, string help> {
  def NAME : Switch<name, help>;
  def : Flag<["-"], letter>, Alias<!cast<Option>(NAME)>,
        HelpText<"Same as --" # name>;
}

defm disassemble : Lettered<"disassemble", "d", "Disassemble the code">;
defm disassemble_all : Lettered<"disassemble-all", "D",
    "Disassemble every section, and bytes that are marked as data">;
defm line_numbers : Lettered<"line-numbers", "l",
    "Disassemble, with source file names and line numbers">;
defm source : Lettered<"source", "S", "Disassemble, with the source lines">;
defm reloc : Lettered<"reloc", "r", "Print the relocations">;
defm syms : Lettered<"syms", "t", "Print the symbol table">;
defm section_headers : Lettered<"section-headers", "h", "List the sections">;
def : Flag<["--"], "headers">, Alias<section_headers>;
defm full_contents : Lettered<"full-contents", "s",
    "Print the bytes of each section">;
defm file_headers : Lettered<"file-headers", "f",
    "Print the target and the entry address">;
defm all_headers : Lettered<"all-headers", "x", "Same as -f -h -r -t">;
def stack : Switch<"stack",
    "Print an image's stack metadata, or an object's stack declarations">;
def emit_asm : Switch<"emit-asm",
    "Print an object as source that assembles to the same object">;

defm section : Valued<"section", "NAME",
    "Limit the output to this section; repeatable">;
def : Short<"j", "NAME", "Same as --section">, Alias<section>;
defm disassemble_symbols : Valued<"disassemble-symbols", "NAME,...",
    "Disassemble only these symbols">;
def no_show_raw_insn : Switch<"no-show-raw-insn",
    "Leave out the bytes of instructions">;
def no_leading_addr : Switch<"no-leading-addr",
    "Leave out the addresses of instructions">;
