//===- TileAliases.td - Other spellings, and pseudo-instructions ----------===//

// Accepted, and preferred in listings. The higher priority wins there.
class Alias<string syntax, dag result, int priority = 1>
    : InstAlias<syntax, result, priority>;

// Accepted, but never listed.
class Spelling<string syntax, dag result> : Alias<syntax, result, 0>;

def : Alias<"nop",   (SETZI_m M14, 0)>;
def : Alias<"fnop",  (SETZI_a A13, 0)>;
def : Alias<"strap", (PUT 255, M15)>;

def : Alias<"zero $dst", (OR_rr MReg:$dst, M15, M15)>;
def : Alias<"zero $dst", (OR_aa AReg:$dst, A15, A15)>;
def : Alias<"zero $dst", (OR64 APair:$dst, AP14, AP14), 2>;

def : Alias<"mov $dst, $src", (OR_zi MReg:$dst, MReg:$src, 0)>;
def : Alias<"mov $dst, $src", (OR_azi AReg:$dst, AReg:$src, 0)>;
def : Alias<"mov $dst, $src", (ATOM MReg:$dst, AReg:$src)>;
def : Alias<"mov $dst, $src", (OR64 APair:$dst, APair:$src, AP14)>;
let AsmVariantName = "ListingsOnly" in {
  def : Alias<"mov $dst, $src", (OR_hi MReg:$dst, MReg:$src, 0)>;
  def : Alias<"mov $dst, $src", (OR_ahi AReg:$dst, AReg:$src, 0)>;
}

def : Alias<"movnz $dst, $condition, $src",
            (MOVZ MReg:$dst, MReg:$condition, MReg:$src)>;
def : Alias<"swap16 $dst, $src", (ROLL16_rr MReg:$dst, MReg:$src, MReg:$src)>;
def : Alias<"swap16 $dst, $src", (ROLL16_aa AReg:$dst, AReg:$src, AReg:$src)>;
def : Alias<"get $dst, $csr", (UGET AReg:$dst, U8:$csr)>;
def : Alias<"put $csr, $src", (UPUT U8:$csr, AReg:$src)>;

// `s` and `z` force the signed or the zero-extended form.
foreach name = ["ADD", "CMPEQ", "MAX", "MIN"] in {
  def : Spelling<!tolower(name) # "s $dst, $src, $imm",
      (!cast<TileInst>(name # "_si") MReg:$dst, MReg:$src, S16:$imm)>;
  def : Spelling<!tolower(name) # "z $dst, $src, $imm",
      (!cast<TileInst>(name # "_zi") MReg:$dst, MReg:$src, Z16:$imm)>;
}
def : Spelling<"subs $dst, $imm, $src", (SUB_si MReg:$dst, S16:$imm, MReg:$src)>;
def : Spelling<"subz $dst, $imm, $src", (SUB_zi MReg:$dst, Z16:$imm, MReg:$src)>;

// A Subtrahend is negated as it is rendered.
def : Spelling<"sub $dst, $src, $imm",
               (ADD_si MReg:$dst, MReg:$src, Subtrahend:$imm)>;

// A plain address may leave out its delta.
foreach form = !instances<TileInst>("^(LD|ST)") in
  if !eq(!size(form.Kinds), 4) then
    if !eq(form.Kinds[2], MDelta) then {
      defvar data = !cast<DAGOperand>(form.Kinds[0]);
      defvar offset = !cast<DAGOperand>(form.Kinds[3]);
      def : Spelling<form.Mnemonic # " $data, $base, $offset",
                     (form data:$data, MReg:$base, M15, offset:$offset)>;
    }

// As the ISA manual writes them.
def : Spelling<"stm32step $data, $base, $offset",
               (STM32STEP MReg:$data, MStep:$base, MReg:$offset)>;
foreach name = ["AMP", "SLIC"] in
  def : Spelling<"f16v4sisov2" # !tolower(name) # " $dst, $in, $sums, $flags",
                 (!cast<TileInst>("F16V4SISO" # name) APair:$dst, APair:$in,
                     APair:$sums, MatrixFlags:$flags)>;

// A `setzi`, then an `or` if any of the top 12 bits is set.
let isPseudo = true, isAsmParserOnly = true in
class LoadConstant<Reg kind>
    : Written<NAME, (outs kind:$dst), (ins Word32:$value)>;

def LDCONST_m : LoadConstant<MReg>;
def LDCONST_a : LoadConstant<AReg>;
