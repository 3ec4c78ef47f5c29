//===- TileOperands.td - The kinds of operand -----------------------------===//
//
// Each kind is a row of a table (OperandKind in ISA.h), from which one function
// each matches, encodes, decodes, prints and explains them all.
//
//===----------------------------------------------------------------------===//

class OperandKind<string syntax> {
  OperandKind Self = !cast<OperandKind>(NAME);
  string Id = "OperandId::" # NAME;
  string Syntax = syntax;

  string File = "RegFile::None";
  bits<8> Count = 0;
  string Spread = "Broadcast::None";
  string Suffix = "";
  bit Updated = false;

  bits<8> Bits = 0;
  bit Signed = false;
  bits<8> Shift = 0;
  string Symbolic = "Reloc::None";
}

def OperandId : GenericEnum { let FilterClass = "OperandKind"; }

def OperandKinds : GenericTable {
  let FilterClass = "OperandKind";
  let Fields = ["Self", "Syntax", "File", "Count", "Spread", "Suffix",
                "Updated", "Bits", "Signed", "Shift", "Symbolic"];
  string TypeOf_Self = "OperandId";
  string TypeOf_File = "code";
  string TypeOf_Spread = "code";
  string TypeOf_Symbolic = "code";
}

class KindMatcher<string kind> : AsmOperandClass {
  let Name = kind;
  let PredicateMethod = "is<OperandId::" # kind # ">";
  let RenderMethod = "addOperands<OperandId::" # kind # ">";
}

class Reg<Groups regs, string syntax, string suffix = "">
    : RegisterOperand<regs>, OperandKind<syntax # suffix> {
  let File = "RegFile::" # regs.File;
  let Count = regs.Count;
  let Suffix = suffix;
  let Updated = !not(!empty(suffix));
  let ParserMatchClass = KindMatcher<NAME>;
  let DecoderMethod = "decodeOperand<" # Id # ">";
}

def MReg  : Reg<MRegs, "$m">;
def MPair : Reg<MPairs, "$m:pair">;
def AReg  : Reg<ARegs, "$a">;
def APair : Reg<APairs, "$a:pair">;
def AQuad : Reg<AQuads, "$a:quad">;

// One value copied to every element: all 32 bits, or the low or high 16.
let Spread = "Broadcast::Word" in def ABroadcast  : Reg<ARegs, "$a:B">;
let Spread = "Broadcast::Low"  in def ALowerHalf  : Reg<ARegs, "$a:BL">;
let Spread = "Broadcast::High" in def AUpperHalf  : Reg<ARegs, "$a:BU">;

// Modified after use. The suffix is mandatory, and adds no bits.
def MStep     : Reg<MRegs, "$m", "+=">;
def MPairStep : Reg<MPairs, "$m:pair", "+=">;
def MNext     : Reg<MRegs, "$m", "++">;
def MShifted  : Reg<MRegs, "$m", ">>">;
def MReloaded : Reg<MRegs, "$m", "@">;
let Updated = true in def MQuietStep : Reg<MRegs, "$m">;

// The delta of a plain address, where shipped code writes $azero for $mzero.
def MDelta : Reg<MRegs, "$m">;

class Imm<string syntax, int width, string symbolic = "None">
    : Operand<i32>, OperandKind<syntax> {
  let Bits = width;
  let Symbolic = "Reloc::" # symbolic;
  let ParserMatchClass = KindMatcher<NAME>;
  let EncoderMethod = "encodeImmediate";
  let DecoderMethod = "decodeOperand<" # Id # ">";
}

foreach n = [1, 2, 3, 4, 6, 7, 8, 11, 12, 13, 16, 18, 19] in
  def U#n : Imm<"u" # n, n>;

// Where a value fits two forms, the matcher takes the kind whose name sorts
// first: S16 before Z16, and U12 before Upper12.
let Signed = true in {
  def S8  : Imm<"s8", 8>;
  def S16 : Imm<"s16", 16>;
}
def Z16 : Imm<"u16", 16>; // The twin of an S16, forced by a `z` mnemonic.
let Shift = 20 in def Upper12 : Imm<"hi12", 12, "High12">;

// These may be left to the linker.
def Address20    : Imm<"u20", 20, "Abs20">;
def Bound16      : Imm<"u16", 16, "Abs16">;
def BranchTarget : Imm<"target", 19, "Abs19S2">;
def CallTarget   : Imm<"target", 20, "Abs19S2">;
def VertexOffset : Imm<"u16", 16, "Run">;
def BodySize     : Imm<"u8", 8, "Abs8">;
def MatrixFlags  : Imm<"flags", 6, "MatrixFlags">;

// Only pseudo-instructions take these.
let Signed = true in def Subtrahend : Imm<"s16", 16>;
def Word32 : Imm<"imm32", 32>;
