//===- TileRegisters.td - Register files and CSRs -------------------------===//
//
// The main lane has sixteen $m registers, and a worker's aux lane sixteen $a.
// A group is aligned to its size, and is encoded as its lowest register.
//
//===----------------------------------------------------------------------===//

class Group<string file, int first, int count>
    : Register<"$" # file # first #
               !if(!eq(count, 1), "", ":" # !add(first, count, -1))> {
  let Namespace = "Tile";
  let HWEncoding = first;
}

foreach n = !range(16) in {
  def M#n : Group<"m", n, 1>, DwarfRegNum<[n]>;
  // As the vendor numbers them, so $a0 collides with $m15.
  def A#n : Group<"a", n, 1>, DwarfRegNum<[!if(!eq(n, 15), 31, !add(n, 15))]>;
}
foreach n = !range(0, 16, 2) in {
  def MP#n : Group<"m", n, 2>;
  def AP#n : Group<"a", n, 2>;
}
foreach n = !range(0, 16, 4) in
  def AQ#n : Group<"a", n, 4>;

class Groups<string file, int count, string prefix>
    : RegisterClass<"Tile", [!if(!eq(count, 1), i32, untyped)], 32,
                    (sequence prefix # "%u", 0, !sub(16, count), count)> {
  let Size = !mul(count, 32);
  string File = file;
  int Count = count;
}

def MRegs  : Groups<"M", 1, "M">;
def MPairs : Groups<"M", 2, "MP">;
def ARegs  : Groups<"A", 1, "A">;
def APairs : Groups<"A", 2, "AP">;
def AQuads : Groups<"A", 4, "AQ">;

//===----------------------------------------------------------------------===//
// Control and status registers
//===----------------------------------------------------------------------===//

class CSR<int index> : Availability {
  string Name = NAME;
  bits<9> Index = index;
  bit IsWeight = false;
}

def CSRs : GenericTable {
  let FilterClass = "CSR";
  let Fields = ["Name", "Index", "Targets", "InWorker", "InSupervisor",
                "IsWeight"];
}

def PC         : CSR<0x00>;
def DBG_DATA   : CSR<0x70>;
def DBG_BRK_ID : CSR<0x71>;

let InSupervisor = false in {
  def WSR          : CSR<0x01>;
  def VERTEX_BASE  : CSR<0x02>;
  def WORKER_BASE  : CSR<0x03>;
  def REPEAT_COUNT : CSR<0x04>;
  def REPEAT_FIRST : CSR<0x05>;
  def REPEAT_END   : CSR<0x06>;
  def COUNT_L      : CSR<0x60>;
  def COUNT_U      : CSR<0x61>;

  // The upper space, of `uget` and `uput`.
  def FP_STS       : CSR<0x100>;
  def FP_CLR       : CSR<0x101>;
  def FP_CTL       : CSR<0x102>;
  def PRNG_0_0     : CSR<0x103>;
  def PRNG_0_1     : CSR<0x104>;
  def PRNG_1_0     : CSR<0x105>;
  def PRNG_1_1     : CSR<0x106>;
  def PRNG_SEED    : CSR<0x107>;
  def TAS          : CSR<0x108>;
  let Targets = OnlyIPU21 in {
    def FP_NFMT    : CSR<0x109>;
    def FP_SCL     : CSR<0x10a>;
  }
}

let InWorker = false in {
  def FP_ICTL  : CSR<0x20>;
  def CCCSLOAD : CSR<0x50>;
  def CTXT_STS : CSR<0x72>;
  let Targets = OnlyIPU21 in {
    def FP_INFMT : CSR<0x31>;
    def FP_ISCL  : CSR<0x33>;
  }

  // Four weights for each AMP unit. Mk2 has twice the units.
  foreach unit = !range(16) in
    foreach k = !range(4) in
      def CWEI_#unit#_#k : CSR<!add(!mul(unit, 4), k)> {
        let IsWeight = true;
        let Targets = !if(!lt(unit, 8), 0b111, FromIPU2);
      }

  // The rest were seen on ipu1, and are taken to be unchanged since.
  def SSR              : CSR<0x01>;
  def CR               : CSR<0x02>;
  def TILE_ID          : CSR<0x03>;
  foreach n = !range(6) in
    def WORKER#n#_BASE : CSR<!add(0x21, n)>;
  def SCOUNT_L         : CSR<0x60>;
  def SCOUNT_U         : CSR<0x61>;
  def DBG_CTL          : CSR<0x73>;
  def DBG_ECSR         : CSR<0x74>;
  def DBG_ECLR         : CSR<0x75>;
  def DBG_IBRK0_CTL    : CSR<0x80>;
  def DBG_IBRK0_PC     : CSR<0x81>;
  def DBG_IBRK0_VERT   : CSR<0x82>;
  def DBG_DBRK0_CTL    : CSR<0x90>;
  def DBG_DBRK0_BASE   : CSR<0x91>;
  def DBG_DBRK0_SIDA   : CSR<0x92>;
  def INCOMING_MUX     : CSR<0xa0>;
  def INCOMING_MUXPAIR : CSR<0xa1>;
  def INCOMING_DELTA   : CSR<0xa2>;
  def INCOMING_FORMAT  : CSR<0xa3>;
  def INCOMING_BASE    : CSR<0xa4>;
  def INCOMING_SINIT   : CSR<0xa5>;
  def INCOMING_DCOUNT  : CSR<0xa6>;
  def OUTGOING_BASE    : CSR<0xa7>;
  def OUTGOING_DELTA   : CSR<0xa8>;
  def EXCHANGE_CTL     : CSR<0xa9>;
  def ANS_DCOUNT       : CSR<0xaa>;
  def EXCHANGE_ADJ     : CSR<0xab>;
}
