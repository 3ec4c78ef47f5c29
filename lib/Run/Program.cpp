//===- Program.cpp - An image, indexed for running ------------------------===//

#include "tessera/Run/Program.h"
#include "tessera/ABI/ELF.h"
#include "tessera/Object/Image.h"
#include "tessera/Support/Diagnostics.h"

using namespace llvm;
using namespace tessera;

Expected<Program> Program::create(const ObjectFile &Image) {
  if (!Image.isImage())
    return createFileError(
        Image.name(), createStringError("this is an object, not an image; link "
                                        "it with tile-ld first"));
  Expected<std::optional<StackAreas>> Stacks = readStackAreas(Image);
  if (!Stacks)
    return Stacks.takeError();
  return Program(Image, Stacks->value_or(StackAreas()));
}

static bool liesIn(AddressRange Range, uint32_t Address, uint32_t Size) {
  return Range.contains(Address) && Size <= Range.End - Address;
}

Program::Program(const ObjectFile &Image, StackAreas Stacks)
    : Image(&Image), Stacks(Stacks) {
  for (const Section &S : Image.sections())
    if (S.isAllocated() && S.Size && liesIn(memory(), S.Address, S.Size))
      Sections.push_back(&S);
  sort(Sections, [](auto *A, auto *B) {
    return std::pair(A->Address, A) < std::pair(B->Address, B);
  });

  for (const Symbol &S : Image.symbols()) {
    if (S.Kind == SymbolKind::Absolute && isMatrixFlagsName(S.Name))
      MatrixFlags.push_back(&S);
    if (S.Kind == SymbolKind::InSection && !S.isSectionSymbol() &&
        !parseMappingSymbol(S.Name) && liesIn(memory(), S.Value, S.Size))
      Labels.push_back(&S);
  }
  // Look-ups find the last of the symbols at one address: the largest.
  sort(Labels, [](auto *A, auto *B) {
    return std::tuple(A->Value, A->Size, !A->isLocal(), A) <
           std::tuple(B->Value, B->Size, !B->isLocal(), B);
  });
  // A symbol within another is only a label of it.
  for (const Symbol *S : Labels)
    if (S->Size &&
        (Sized.empty() ||
         S->Value + S->Size > Sized.back()->Value + Sized.back()->Size))
      Sized.push_back(S);
}

const Section *Program::sectionAt(uint32_t Address) const {
  const auto After = partition_point(
      Sections, [&](const Section *S) { return S->Address <= (Address | 3); });
  if (After == Sections.begin())
    return nullptr;
  const Section *S = After[-1];
  return (Address & ~3U) < S->Address + S->Size ? S : nullptr;
}

static auto firstAfter(ArrayRef<const Symbol *> Symbols, uint32_t Address) {
  return partition_point(Symbols,
                         [&](const Symbol *S) { return S->Value <= Address; });
}

static const Symbol *lastUpTo(ArrayRef<const Symbol *> Symbols,
                              uint32_t Address) {
  const auto *After = firstAfter(Symbols, Address);
  return After == Symbols.begin() ? nullptr : After[-1];
}

const Symbol *Program::symbolAt(uint32_t Address) const {
  const Symbol *S = lastUpTo(Sized, Address);
  return S && Address - S->Value < S->Size ? S : nullptr;
}

const Symbol *Program::labelAt(uint32_t Address) const {
  if (const Symbol *S = symbolAt(Address))
    return S;
  const Symbol *S = lastUpTo(Labels, Address);
  return S && &Image->sections()[S->SectionIndex] == sectionAt(Address)
             ? S
             : nullptr;
}

std::string Program::describe(uint32_t Address) const {
  const auto Within = [&](StringRef Name, uint32_t Start) {
    return hex(Address) + " <" + Name.str() +
           (Address == Start ? "" : "+" + std::to_string(Address - Start)) +
           ">";
  };
  if (const Symbol *S = labelAt(Address))
    return Within(S->Name, S->Value);
  if (const Section *S = sectionAt(Address); S && S->Address <= Address)
    return Within(S->Name, S->Address);
  return hex(Address);
}

Expected<const Symbol &> Program::findSymbol(StringRef Name) const {
  const Symbol *Found = Image->findSymbol(Name);
  if (!Found) {
    NearestName Nearest(Name);
    for (const Symbol *S : Labels) {
      Nearest.consider(S->Name);
      if (StringRef Class = S->Name;
          Class.consume_front(codeletSymbol("")) && Class != Name)
        Nearest.consider(Class);
    }
    return createStringError(
        "the image has no symbol '" + Name + "'" +
        (Nearest.best().empty()
             ? "; if the link dropped it as unused, keep it with tile-ld -u"
             : Nearest.suggestion()));
  }
  const auto IsRival = [&](const Symbol *S) {
    return S->Name == Name && S->Value != Found->Value;
  };
  if (Found->isLocal() && any_of(Labels, IsRival))
    return createStringError("several objects have a local symbol '" + Name +
                             "'; make the one that you mean global");
  return *Found;
}

Expected<AddressRange> Program::findBytes(StringRef Name) const {
  Expected<const Symbol &> S = findSymbol(Name);
  if (!S)
    return S.takeError();
  const Section *Home = sectionAt(S->Value);
  const uint32_t HomeEnd = Home ? Home->Address + Home->Size : 0;
  if (S->Size && liesIn(memory(), S->Value, S->Size))
    return AddressRange{S->Value, S->Value + S->Size};
  if (S->Size || S->Value >= HomeEnd)
    return createStringError("'" + Name + "' (" + hex(S->Value) +
                             ") names no bytes of the image");
  const auto *Next = firstAfter(Labels, S->Value);
  return AddressRange{S->Value, Next == ArrayRef(Labels).end()
                                    ? HomeEnd
                                    : std::min((*Next)->Value, HomeEnd)};
}
