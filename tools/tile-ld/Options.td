//===- Options.td - The options of tile-ld --------------------------------===//

include "Driver/Common.td"

multiclass LongFor<string name, Option short> {
  def : Joined<["--"], name # "=">, Alias<short>;
  def : Separate<["--"], name>, Alias<short>;
}

// Inputs.
def library : Short<"l", "<name>",
    "Link lib<name>.a, or with -l:<file> that file, from a -L folder">;
def library_path : Short<"L", "<dir>", "Search this folder for -l">;
defm : LongFor<"library", library>;
defm : LongFor<"library-path", library_path>;
def whole_archive : Switch<"whole-archive",
    "Link every member of the archives that follow">;
def no_whole_archive : Switch<"no-whole-archive", "End --whole-archive">;
def : Switch<"start-group", "Ignored: the order of archives does not matter">;
def : Switch<"end-group", "Ignored">;
defm defsym : Valued<"defsym", "<name>=<value>",
    "Define a symbol as a number, a symbol, or a symbol plus or minus a number">;
defm tiles : Valued<"tiles", "<file>", "Link each tile of this JSON file">;

// Selection.
def entry : Short<"e", "<symbol>", "Start here, not at _start">;
def undefined : Short<"u", "<symbol>",
    "Keep this symbol, and search archives for it">;
defm : LongFor<"entry", entry>;
defm : LongFor<"undefined", undefined>;
defm codelet : Valued<"codelet", "<name>",
    "Keep this symbol, glob or C++ class, and what it reaches; implies --gc-sections">;
def gc_sections : Switch<"gc-sections",
    "Drop the sections that nothing reaches">;
def no_gc_sections : Switch<"no-gc-sections", "Undo --gc-sections">;
defm icf : Valued<"icf", "all|none",
    "Give equal code one address (default: none)">;
def simulation_only : Switch<"simulation-only",
    "Number the TAMP_ and TSLIC_ constants for tile-run; the image is not for hardware">;

// Placement.
defm section_start : Valued<"section-start", "<section>=<hex>",
    "Put a section at this address">;
defm reserve : Valued<"reserve", "<start>:<end>",
    "Keep the addresses from <start> up to <end> free">;
defm supervisor_stack : Valued<"supervisor-stack", "<bytes>",
    "Reserve this much supervisor stack">;
defm worker_stack : Valued<"worker-stack", "<bytes>",
    "Reserve this much stack for each worker">;

// Outputs.
def output : Short<"o", "<file>",
    "Write the image here (default: a.out), or with --tiles an archive of images">;
defm : LongFor<"output", output>;
defm out_dir : Valued<"out-dir", "<dir>",
    "With --tiles, write <dir>/t_<n>.elf">;
defm oformat : Valued<"oformat", "elf|binary",
    "Write an ELF image (the default), or just the bytes to load">;
def strip : Flag<["-"], "s">, HelpText<"Leave out symbols and debug sections">;
def : Flag<["--"], "strip-all">, Alias<strip>;
defm map : Valued<"Map", "<file>", "Write a map of the image", ["-", "--"]>;
def : Flag<["-"], "M">, Alias<map>, AliasArgs<["-"]>, HelpText<"Print the map">;
def : Flag<["--"], "print-map">, Alias<map>, AliasArgs<["-"]>;
defm stack_json : Valued<"stack-json", "<file>", "Write the stack metadata">;
defm report : Valued<"report", "<file>",
    "Write the memory and stack report, as one HTML page">;
def print_memory_usage : Switch<"print-memory-usage",
    "Print how full each region is">;
defm why_live : Valued<"why-live", "<glob>", "Print what keeps these symbols">;

def wall : Flag<["-"], "Wall">,
    HelpText<"Also warn of oversized stack declarations, and of registers that a codelet fails to restore">;
def threads : Short<"j", "<n>", "Use <n> threads (default: one for each core)">;
defm : LongFor<"threads", threads>;
