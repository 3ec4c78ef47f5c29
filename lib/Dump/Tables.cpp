//===- Tables.cpp - Headers, symbols, relocations and raw contents --------===//

#include "Listing.h"
#include "tessera/Dump/Dump.h"
#include "tessera/Object/Image.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

void tessera::printFileHeader(const ObjectFile &Object, raw_ostream &OS) {
  OS << "architecture: " << archInfo(Object.target()).Name << '\n'
     << "start address: " << format_hex(Object.entry(), 10) << '\n';
  if (isSimulationOnly(Object))
    OS << "for simulation only\n";
}

static StringRef sectionType(const Section &S) {
  if (S.isCode())
    return "TEXT";
  if (S.isAllocated())
    return S.isZeroed() ? "BSS" : "DATA";
  return S.Name.starts_with(".debug") ? "DEBUG" : "";
}

void tessera::printSectionHeaders(const ObjectFile &Object,
                                  NameFilter &Sections, raw_ostream &OS) {
  size_t Width = 13;
  for (const Section &S : Object.sections())
    if (Sections.admits(S.Name))
      Width = std::max(Width, std::min(S.Name.size(), WidestColumn));
  OS << "\nSections:\nIdx " << left_justify("Name", Width)
     << " Size     VMA      Type\n";
  for (const auto &[Index, S] : enumerate(Object.sections())) {
    if (!Sections.admits(S.Name))
      continue;
    OS << format_decimal(Index, 3) << ' ' << left_justify(S.Name, Width) << ' '
       << format_hex_no_prefix(S.Size, 8) << ' '
       << format_hex_no_prefix(S.Address, 8) << ' ' << sectionType(S) << '\n';
  }
}

static StringRef homeOf(const ObjectFile &Object, const Symbol &S) {
  if (S.Kind == SymbolKind::InSection)
    return Object.sections()[S.SectionIndex].Name;
  if (S.Kind == SymbolKind::Absolute)
    return "*ABS*";
  return S.isDefined() ? "*COM*" : "*UND*";
}

static StringRef typeLetters(const Symbol &S) {
  switch (S.Type) {
  case ELF::STT_SECTION:
    return "d ";
  case ELF::STT_FILE:
    return "df";
  case ELF::STT_FUNC:
    return " F";
  case ELF::STT_OBJECT:
  case ELF::STT_COMMON:
    return " O";
  default:
    return "  ";
  }
}

void tessera::printSymbols(const ObjectFile &Object, raw_ostream &OS) {
  OS << "\nSYMBOL TABLE:\n";
  for (const Symbol &S : drop_begin(Object.symbols())) {
    const bool Placed = S.isDefined() && S.Kind != SymbolKind::Common;
    printHex(OS, S.Value, 8);
    OS << ' '
       << (S.isWeak()    ? " w"
           : !Placed     ? "  "
           : S.isLocal() ? "l "
                         : "g ")
       << "   " << typeLetters(S) << ' ' << homeOf(Object, S) << '\t';
    printHex(OS, S.Size, 8);
    if (S.Visibility != ELF::STV_DEFAULT)
      OS << ' ' << visibilityDirective(S);
    OS << ' ' << S.Name << '\n';
  }
}

void tessera::printRelocations(const ObjectFile &Object, NameFilter &Sections,
                               raw_ostream &OS) {
  for (const Section &S : Object.sections()) {
    if (!Sections.admits(S.Name) || S.Relocations.empty())
      continue;
    OS << "\nRELOCATION RECORDS FOR [" << S.Name << "]:\n"
       << "OFFSET   TYPE                     VALUE\n";
    for (const Relocation &R : S.Relocations) {
      printHex(OS, R.Offset, 8);
      OS << ' ' << left_justify(relocInfo(R.Type).Name, 24) << ' ';
      printValue(OS, Object, R);
      OS << '\n';
    }
  }
}

static void printRow(uint32_t Address, ArrayRef<uint8_t> Bytes,
                     raw_ostream &OS) {
  OS << ' ';
  printHex(OS, Address, 4);
  for (size_t I = 0; I < 16; ++I) {
    if (I % 4 == 0)
      OS << ' ';
    if (I < Bytes.size())
      printHex(OS, Bytes[I], 2);
    else
      OS << "  ";
  }
  OS << "  ";
  for (const char C : Bytes)
    OS << (isPrint(C) ? C : '.');
  OS << '\n';
}

void tessera::printContents(const ObjectFile &Object, NameFilter &Sections,
                            raw_ostream &OS) {
  for (const Section &S : Object.sections()) {
    if (!Sections.admits(S.Name) || !S.Size)
      continue;
    OS << "Contents of section " << S.Name << ":\n";
    if (S.isZeroed())
      OS << "<skipping contents of bss section at ["
         << format_hex_no_prefix(S.Address, 4) << ", "
         << format_hex_no_prefix(uint64_t(S.Address) + S.Size, 4) << ")>\n";
    for (size_t Offset = 0; Offset < S.Data.size(); Offset += 16)
      printRow(S.Address + Offset, S.Data.drop_front(Offset).take_front(16),
               OS);
  }
}
