//===- StackRecords.cpp - What an object declares about its stack use -----===//

#include "tessera/Analysis/StackRecords.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Support/Diagnostics.h"
#include "llvm/Support/LEB128.h"

using namespace llvm;
using namespace tessera;

/// True if \p Name is \p Stem, or that followed by a dot and anything.
static bool hasStem(StringRef Name, StringRef Stem) {
  return Name.consume_front(Stem) && (Name.empty() || Name.front() == '.');
}

static Error malformed(const Section &S, size_t Offset, const Twine &Fault) {
  return createStringError("the stack record at offset " + hex(Offset) +
                           " of section '" + S.Name + "' " + Fault);
}

static Error readSizes(const Section &S, uint32_t Index, StackRecords &Out) {
  for (size_t Offset = 0; Offset < S.Data.size();) {
    const Relocation *Function = S.relocationAt(Offset);
    if (!Function || Function->Type != Reloc::Abs32)
      return malformed(S, Offset, "does not begin with a function's address");
    unsigned Length = 0;
    const char *Fault = nullptr;
    const uint64_t Value = decodeULEB128(S.Data.data() + Offset + 4, &Length,
                                         S.Data.end(), &Fault);
    if (Fault)
      return malformed(S, Offset, "has no complete size");
    if (Value & ~uint64_t(stack_record::Total | stack_record::SizeMask))
      return malformed(S, Offset, "has a size of 1 GiB or more");
    Out.Sizes.push_back({Function, uint32_t(Value & stack_record::SizeMask),
                         (Value & stack_record::Total) != 0, Index});
    Offset += 4 + Length;
  }
  return Error::success();
}

static Error readCallees(const Section &S, StackRecords &Out) {
  const ArrayRef<Relocation> Words = S.Relocations;
  for (size_t I = 0; I < Words.size() || 4 * I < S.Data.size(); ++I)
    if (I == Words.size() || Words[I].Offset != 4 * I ||
        Words[I].Type != Reloc::Abs32)
      return malformed(S, 4 * I, "is not a function's address");
  if (!Words.empty())
    Out.Callees.push_back({&Words.front(), Words.drop_front()});
  return Error::success();
}

Expected<StackRecords> tessera::readStackRecords(const ObjectFile &Object) {
  StackRecords Records;
  for (const auto &[Index, S] : enumerate(Object.sections())) {
    if (S.Type != ELF::SHT_PROGBITS || S.isCode())
      continue;
    if (Error E = hasStem(S.Name, stack_record::Section)
                      ? readSizes(S, Index, Records)
                  : hasStem(S.Name, stack_record::CalleesSection)
                      ? readCallees(S, Records)
                      : Error::success())
      return createFileError(Object.name(), std::move(E));
  }
  return Records;
}
