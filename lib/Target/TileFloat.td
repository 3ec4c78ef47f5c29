//===- TileFloat.td - Floating-point instructions -------------------------===//
//
// All of these issue in the aux lane. A mnemonic begins with its element type
// and count: f16v4 works on the four halves of a register pair.
//
//===----------------------------------------------------------------------===//

//===----------------------------------------------------------------------===//
// Element-wise, on two sources. The low two bits of the minor opcode give the
// type: f32, f16v2, f16v4, f32v2.
//===----------------------------------------------------------------------===//

multiclass Vectors<bits<8> minor, bit swapped = false> {
  def F16V2 # NAME : AuxBinary<!or(minor, 1), AReg, swapped = swapped>;
  def F16V4 # NAME : AuxBinary<!or(minor, 2), APair, swapped = swapped>;
  def F32V2 # NAME : AuxBinary<!or(minor, 3), APair, swapped = swapped>;
}

multiclass AllTypes<bits<8> minor> : Vectors<minor> {
  def F32 # NAME : AuxBinary<minor>;
}

multiclass Broadcasting<bits<8> minor> : AllTypes<minor> {
  def F16V2 # NAME # _bl : AuxBinary<!or(minor, 1), AReg, ALowerHalf>;
  def F16V2 # NAME # _bu : AuxBinary<!or(minor, 1), AReg, AUpperHalf>;
  def F16V4 # NAME # _bl : AuxBinary<!or(minor, 2), APair, ALowerHalf>;
  def F16V4 # NAME # _bu : AuxBinary<!or(minor, 2), APair, AUpperHalf>;
  def F32V2 # NAME # _b  : AuxBinary<!or(minor, 3), APair, ABroadcast>;
}

defm ADD    : Broadcasting<0x00>;
defm CMPEQ  : Broadcasting<0x0c>;
defm CMPGE  : Broadcasting<0x10>;
defm CMPGT  : Broadcasting<0x14>;
defm CMPLE  : Broadcasting<0x18>;
defm CMPLT  : Broadcasting<0x1c>;
defm CMPNE  : Broadcasting<0x20>;
defm MUL    : Broadcasting<0x30>;
defm SUB    : Broadcasting<0x34>;
defm MAX    : AllTypes<0x24>;
defm MIN    : AllTypes<0x2c>;
defm ABSMAX : Vectors<0x28, swapped = true>;
defm ABSADD : Vectors<0x3c>;

def F32ABSMAX  : AuxBinary<0x28>;
def F32ABSADD  : AuxBinary<0x08>;
def F32DIV     : AuxBinary<0x50>;

// The last operand is the two bounds, or the chance of keeping an element.
def F32CLAMP   : AuxBinary<0x4c, AReg,  rhs = APair>;
def F16V2CLAMP : AuxBinary<0x4d, AReg>;
def F16V4CLAMP : AuxBinary<0x4e, APair, rhs = AReg>;
def F32V2CLAMP : AuxBinary<0x4f, APair>;
def F16V4RMASK : AuxBinary<0x5a, APair, rhs = AReg>;
def F32V2RMASK : AuxBinary<0x5b, APair, rhs = AReg>;

//===----------------------------------------------------------------------===//
// On one source
//===----------------------------------------------------------------------===//

multiclass Function<bits<8> minor> {
  def F32 # NAME   : AuxUnary<minor>;
  def F16V2 # NAME : AuxUnary<!add(minor, 1)>;
}
defm LOG2     : Function<0x01>;
defm LN       : Function<0x11>;
defm EXP2     : Function<0x21>;
defm CLASS    : Function<0x29>;
defm EXP      : Function<0x31>;
defm SUFROMUI : Function<0x49>;
defm TANH     : Function<0x51>;
defm SIGM     : Function<0x59>;

def F32OORX       : AuxUnary<0x0a>;
def F32OOX        : AuxUnary<0x0b>;
def F32SQRT       : AuxUnary<0x61>;
def F16V4CLASS    : AuxUnary<0x2e, AReg, APair>;
def F32V2CLASS    : AuxUnary<0x2f, AReg, APair>;
def F32V2SUFROMUI : AuxUnary<0x4b, APair>;
def F16V4SUFROMUI : AuxUnary<0x4e, APair>;
def F16V2SUM      : AuxUnary<0x42>;
def F16V4SUM      : AuxUnary<0x46, APair>;
def F16V2MAXC     : AuxUnary<0x6a>;
def F16V4MAXC     : AuxUnary<0x6e, AReg, APair>;

def F32FROMUI32 : AuxUnary<0x00>;
def F32FROMI32  : AuxUnary<0x70>;
def F32TOI32    : AuxUnary<0x40>;
def F32TOUI32   : AuxUnary<0x50>;
def F16TOF32    : AuxUnary<0x04>;
def F16V2TOF32  : AuxUnary<0x14, APair, AReg>;
def F32TOF16    : AuxUnary<0x35>;
def F32V2TOF16  : AuxUnary<0x67, AReg, APair>;
def F32V4TOF16  : AuxUnary<0x65, APair, AQuad>;

let Targets = OnlyIPU21 in {
  def F8V4CLASS : AuxUnary<0x2b>;
  def F16V2TOF8 : AuxUnary<0x6d>;
  def F16V8TOF8 : AuxUnary<0x66, APair, AQuad>;
  def F8V2TOF16 : AuxUnary<0x6c>;
  def F8V4TOF16 : AuxUnary<0x68, APair, AReg>;
}

let Aux = true in {

def F32INT : TileInst<(outs AReg:$dst), (ins AReg:$src, U4:$rounding)> {
  Nibble dst; Nibble src; Nibble rounding;
  let Inst = {0b01010001, src, dst, Unused, Unused, Unused, rounding};
}

//===----------------------------------------------------------------------===//
// On no source
//===----------------------------------------------------------------------===//

class Produce<Nibble minor, Reg kind> : TileInst<(outs kind:$dst), (ins)> {
  Nibble dst;
  let Inst = {0b01010000, Unused, Unused, Unused, minor, dst, Unused};
}
def URAND32    : Produce<0, AReg>;
def URAND64    : Produce<1, APair>;
def F16V2GRAND : Produce<2, AReg>;
def F32V2GRAND : Produce<3, APair>;
def F16V4GACC  : Produce<4, APair>;

//===----------------------------------------------------------------------===//
// Through the accumulators
//===----------------------------------------------------------------------===//

def F16V4ACC    : Consume<0x59, 0x80, APair>;
def F16V8ACC    : Consume<0x59, 0x81, AQuad>;
def F32V4ACC    : Consume<0x59, 0x82, AQuad>;
def F16V4ABSACC : Consume<0x59, 0x84, APair>;
def F16V8ABSACC : Consume<0x59, 0x85, AQuad>;
def F32V4ABSACC : Consume<0x59, 0x86, AQuad>;
def F16V8SQACC  : Consume<0x59, 0x89, AQuad>;
def F32V4SQACC  : Consume<0x59, 0x8a, AQuad>;

//  | 0x5a | lhs | 0 | rhs | minor |
class MultiplyAccumulate<bits<12> minor, Reg kind, dag more = (ins)>
    : TileInst<(outs), !con((ins kind:$lhs, kind:$rhs), more)> {
  Nibble lhs; Nibble rhs;
  let Inst = {0b01011010, lhs, Unused, rhs, minor};
}
def F32V2MAC  : MultiplyAccumulate<0x080, APair>;
def F32MAC    : MultiplyAccumulate<0x180, AReg>;
def F16V4CMAC : MultiplyAccumulate<0x200, APair>;
def F16V2CMAC : MultiplyAccumulate<0x300, AReg>;
def F32V2AOP  : MultiplyAccumulate<0xc00, APair, (ins U8:$imm)> {
  bits<8> imm;
  let Inst{7-0} = imm;
}

def F16V4MIX   : AuxBinary<0x0a, APair>;
def F32V2AXPY  : AuxBinary<0x0b, APair, swapped = true>;
def F32V2GINA  : BinaryImm12<0x59, 4, APair>;
def F16V2GINA  : BinaryImm12<0x59, 5, AReg>;
def F16V4STACC : Get<0x51, 0x09, APair>;

//===----------------------------------------------------------------------===//
// Matrix products (AMP) and slim convolutions (SLIC). `si` and `hi` say whether
// partial sums come in as singles or halves; `so` and `ho`, how they go out.
//===----------------------------------------------------------------------===//

//  | 0x5b | partials | dst | input | minor6 | flags6 |
class Matrix<bits<6> minor, Reg dstKind, Reg inputKind, Reg partialsKind,
             Imm flagsKind = MatrixFlags>
    : TileInst<(outs dstKind:$dst), (ins inputKind:$input,
                                         partialsKind:$partials,
                                         flagsKind:$flags)> {
  Nibble dst; Nibble input; Nibble partials; bits<6> flags;
  let Inst = {0b01011011, partials, dst, input, minor, flags};
}

multiclass AmpAndSlic<bits<6> amp, bits<6> slic, Reg dst, Reg input,
                      Reg partials = dst> {
  def AMP  : Matrix<amp, dst, input, partials>;
  def SLIC : Matrix<slic, dst, input, partials>;
}
defm F16V4HIHO     : AmpAndSlic<0x04, 0x00, AReg,  APair>;
defm F16V4SIHO     : AmpAndSlic<0x14, 0x10, AReg,  APair, APair>;
defm F16V4SISO     : AmpAndSlic<0x1c, 0x18, APair, APair>;
defm F32SISO       : AmpAndSlic<0x3c, 0x38, APair, AReg>;
let Targets = FromIPU2 in {
  defm F16V4HIHOV4 : AmpAndSlic<0x1d, 0x19, APair, APair>;
  defm F32SISOV2   : AmpAndSlic<0x3d, 0x39, APair, AReg>;
}
let Targets = OnlyIPU21 in
  defm F8V8HIHOV4  : AmpAndSlic<0x25, 0x29, APair, APair>;

def F16V4ISTACC : Matrix<0x20, APair, APair, APair, U6>;

} // Aux
