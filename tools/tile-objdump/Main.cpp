//===- Main.cpp - tile-objdump, which lists objects and images ------------===//

#include "Driver/Options.h"
#include "InOrder.h"
#include "tessera/Dump/Dump.h"
#include "tessera/Object/Archive.h"
#include "tessera/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::options;

namespace {

/// What the command line asks to see of each file.
struct Request {
  explicit Request(const InputArgList &Args);

  bool wantsListing() const {
    return FileHeader || SectionHeaders || SymbolTable || Code.Relocations ||
           Contents || Disassembly || Stacks;
  }

  bool FileHeader, SectionHeaders, SymbolTable, Contents, Disassembly, Stacks;
  bool Assembly;
  DisassemblyOptions Code;
  NameFilter Sections, Symbols;
};

} // namespace

Request::Request(const InputArgList &Args)
    : FileHeader(Args.hasArg(OPT_file_headers, OPT_all_headers)),
      SectionHeaders(Args.hasArg(OPT_section_headers, OPT_all_headers)),
      SymbolTable(Args.hasArg(OPT_syms, OPT_all_headers)),
      Contents(Args.hasArg(OPT_full_contents)),
      Disassembly(Args.hasArg(OPT_disassemble, OPT_disassemble_all,
                              OPT_disassemble_symbols, OPT_line_numbers,
                              OPT_source)),
      Stacks(Args.hasArg(OPT_stack)), Assembly(Args.hasArg(OPT_emit_asm)),
      Code{.Everything = Args.hasArg(OPT_disassemble_all),
           .Relocations = Args.hasArg(OPT_reloc, OPT_all_headers),
           .LineNumbers = Args.hasArg(OPT_line_numbers),
           .Source = Args.hasArg(OPT_source),
           .Addresses = !Args.hasArg(OPT_no_leading_addr),
           .Bytes = !Args.hasArg(OPT_no_show_raw_insn)} {
  for (const Arg *A : Args.filtered(OPT_section))
    Sections.add(A->getValue());
  for (const Arg *A : Args.filtered(OPT_disassemble_symbols))
    for (const StringRef Name : split(A->getValue(), ','))
      Symbols.add(Name);
}

static void dump(const ObjectFile &Object, Request &Want, raw_ostream &OS,
                 Diagnostics &Diags) {
  if (Want.Assembly) {
    Diags.check(emitAssembly(Object, OS));
    return;
  }
  OS << '\n' << Object.name() << ":\tfile format elf32-colossus\n";
  if (Want.FileHeader)
    printFileHeader(Object, OS);
  if (Want.SectionHeaders)
    printSectionHeaders(Object, Want.Sections, OS);
  if (Want.SymbolTable)
    printSymbols(Object, OS);
  if (Want.Code.Relocations && !Want.Disassembly)
    printRelocations(Object, Want.Sections, OS);
  if (Want.Contents)
    printContents(Object, Want.Sections, OS);
  if (Want.Disassembly)
    disassemble(Object, Want.Code, Want.Sections, Want.Symbols, OS, Diags);
  if (Want.Stacks)
    Diags.check(printStacks(Object, OS));
}

static void dumpFile(StringRef Path, Request &Want, unsigned Threads,
                     raw_ostream &OS, Diagnostics &Diags) {
  auto Buffer = readFile(Path);
  if (!Diags.check(Buffer.takeError()))
    return;
  auto Members = readMembers(**Buffer);
  if (!Diags.check(Members.takeError()))
    return;
  printInOrder(Members->size(), Threads, OS, Diags,
               [&](size_t I, raw_ostream &To, Diagnostics &Own) {
                 Expected<ObjectFile> Object =
                     ObjectFile::read((*Members)[I].buffer());
                 if (Own.check(Object.takeError()))
                   dump(*Object, Want, To, Own);
               });
}

static void run(const InputArgList &Args, Diagnostics &Diags) {
  Request Want(Args);
  const std::vector<std::string> Paths = Args.getAllArgValues(OPT_INPUT);
  if (Paths.empty())
    return Diags.error("no input files");
  if (!Want.Assembly && !Want.wantsListing())
    return Diags.error("nothing to print; give one of -d -D -f -h -l -r -s -S "
                       "-t -x --stack --emit-asm");
  if (Want.Assembly && (Want.wantsListing() || !Want.Sections.empty()))
    return Diags.error("--emit-asm prints whole objects, and cannot be "
                       "combined with a listing");

  outs().SetBufferSize(64 << 10);
  // The threads take a file each, or else the members of the only archive.
  printInOrder(Paths.size(), 0, outs(), Diags,
               [&](size_t I, raw_ostream &To, Diagnostics &Own) {
                 dumpFile(Paths[I], Want, Paths.size() == 1 ? 0 : 1, To, Own);
               });
  for (const StringRef Name : Want.Sections.unmatched())
    Diags.warning("no section named '" + Name + "' was listed");
  for (const StringRef Name : Want.Symbols.unmatched())
    Diags.warning("no symbol named '" + Name + "' was disassembled");
}

int main(int Argc, char **Argv) {
  Table Options;
  Options.setGroupedShortOptions(true);
  return toolMain(Argc, Argv,
                  {"tile-objdump", "[options] FILE...",
                   "List the contents of tile objects, archives and images",
                   run},
                  Options);
}
