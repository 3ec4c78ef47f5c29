//===- Stacks.cpp - Stack metadata and declarations as tables -------------===//

#include "Listing.h"
#include "tessera/Analysis/StackRecords.h"
#include "tessera/Dump/Dump.h"
#include "tessera/Object/Image.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::listing;

static std::string bytes(std::optional<uint32_t> Size) {
  return Size ? utostr(*Size) : "-";
}

static void printMetadata(const StackMetadata &Stacks, raw_ostream &OS) {
  OS << "\nSTACKS:\n"
     << "supervisor stack " << format_decimal(Stacks.SupervisorStack, 6)
     << "\nworker stack     " << format_decimal(Stacks.WorkerStack, 6)
     << "\nworker scratch   " << format_decimal(Stacks.WorkerScratch, 6)
     << "\n\n";

  size_t Width = 5;
  for (const StackEntry &E : Stacks.Entries)
    Width = std::max(Width, std::min(E.Name.size(), WidestColumn));
  OS << left_justify("ENTRY", Width)
     << " CONTEXT     STACK STATUS   DECLARED PATH\n";
  for (const StackEntry &E : Stacks.Entries)
    OS << left_justify(E.Name, Width) << ' '
       << left_justify(contextName(E.RunsIn), 10) << ' '
       << right_justify(bytes(E.Stack), 6) << ' '
       << left_justify(statusName(E.Status), 8) << ' '
       << right_justify(bytes(E.Declared), 8) << ' ' << join(E.Path, " -> ")
       << '\n';
}

static Error printDeclarations(const ObjectFile &Object, raw_ostream &OS) {
  Expected<StackRecords> Records = readStackRecords(Object);
  if (!Records)
    return Records.takeError();
  const SymbolIndex Index(Object);
  OS << "\nSTACK DECLARATIONS:\n";
  for (const SizeRecord &R : Records->Sizes) {
    Index.printTarget(*R.Function, OS);
    OS << (R.IsTotal ? " total " : " own ") << R.Bytes << '\n';
  }
  for (const CalleeRecord &R : Records->Callees) {
    Index.printTarget(*R.Function, OS);
    OS << " calls";
    for (const Relocation &Callee : R.Callees)
      Index.printTarget(Callee, OS << ' ');
    OS << '\n';
  }
  return Error::success();
}

Error tessera::printStacks(const ObjectFile &Object, raw_ostream &OS) {
  if (!Object.isImage())
    return printDeclarations(Object, OS);
  BumpPtrAllocator Memory;
  StringSaver Names(Memory);
  auto Stacks = readStackMetadata(Object, Names);
  if (!Stacks)
    return Stacks.takeError();
  if (!*Stacks)
    return createFileError(
        Object.name(),
        createStringError("has no stack metadata; only tile-ld writes it"));
  printMetadata(**Stacks, OS);
  return Error::success();
}
