//===- TileFormats.td - Instruction formats -------------------------------===//
//
// Every instruction is one little-endian word. Bit 31 is set in both words of a
// bundle, and bits 30-24 are the major opcode. Most formats cut the rest into
// six nibbles, each a register, part of an immediate or a minor opcode.
//
// `let Inst = {...}` lists the fields from bit 31 down. A record's name, up to
// any underscore, is its mnemonic, and its operands are written in the order of
// `outs` then `ins`.
//
//===----------------------------------------------------------------------===//

class Written<string name, dag results, dag sources> : Instruction, Availability {
  defvar all = !con(!setdagop(results, ops), !setdagop(sources, ops));
  list<OperandKind> Kinds =
      !foreach(i, !range(!size(all)), !getdagarg<OperandKind>(all, i));
  string Mnemonic = !tolower(!substr(name, 0, !find(name # "_", "_")));

  let Namespace = "Tile";
  let OutOperandList = results;
  let InOperandList = sources;
  let AsmString = Mnemonic # " " # !interleave(
      !foreach(i, !range(!size(all)), "$" # !getdagname(all, i)), ", ");
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

class TileInst<dag results, dag sources> : Written<NAME, results, sources> {
  field bits<32> Inst;
  let Size = 4;

  bit Aux = false;
  bit Solo = false;
  bit Control = false;
  bit System = false;
  bit ReadsResult = false;
  bit HasPayload = false;

  // The supervisor has neither $a registers nor groups.
  let InSupervisor = !empty(!filter(kind, Kinds,
      !or(!eq(kind.File, "RegFile::A"), !gt(kind.Count, 1))));

  Instruction Opcode = !cast<Instruction>(NAME);
  string Operands =
      "Kinds<" # !interleave(!foreach(kind, Kinds, kind.Id), ", ") # ">";
  bits<8> NumResults = !size(results);
}

def Forms : GenericTable {
  let FilterClass = "TileInst";
  let CppTypeName = "Form";
  let Fields = ["Opcode", "Mnemonic", "Operands", "NumResults", "Targets",
                "InWorker", "InSupervisor", "Aux", "Solo", "Control", "System",
                "mayLoad", "mayStore", "ReadsResult", "HasPayload"];
  string TypeOf_Operands = "code";
}

// The whole byte of a major opcode, with the bundle bit clear.
deftype Major = bits<8>;
deftype Nibble = bits<4>;
defvar Unused = 0b0000;

//  | major | src | 0 | minor | dst | 0 |
class Unary<Major major, bits<8> minor, Reg dstKind, Reg srcKind>
    : TileInst<(outs dstKind:$dst), (ins srcKind:$src)> {
  Nibble dst; Nibble src;
  let Inst = {major, src, Unused, minor, dst, Unused};
}

//  | major | lhs | mode | rhs | minor 7-4 | dst | minor 3-0 |
//
// The mode says how to broadcast lhs. A few instructions swap the sources.
class Binary<Major major, bits<8> minor, Reg dstKind, Reg lhsKind, Reg rhsKind,
             bit swapped = false>
    : TileInst<(outs dstKind:$dst), (ins lhsKind:$lhs, rhsKind:$rhs)> {
  Nibble dst; Nibble lhs; Nibble rhs;
  Nibble Mode = !cond(!eq(lhsKind.Spread, "Broadcast::None"): 0b0000,
                      !eq(lhsKind.Spread, "Broadcast::High"): 0b1100,
                      true: 0b1000);
  let Inst{31-24} = major;
  let Inst{23-12} = !if(swapped, {rhs, Mode, lhs}, {lhs, Mode, rhs});
  let Inst{11-0} = {minor{7-4}, dst, minor{3-0}};
}

//  | major | lhs | dst | minor | imm12 |
class BinaryImm12<Major major, Nibble minor, Reg kind, Imm immKind = U12>
    : TileInst<(outs kind:$dst), (ins kind:$lhs, immKind:$imm)> {
  Nibble dst; Nibble lhs; bits<12> imm;
  let Inst = {major, lhs, dst, minor, imm};
}

//  | major | src | dst | imm16 |
class Imm16<Major major, dag sources> : TileInst<(outs MReg:$dst), sources> {
  Nibble dst; Nibble src; bits<16> imm;
  let Inst = {major, src, dst, imm};
}

//  | major | dst | imm20 |
class Imm20<Major major, Reg kind, Imm immKind>
    : TileInst<(outs kind:$dst), (ins immKind:$imm)> {
  Nibble dst; bits<20> imm;
  let Inst = {major, dst, imm};
}

//  | major | src | 0 | minor | 0 | 0 |
class Consume<Major major, bits<8> minor, Reg kind>
    : TileInst<(outs), (ins kind:$src)> {
  Nibble src;
  let Inst = {major, src, Unused, minor, Unused, Unused};
}

//  | major | 0 | dst | minor | imm8 |
class Get<Major major, bits<8> minor, Reg kind>
    : TileInst<(outs kind:$dst), (ins U8:$imm)> {
  Nibble dst; bits<8> imm;
  let Inst = {major, Unused, dst, minor, imm};
}

//  | major | src | 0 | minor | imm8 |
class Put<Major major, bits<8> minor, dag sources> : TileInst<(outs), sources> {
  Nibble src; bits<8> imm;
  let Inst = {major, src, Unused, minor, imm};
}

//  | major | base | offset | delta | minor 7-4 | data | minor 3-0 |
class FourRegs<Major major, bits<8> minor, dag results, dag sources>
    : TileInst<results, sources> {
  Nibble data; Nibble base; Nibble delta; Nibble offset;
  let Inst = {major, base, offset, delta, minor{7-4}, data, minor{3-0}};
}
