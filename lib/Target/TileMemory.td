//===- TileMemory.td - Loads and stores -----------------------------------===//
//
// All of these issue in the main lane, whichever file holds the data. A name's
// suffix gives that file, then whether the offset is a register or an immediate.
//
//===----------------------------------------------------------------------===//

//  | major | base | data | delta | offset12 |
class Offset12<Major major, dag results, dag sources> : TileInst<results, sources> {
  Nibble data; Nibble base; Nibble delta; bits<12> offset;
  let Inst = {major, base, data, delta, offset};
}

//  | major | base | data | delta | minor | offset8 |
class Offset8<Major major, Nibble minor, dag results, dag sources>
    : TileInst<results, sources> {
  Nibble data; Nibble base; Nibble delta; bits<8> offset;
  let Inst = {major, base, data, delta, minor, offset};
}

// The address is base + delta + size * offset.
class Plain<DAGOperand offset> {
  dag Address = (ins MReg:$base, MDelta:$delta, offset:$offset);
}

// The address is base + delta, and then delta grows by size * offset.
class Stepped<DAGOperand offset> {
  dag Address = (ins MReg:$base, MStep:$delta, offset:$offset);
}

class FileOf<Reg data> {
  string Letter = !if(!eq(data.File, "RegFile::M"), "_m", "_a");
}

//===----------------------------------------------------------------------===//
// Single loads
//===----------------------------------------------------------------------===//

let mayLoad = true in {

multiclass Load<Reg data, Major major, bits<8> minor, bits<8> stepMinor,
                Nibble stepImmMinor = stepMinor{7-4}> {
  defvar file = FileOf<data>.Letter;
  defvar result = (outs data:$data);
  def NAME # file # "r" : FourRegs<0x4d, minor, result, Plain<MReg>.Address>;
  def NAME # file # "i" : Offset12<major, result, Plain<U12>.Address>;
  def STEP # file # "r"
      : FourRegs<0x47, stepMinor, result, Stepped<MReg>.Address>;
  def STEP # file # "i" : Offset8<!if(!eq(file, "_m"), 0x1c, 0x1e),
                                  stepImmMinor, result, Stepped<S8>.Address>;
}
defm LD32  : Load<MReg,  0x01, 0x00, 0x10>;
defm LDS16 : Load<MReg,  0x04, 0x10, 0x40>;
defm LDS8  : Load<MReg,  0x05, 0x11, 0x50>;
defm LDZ16 : Load<MReg,  0x06, 0x14, 0x60>;
defm LDZ8  : Load<MReg,  0x07, 0x15, 0x70>;
defm LD32  : Load<AReg,  0x08, 0x80, 0x11>;
defm LD64  : Load<APair, 0x09, 0x81, 0x21>;
defm LD128 : Load<AQuad, 0x0b, 0x85, 0x23, 0xa>;
defm LDB16 : Load<AReg,  0x0e, 0x94, 0x61>;
let Targets = OnlyIPU21 in
defm LDB8  : Load<AReg,  0x02, 0x0c, 0x71>;

// Weights, from the address in $CCCSLOAD.
let InWorker = false in
class LoadWeights<Nibble minor> : TileInst<(outs), (ins U8:$index)> {
  bits<8> index;
  let Inst = {0b01000001, Unused, Unused, minor, Unused, index};
}
def LD64PUTCS  : LoadWeights<0xc>;
def LD128PUTCS : LoadWeights<0xd>;

//===----------------------------------------------------------------------===//
// Sparse loads: data at base + a 16-bit delta, and a second access at `delta++`
//===----------------------------------------------------------------------===//

class Sparse<Major major, bits<8> minor, Reg data, Reg offset = MReloaded>
    : FourRegs<major, minor, (outs data:$data),
               (ins MNext:$delta, MReg:$base, offset:$offset)>;

def LDD16V2A32 : Sparse<0x45, 0x80, AReg>;
def LDD16A32   : Sparse<0x45, 0xa0, AReg>;
def LDD16A64   : Sparse<0x45, 0xb0, APair>;
def LDD16B16   : Sparse<0x45, 0xc0, AReg>;
def LD64A32    : Sparse<0x47, 0x73, AQuad, MReg>;

// `offset` holds two addresses, and `delta` eight 4-bit steps.
def LDB16B16 : FourRegs<0x45, 0x90, (outs APair:$data),
                        (ins MReg:$base, MNext:$offset, MShifted:$delta)>;

} // mayLoad

//===----------------------------------------------------------------------===//
// Single stores
//===----------------------------------------------------------------------===//

class Storing<Reg data, dag address> {
  dag Operands = !con((ins data:$data), address);
}

let mayStore = true in {

// An $a source sits in bits 7-4, and splits the immediate around it.
//  | major | base | offset 7-4 | delta | offset 11-8 | data | offset 3-0 |
class StoreOffset12<Major major, Reg kind>
    : TileInst<(outs), Storing<kind, Plain<U12>.Address>.Operands> {
  Nibble data; Nibble base; Nibble delta; bits<12> offset;
  let Inst = {major, base, offset{7-4}, delta, offset{11-8}, data, offset{3-0}};
}

//  | 0x5c | base | offset 3-0 | delta | minor | data | offset 7-4 |
class StoreOffset8<Nibble minor, dag sources> : TileInst<(outs), sources> {
  Nibble data; Nibble base; Nibble delta; bits<8> offset;
  let Inst = {0b01011100, base, offset{3-0}, delta, minor, data, offset{7-4}};
}

multiclass AuxStore<Reg data, Major major, Nibble minor> {
  def _ar : FourRegs<0x54, {minor, Unused}, (outs),
                     Storing<data, Plain<MReg>.Address>.Operands>;
  def _ai : StoreOffset12<major, data>;
  def STEP_ar : FourRegs<0x55, {minor, Unused}, (outs),
                         Storing<data, Stepped<MReg>.Address>.Operands>;
  def STEP_ai : StoreOffset8<minor, Storing<data, Stepped<S8>.Address>.Operands>;
}
defm ST32 : AuxStore<AReg,  0x5e, 0>;
defm ST64 : AuxStore<APair, 0x5f, 1>;

def ST32_mi
    : Offset12<0x4f, (outs), Storing<MReg, Plain<U12>.Address>.Operands>;
def ST32STEP_mi
    : Offset8<0x4e, 0, (outs), Storing<MReg, Stepped<S8>.Address>.Operands>;

// An $m register with a register offset has mnemonics of its own, and no delta.
def STM32 : TileInst<(outs), (ins MReg:$data, MReg:$base, MReg:$offset)> {
  Nibble data; Nibble base; Nibble offset;
  let Inst = {0b01001100, base, data, offset, Unused, Unused, Unused};
}
def STM32STEP
    : TileInst<(outs), (ins MReg:$data, MQuietStep:$base, MReg:$offset)> {
  Nibble data; Nibble base; Nibble offset;
  let Inst = {0b01000111, offset, data, base, 0b1001, Unused, Unused};
}

} // mayStore

//===----------------------------------------------------------------------===//
// Packed addresses: three in an $m pair, each advanced by a selected stride
//===----------------------------------------------------------------------===//

def TAPACK : FourRegs<0x4d, 0x01, (outs MPair:$data),
                      (ins MReg:$base, MReg:$delta, MReg:$offset)>;

//  | major | strides | first | addresses | minor | second | select |
class Pace<Major major, Nibble minor, dag results, dag sources,
           Imm selectKind = U4>
    : TileInst<results, !con(sources, (ins MPairStep:$addresses, MReg:$strides,
                                           selectKind:$select))> {
  Nibble first; Nibble second; Nibble addresses; Nibble strides;
  let Inst{31-4} = {major, strides, first, addresses, minor, second};
}

class Pace4<Major major, Nibble minor, dag results, dag sources = (ins)>
    : Pace<major, minor, results, sources> {
  Nibble select;
  let Inst{3-0} = select;
}

let mayLoad = true in {
  def LD2X64PACE  : Pace4<0x46, 0, (outs APair:$first, APair:$second)>;
  def LD64B16PACE : Pace4<0x46, 2, (outs APair:$first, AReg:$second)>;
  def LD64A32PACE : Pace4<0x46, 3, (outs APair:$first, AReg:$second)>;
}

let mayLoad = true, mayStore = true in {
  def LDST64PACE : Pace4<0x56, 1, (outs APair:$first), (ins APair:$second)>;
  def LD2XST64PACE
      : Pace<0x56, 8, (outs AQuad:$first), (ins APair:$second), U6> {
    bits<6> select;
    let Inst{9-8} = select{5-4};
    let Inst{3-0} = select{3-0};
  }
}

// `delta` is the addresses, `base` the strides, and `offset` selects among them.
let mayStore = true in
def ST64PACE : StoreOffset8<2, (ins APair:$data, MPairStep:$delta, MReg:$base,
                                    U8:$offset)>;
