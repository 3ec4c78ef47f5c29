include "Driver/Common.td"

defm codelet : Valued<"codelet", "NAME",
  "Run this codelet, a symbol or a C++ class name, instead of the entry">;
defm state : Valued<"state", "SYMBOL", "The codelet's vertex state">;
def all_workers : Switch<"all-workers",
  "Run a worker codelet on all six workers, as a MultiVertex needs">;

defm load : Valued<"load", "SYMBOL[:TYPE[:COUNT]]=FILE",
  "Fill a symbol before the run from a raw or .npy file">;
defm save : Valued<"save", "SYMBOL[:TYPE[:COUNT]]=FILE",
  "Write a symbol to a raw or .npy file after the run">;
defm dump_symbol : Valued<"dump", "SYMBOL:TYPE[:COUNT]",
  "Print a symbol after the run, as u8, u16, u32, i8, i16, i32, f16, f32 or bool">;

def trace : Switch<"trace", "Print each instruction and what it writes">;
def profile : Switch<"profile",
  "Print issue counts by function and line, and the deepest stacks">;
defm max_steps : Valued<"max-steps", "N",
  "Fail after N instructions or bundles (default: 100000000)">;

def check_bounds : Switch<"check-bounds",
  "Fail on an access through a pointer that has left its symbol">;
defm allow_overread : Valued<"allow-overread", "N",
  "Check bounds, but let loads reach N bytes past a symbol">;
def check_uninit : Switch<"check-uninit",
  "Fail on a result that depends on a register or memory never written">;
defm uninit : Valued<"uninit", "SYMBOL",
  "Check for uninitialised data, and count this symbol as never written">;
