// Writes a codelet for a size known only now, and prints its linked image.
#include "tessera/Assemble/Assemble.h"
#include "tessera/Link/Linker.h"
#include "llvm/Support/raw_ostream.h"

int main(int Argc, char **Argv) {
  std::string Source = "FN_WORKER_ENTRY_POINT __runCodelet_Iota\n";
  const int Size = Argc > 1 ? std::stoi(Argv[1]) : 4;
  for (int I = 0; I < Size; ++I)
    Source += "setzi $m0, " + std::to_string(I) +
              "\nst32 $m0, $mvertex_base, " + std::to_string(I) + "\n";
  Source += "exitz $mzero\n.bss\n.globl out\n.balign 4\nout: .space 4 * SIZE\n";

  tessera::AssembleOptions Assembly;
  Assembly.Predefinitions.push_back(
      {tessera::Predefinition::Define, "SIZE=" + std::to_string(Size)});
  tessera::LinkOptions Link;
  Link.Codelets = {"Iota"};
  Link.Undefined = {"out"};

  tessera::Diagnostics Diags;
  std::optional<std::string> Image;
  if (const auto Object = assemble({Source, "iota.S"}, Assembly, Diags))
    Image = linkImage({{Object->contents(), "iota.o"}}, Link, Diags);
  Diags.print(llvm::errs(), "generate");
  llvm::outs() << Image.value_or("");
  return Image ? 0 : 1;
}
