//===- TileInteger.td - Integer and bit instructions ----------------------===//
//
// A name's suffix tells its forms apart: the main lane's take a register (_rr)
// or a signed, zero-extended or top-12-bit immediate (_si, _zi, _hi); the aux
// lane's have an `a` (_aa, _azi, _ahi).
//
//===----------------------------------------------------------------------===//

class MainUnary<bits<8> minor> : Unary<0x42, minor, MReg, MReg>;
class MainBinary<bits<8> minor> : Binary<0x44, minor, MReg, MReg, MReg>;
class MainImm16<Major major, Imm kind>
    : Imm16<major, (ins MReg:$src, kind:$imm)>;

let Aux = true in {
  class AuxUnary<bits<8> minor, Reg dst = AReg, Reg src = dst>
      : Unary<0x52, minor, dst, src>;
  class AuxBinary<bits<8> minor, Reg dst = AReg, Reg lhs = dst, Reg rhs = dst,
                  bit swapped = false>
      : Binary<0x58, minor, dst, lhs, rhs, swapped>;
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

multiclass Arithmetic<bits<8> minor, Major signed, Major unsigned> {
  def _rr : MainBinary<minor>;
  def _si : MainImm16<signed, S16>;
  def _zi : MainImm16<unsigned, Z16>;
}
defm ADD   : Arithmetic<0x01, 0x22, 0x20>;
defm CMPEQ : Arithmetic<0x12, 0x28, 0x26>;
defm MAX   : Arithmetic<0x22, 0x30, 0x2e>;
defm MIN   : Arithmetic<0x23, 0x33, 0x31>;

// The immediate is the minuend.
def SUB_rr : Binary<0x44, 0x62, MReg, MReg, MReg, swapped = true>;
def SUB_si : Imm16<0x39, (ins S16:$imm, MReg:$src)>;
def SUB_zi : Imm16<0x37, (ins Z16:$imm, MReg:$src)>;

def ABS       : MainUnary<0x70>;
def CMPNE     : MainBinary<0x13>;
def CMPSLT_rr : MainBinary<0x20>;
def CMPSLT_si : MainImm16<0x29, S16>;
def CMPULT_rr : MainBinary<0x21>;
def CMPULT_zi : MainImm16<0x2a, Bound16>;
def MUL_rr    : MainBinary<0x30>;
def MUL_si    : MainImm16<0x36, S16>;

//===----------------------------------------------------------------------===//
// Moves
//===----------------------------------------------------------------------===//

def SETZI_m : Imm20<0x19, MReg, Address20>;
let Aux = true in def SETZI_a : Imm20<0x1a, AReg, Address20>;

// Despite its name, this copies when the condition is not zero.
let ReadsResult = true in
def MOVZ : TileInst<(outs MReg:$dst), (ins MReg:$condition, MReg:$src)> {
  Nibble dst; Nibble condition; Nibble src;
  let Inst = {0b01000111, condition, src, dst, 0b1010, Unused, Unused};
}

def ATOM : TileInst<(outs MReg:$dst), (ins AReg:$src)> {
  Nibble dst; Nibble src;
  let Inst = {0b01011101, Unused, dst, Unused, Unused, src, Unused};
}

//===----------------------------------------------------------------------===//
// Logic and shifts
//===----------------------------------------------------------------------===//

multiclass RegOrImm12<bits<8> minor, Nibble immMinor> {
  def _rr : MainBinary<minor>;
  def _zi : BinaryImm12<0x42, immMinor, MReg>;
}
defm SHL  : RegOrImm12<0x41, 0xa>;
defm SHR  : RegOrImm12<0x42, 0xd>;
defm SHRS : RegOrImm12<0x43, 0xe>;

multiclass Logic<bits<8> minor, Nibble immMinor, bits<8> auxMinor,
                 bits<8> pairMinor> : RegOrImm12<minor, immMinor> {
  def _aa : AuxBinary<auxMinor>;
  def NAME # "64" : AuxBinary<pairMinor, APair>;
  let Aux = true in {
    def _azi : BinaryImm12<0x52, immMinor, AReg>;
    def _ahi : BinaryImm12<0x52, !or(immMinor, 0b0100), AReg, Upper12>;
  }
}
defm AND  : Logic<0x03, 0x8, 0x60, 0x62>;
defm ANDC : Logic<0x10, 0xb, 0x61, 0x63>;
defm OR   : Logic<0x31, 0x9, 0xe0, 0xe1>;
def OR_hi : BinaryImm12<0x42, 0xc, MReg, Upper12>;

def XNOR  : MainBinary<0x70>;
def XOR   : MainBinary<0x71>;
def NOT   : AuxUnary<0x78>;
def NOT64 : AuxUnary<0x79, APair>;

def BITREV8 : MainUnary<0x00>;
def CMS     : MainUnary<0x10>;
def CLZ     : MainUnary<0x20>;
def POPC    : MainUnary<0x30>;

//===----------------------------------------------------------------------===//
// Permutations. The aux lane gained those of bytes with f8.
//===----------------------------------------------------------------------===//

multiclass Permute<bits<8> minor, bits<8> auxMinor, bits<3> auxTargets = 0b111> {
  def _rr : MainBinary<minor>;
  let Targets = auxTargets in def _aa : AuxBinary<auxMinor>;
}
defm ROLL16     : Permute<0x32, 0x64>;
defm SORT4X16HI : Permute<0x52, 0x68>;
defm SORT4X16LO : Permute<0x53, 0x6c>;
defm ROLL8L     : Permute<0x33, 0x65, OnlyIPU21>;
defm ROLL8R     : Permute<0x40, 0x66, OnlyIPU21>;
defm SHUF8X8HI  : Permute<0x50, 0x80, OnlyIPU21>;
defm SHUF8X8LO  : Permute<0x51, 0x81, OnlyIPU21>;
defm SORT8X8HI  : Permute<0x60, 0x82, OnlyIPU21>;
defm SORT8X8LO  : Permute<0x61, 0x83, OnlyIPU21>;

let Targets = FromIPU2 in
def SORT4X16HI_bl : AuxBinary<0x68, AReg, ALowerHalf>;
def SORT4X16LO_bu : AuxBinary<0x6c, AReg, AUpperHalf>;

def ROLL32     : AuxBinary<0x67, APair>;
def SORT4X32HI : AuxBinary<0x6b, APair>;
def SORT4X32LO : AuxBinary<0x6f, APair>;

multiclass PermuteBytes<bits<8> minor, bits<8> auxMinor> {
  def _m : MainUnary<minor>;
  let Targets = OnlyIPU21 in def _a : AuxUnary<auxMinor>;
}
defm SORT8 : PermuteBytes<0x40, 0x7b>;
defm SWAP8 : PermuteBytes<0x50, 0x7c>;
