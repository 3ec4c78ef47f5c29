//===- TileControl.td - Control, system and exchange instructions ---------===//

//===----------------------------------------------------------------------===//
// Control. Targets are absolute word indices: nothing is PC-relative.
//===----------------------------------------------------------------------===//

let Control = true in {

//  | major | reg | minor1 | target19 |
class Branch<Major major, bit minor, dag sources> : TileInst<(outs), sources> {
  bits<19> target;
  let Inst{31-24} = major;
  let Inst{19-0} = {minor, target};
}

class BranchIf<Major major, bit minor = 0, Reg kind = MReg>
    : Branch<major, minor, (ins kind:$tested, BranchTarget:$target)> {
  Nibble tested;
  let Inst{23-20} = tested;
}
def BRNEG   : BranchIf<0x10>;
def BRNZ    : BranchIf<0x11>;
def BRPOS   : BranchIf<0x12>;
def BRZ     : BranchIf<0x13>;
def BRNZDEC : BranchIf<0x13, 1, MQuietStep>;

def BRI : Branch<0x40, 0, (ins BranchTarget:$target)> { let Inst{23-20} = 8; }
def BR   : Consume<0x43, 0x00, MReg>;
def CALL : Imm20<0x18, MReg, CallTarget>;

let InSupervisor = false in {
  let Solo = true in {
    def EXITNEG : Consume<0x43, 0x10, MReg>;
    def EXITNZ  : Consume<0x43, 0x20, MReg>;
    def EXITPOS : Consume<0x43, 0x30, MReg>;
    def EXITZ   : Consume<0x43, 0x40, MReg>;
  }

  // The last operand is the number of bundles in the body, less one.
  def RPT_r : Put<0x43, 0xa0, (ins MReg:$src, BodySize:$imm)>;
  def RPT_i : TileInst<(outs), (ins U12:$count, BodySize:$size)> {
    bits<12> count; bits<8> size;
    let Inst = {0b01000000, Unused, count, size};
  }
}

} // Control

//===----------------------------------------------------------------------===//
// System
//===----------------------------------------------------------------------===//

class Signal<Nibble minor> : TileInst<(outs), (ins U4:$imm)> {
  Nibble imm;
  let Inst = {0b01000001, 0b1000, Unused, minor, Unused, Unused, imm};
}

//  | major | entry | offset 15-12 | base | offset 11-0 |
class Launch<Major major, Imm kind>
    : TileInst<(outs), (ins MReg:$entry, MReg:$base, kind:$offset)> {
  Nibble entry; Nibble base; bits<16> offset;
  let Inst = {major, entry, offset{15-12}, base, offset{11-0}};
}

let System = true in {
  def GET : Get<0x41, 0x00, MReg>;
  def PUT : Put<0x43, 0x80, (ins U8:$imm, MReg:$src)>;
  let Aux = true in {
    def UGET : Get<0x51, 0x08, AReg>;
    def UPUT : Put<0x51, 0x80, (ins U8:$imm, AReg:$src)>;
  }
  def TRAP : Signal<1>;

  let InWorker = false, Solo = true in {
    def RUN    : Launch<0x14, VertexOffset>;
    def RUNALL : Launch<0x15, U16>;
  }
}

//===----------------------------------------------------------------------===//
// Synchronisation and exchange. The vendor's public assembler has none of these:
// the encodings come from published machine code, and operands are as encoded.
//===----------------------------------------------------------------------===//

let InWorker = false, Solo = true in {

def SYNC : Signal<0>;

class Wait<Nibble minor> : TileInst<(outs), (ins U19:$count)> {
  bits<19> count;
  let Inst = {0b01000000, minor, 0, count};
}
def DELAY : Wait<0xa>;
def SANS  : Wait<0xc>;

def SEND : TileInst<(outs), (ins U6:$count, U18:$address, U3:$control)> {
  bits<6> count; bits<18> address; bits<3> control;
  let Inst = {0b01111, count, address, control};
}

let Targets = OnlyIPU21 in {
  def DELAYPIC : TileInst<(outs), (ins U7:$count, U1:$select, U18:$value)> {
    bits<7> count; bits<1> select; bits<18> value;
    let Inst = {0b011000, count, select, value};
  }
  def DELAYXPIC : TileInst<(outs), (ins U12:$count, U1:$select, U13:$value)> {
    bits<12> count; bits<1> select; bits<13> value;
    let Inst = {0b011001, count, select, value};
  }
  def SENDOFF : TileInst<(outs), (ins U12:$count, U11:$offset, U3:$control)> {
    bits<12> count; bits<11> offset; bits<3> control;
    let Inst = {0b01110, count{5-0}, 0, count{11-6}, offset, control};
  }
  def SENDPIC : TileInst<(outs), (ins U6:$count, U2:$select, U18:$value)> {
    bits<6> count; bits<2> select; bits<18> value;
    let Inst = {0b01110, count, 1, select, value};
  }
  // Here bit 31 is part of the opcode, and marks no bundle.
  let HasPayload = true in
  def SENDPICP : TileInst<(outs), (ins U6:$count, U18:$address, U3:$control,
                                       U1:$select)> {
    bits<6> count; bits<18> address; bits<3> control; bits<1> select;
    let Inst = {0b1111, select, count, address, control};
  }
}

} // InWorker = false
