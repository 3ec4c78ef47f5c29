//===- LineTable.cpp - From code back to source lines ---------------------===//
//
// Each unit of .debug_line is a header, which lists files, and a program for
// the state machine of section 6.2 of DWARF 4.
//
//===----------------------------------------------------------------------===//

#include "tessera/Object/LineTable.h"
#include "tessera/Support/Limits.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace llvm::dwarf;
using namespace tessera;

/// Reads one unit. After any read past its end, the cursor stays failed.
class LineTable::Reader {
public:
  Reader(const ObjectFile &Object, const Section &Lines, uint64_t Begin,
         uint64_t End, LineTable &Out)
      : Object(Object), Lines(Lines),
        Data(Lines.Data.take_front(End), /*IsLittleEndian=*/true, 4), At(Begin),
        Out(Out), FirstFile(Out.Files.size()) {}
  ~Reader() { consumeError(At.takeError()); }

  void read() {
    if (readHeader())
      while (At && !Data.eof(At))
        step(Data.getU8(At));
  }

private:
  bool readHeader();
  bool readFiles();
  void step(uint8_t Opcode);
  void stepExtended();
  void addRow();
  void advance(uint64_t Steps) { Now.Begin += Steps * StepBytes; }

  static constexpr Row Start{.File = 1, .Line = 1};

  const ObjectFile &Object;
  const Section &Lines;
  DataExtractor Data;
  DataExtractor::Cursor At;
  LineTable &Out;
  size_t FirstFile;

  uint8_t StepBytes = 0, LineRange = 0, OpcodeBase = 0;
  int8_t LineBase = 0;
  StringRef OperandCounts;
  Row Now = Start;
  std::optional<Row> Open; ///< The last row, whose end the next one gives.
};

bool LineTable::Reader::readHeader() {
  const uint16_t Version = Data.getU16(At);
  const uint64_t HeaderBytes = Data.getU32(At);
  const uint64_t Program = At.tell() + HeaderBytes;
  StepBytes = Data.getU8(At);
  // Operations in an instruction, new in version 4, and default_is_stmt.
  Data.skip(At, Version == 4 ? 2 : 1);
  LineBase = int8_t(Data.getU8(At));
  LineRange = Data.getU8(At);
  OpcodeBase = Data.getU8(At);
  if (Version < 2 || Version > 4 || !LineRange || !OpcodeBase)
    return false;
  OperandCounts = Data.getBytes(At, OpcodeBase - 1);
  if (!readFiles())
    return false;
  At.seek(Program);
  return true;
}

bool LineTable::Reader::readFiles() {
  SmallVector<StringRef> Folders = {""};
  for (StringRef Name; !(Name = Data.getCStrRef(At)).empty();)
    Folders.push_back(Name);
  uint64_t Budget = limits::NameExpansion * (Data.size() - At.tell());
  for (StringRef Name; !(Name = Data.getCStrRef(At)).empty();) {
    const uint64_t Folder = Data.getULEB128(At);
    Data.getULEB128(At); // Time.
    Data.getULEB128(At); // Size.
    SmallString<128> Path;
    if (Folder < Folders.size() && !sys::path::is_absolute(Name))
      Path = Folders[Folder];
    sys::path::append(Path, Name);
    if (Path.size() > Budget)
      return false;
    Budget -= Path.size();
    Out.Files.emplace_back(Path);
  }
  return bool(At);
}

void LineTable::Reader::addRow() {
  if (Open && Open->Line && Open->SectionIndex == Now.SectionIndex &&
      Open->Begin < Now.Begin && Open->File &&
      Open->File <= Out.Files.size() - FirstFile) {
    Open->End = Now.Begin;
    Open->File += FirstFile - 1;
    Out.Rows.push_back(*Open);
  }
  Open = Now;
}

void LineTable::Reader::stepExtended() {
  const uint64_t Size = Data.getULEB128(At);
  const uint64_t Begin = At.tell();
  const StringRef Bytes = Data.getBytes(At, Size);
  if (Bytes.starts_with(DW_LNE_end_sequence)) {
    addRow();
    Open.reset();
    Now = Start;
  } else if (Bytes.starts_with(DW_LNE_set_address) && Bytes.size() == 5) {
    Now.Begin = support::endian::read32le(Bytes.data() + 1);
    const Relocation *R = Lines.relocationAt(Begin + 1);
    if (!R || Object.isImage())
      return;
    const Symbol &S = Object.symbols()[R->Symbol];
    Now.SectionIndex = S.SectionIndex;
    Now.Begin = S.Value + R->Addend;
  }
}

void LineTable::Reader::step(uint8_t Opcode) {
  if (Opcode >= OpcodeBase) {
    advance((Opcode - OpcodeBase) / LineRange);
    Now.Line += LineBase + (Opcode - OpcodeBase) % LineRange;
    return addRow();
  }
  switch (Opcode) {
  case DW_LNS_extended_op:
    return stepExtended();
  case DW_LNS_copy:
    return addRow();
  case DW_LNS_advance_pc:
    return advance(Data.getULEB128(At));
  case DW_LNS_const_add_pc:
    return advance((UINT8_MAX - OpcodeBase) / LineRange);
  case DW_LNS_fixed_advance_pc:
    Now.Begin += Data.getU16(At);
    return;
  case DW_LNS_advance_line:
    Now.Line += uint32_t(Data.getSLEB128(At));
    return;
  case DW_LNS_set_file:
    Now.File = Data.getULEB128(At);
    return;
  case DW_LNS_set_column:
    Now.Column = Data.getULEB128(At);
    return;
  default:
    for (uint8_t I = OperandCounts[Opcode - 1]; I; --I)
      Data.getULEB128(At);
  }
}

LineTable::LineTable(const ObjectFile &Object) {
  for (const Section &Lines : Object.sections()) {
    if (Lines.Name != ".debug_line")
      continue;
    for (uint64_t Unit = 0; Unit + 4 <= Lines.Data.size();) {
      const uint64_t Begin = Unit + 4;
      Unit = Begin + support::endian::read32le(&Lines.Data[Unit]);
      if (Unit <= Lines.Data.size())
        Reader(Object, Lines, Begin, Unit, *this).read();
    }
  }
  stable_sort(Rows, [](const Row &A, const Row &B) {
    return std::pair(A.SectionIndex, A.Begin) <
           std::pair(B.SectionIndex, B.Begin);
  });
}

std::optional<SourceLine> LineTable::find(uint32_t SectionIndex,
                                          uint32_t Offset) const {
  const auto After = partition_point(Rows, [&](const Row &R) {
    return std::pair(R.SectionIndex, R.Begin) <=
           std::pair(SectionIndex, Offset);
  });
  if (After == Rows.begin())
    return std::nullopt;
  const Row &R = After[-1];
  if (R.SectionIndex != SectionIndex || Offset >= R.End)
    return std::nullopt;
  return SourceLine{Files[R.File], R.Line, R.Column};
}
