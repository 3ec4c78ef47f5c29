//===- Stacks.cpp - Sizing a tile's stacks from its declarations ----------===//

#include "tessera/Link/Stacks.h"
#include "tessera/ABI/ELF.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace tessera;

struct StackCache::Impl {};

StackCache::StackCache(const Inputs &In) : Parts(std::make_unique<Impl>()) {}
StackCache::~StackCache() = default;

static Context contextOf(const Inputs &In, SectionId Id) {
  const InputSection &S = In.section(Id);
  bool IsWorker = S.Header->Flags & WorkerSectionFlag;
  for (const uint32_t Index : S.Symbols) {
    const auto Kind = parseMappingSymbol(In.symbol({S.File, Index}).Name);
    if (Kind == Mapping::Supervisor)
      return Context::Supervisor;
    IsWorker |= Kind == Mapping::Worker;
  }
  return IsWorker ? Context::Worker : Context::Supervisor;
}

StackUsage tessera::verifyStacks(const Inputs &In, const Resolution &Symbols,
                                 const LiveSet &Live,
                                 const StackOptions &Options, StackCache &Cache,
                                 Diagnostics &Diags) {
  StackUsage Usage{{In.target()}};
  StackMetadata &M = Usage.Metadata;
  for (const SectionId Id : Live.sections())
    Usage.Contexts.push_back(contextOf(In, Id));
  for (const FileId File : Live.files()) {
    for (const Section &S : In.file(File).Object.sections()) {
      if (!S.Name.starts_with(stack_record::Section))
        continue;
      for (const Relocation &R : S.Relocations) {
        const Definition D = Symbols.target(File, R);
        if (D.Is != Definition::InSection || !Live.contains(D.Section))
          continue;
        uint64_t At = R.Offset + 4;
        const uint32_t Size = DataExtractor(S.Data, true, 4).getULEB128(&At) &
                              stack_record::SizeMask;
        const Context RunsIn = Usage.Contexts[Live.indexOf(D.Section)];
        const StringRef Name = In.symbol({File, R.Symbol}).Name;
        M.Entries.push_back(
            {Name, RunsIn, Size, Size, StackStatus::Declared, {Name}});
        uint32_t &Total =
            RunsIn == Context::Worker ? M.WorkerStack : M.SupervisorStack;
        Total = std::max<uint32_t>(Total, alignTo(Size, 8));
      }
    }
  }
  auto Reserve = [&](uint32_t &Size, std::optional<uint32_t> Asked, Context C) {
    if (Asked && *Asked < Size)
      Diags.error("the " + contextName(C) + " stack needs " + Twine(Size) +
                  " bytes but has " + Twine(*Asked));
    Size = alignTo(Asked.value_or(Size), 8);
  };
  Reserve(M.SupervisorStack, Options.SupervisorStack, Context::Supervisor);
  Reserve(M.WorkerStack, Options.WorkerStack, Context::Worker);
  return Usage;
}
