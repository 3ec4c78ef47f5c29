//===- Data.cpp - Moving data between symbols and files -------------------===//

#include "tessera/Run/Data.h"
#include "NumPy.h"
#include "tessera/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>
#include <fp16.h>
#include <functional>

using namespace llvm;
using namespace tessera;

Expected<ElementType> ElementType::parse(StringRef Name) {
  constexpr ElementType Types[] = {{'u', 1}, {'u', 2}, {'u', 4},
                                   {'i', 1}, {'i', 2}, {'i', 4},
                                   {'f', 2}, {'f', 4}, {'b', 1}};
  SmallVector<std::string> Names;
  for (const ElementType Type : Types)
    if (Names.emplace_back(Type.name()) == Name)
      return Type;
  return createStringError("unknown type '" + Name + "'; the types are " +
                           join(Names, ", "));
}

std::string ElementType::name() const {
  return Kind == 'b' ? "bool" : Kind + utostr(8 * Bytes);
}

static bool isNumPyName(StringRef Path) {
  return Path.ends_with_insensitive(".npy");
}

Expected<DataTransfers::Transfer> DataTransfers::parse(StringRef Option,
                                                       StringRef Request) {
  const bool IsDump = Option == "--dump";
  const auto [Place, File] = Request.split('=');
  SmallVector<StringRef, 3> Parts;
  Place.split(Parts, ':');
  Transfer T{Parts[0].str(), File.str()};
  if (T.Symbol.empty() || Parts.size() > 3 ||
      (IsDump ? Parts.size() < 2 || Place != Request : File.empty()) ||
      (Parts.size() == 3 && Parts[2].getAsInteger(10, T.Count.emplace())))
    return createStringError(
        Option + " needs SYMBOL" +
        (IsDump ? ":TYPE[:COUNT]" : "[:TYPE[:COUNT]]=FILE") + ", not '" +
        Request + "'");
  if (Parts.size() > 1)
    if (Error Failed = ElementType::parse(Parts[1]).moveInto(T.Type))
      return Failed;
  return T;
}

/// `3 f32 elements`, or `12 bytes`.
static std::string amount(uint64_t Count, std::optional<ElementType> Type) {
  return utostr(Count) + (Type ? " " + Type->name() + " element" : " byte") +
         (Count == 1 ? "" : "s");
}

Error DataTransfers::locate(Transfer &T) const {
  if (Error Failed = P.findBytes(T.Symbol).moveInto(T.Range))
    return Failed;
  const ElementType Type = T.Type.value_or(ElementType());
  const std::string Has =
      "'" + T.Symbol + "' has " + amount(T.Range.size(), std::nullopt);
  if (T.Range.Begin % Type.Bytes)
    return createStringError("'" + T.Symbol + "' is at " + hex(T.Range.Begin) +
                             ", which is not aligned for " + Type.name());
  if (!T.Count && T.Range.size() % Type.Bytes)
    return createStringError(Has + ", which is no whole number of " +
                             Type.name() + " elements");
  if (T.Count > T.Range.size() / Type.Bytes)
    return createStringError(Has + ", too few for " + amount(*T.Count, T.Type));
  if (T.Count)
    T.Range.End = T.Range.Begin + *T.Count * Type.Bytes;
  return Error::success();
}

Error DataTransfers::fill(Transfer &T, StringRef Bytes) {
  if (isNumPyName(T.File) || Bytes.starts_with(numpy::Magic)) {
    Expected<numpy::Array> Array = numpy::read(Bytes);
    if (!Array)
      return Array.takeError();
    if (T.Type && T.Type != Array->Type)
      return createStringError("the array is of " + Array->Type.name() +
                               ", not " + T.Type->name());
    T.Type = Array->Type;
    T.Shape = Array->Shape;
    Bytes = Array->Bytes;
  }
  const ElementType Type = T.Type.value_or(ElementType());
  const uint64_t Count = Bytes.size() / Type.Bytes;
  const bool IsPart = T.Count.has_value();
  if (Bytes.size() % Type.Bytes || T.Count.value_or(Count) != Count)
    return createStringError(
        "the data has " + amount(Bytes.size(), std::nullopt) +
        ", which is not " +
        (IsPart ? amount(*T.Count, Type)
                : "a whole number of " + Type.name() + " elements"));
  T.Count = Count;
  if (Error Failed = locate(T))
    return Failed;
  // A symbol with no size may end in padding, so any part of it will do.
  const uint32_t Size = cantFail(P.findSymbol(T.Symbol)).Size;
  if (!IsPart && !Count)
    return createStringError("there is no data for '" + T.Symbol + "'");
  if (!IsPart && Bytes.size() < Size)
    return createStringError(
        "'" + T.Symbol + "' has " + Twine(Size) + " bytes, and the data only " +
        Twine(Bytes.size()) + "; to fill a part, write " + T.Symbol + ":" +
        Type.name() + ":" + Twine(Count) + "=FILE");
  copy(Bytes, Memory.at(T.Range.Begin));
  return Error::success();
}

Error DataTransfers::load(StringRef Request) {
  Expected<Transfer> T = parse("--load", Request);
  if (!T)
    return T.takeError();
  auto File = readFile(T->File);
  if (!File)
    return File.takeError();
  if (Error Failed = fill(*T, (*File)->getBuffer()))
    return createFileError(T->File, std::move(Failed));
  Loads.push_back(std::move(*T));
  return Error::success();
}

Error DataTransfers::planDump(StringRef Request) {
  Expected<Transfer> T = parse("--dump", Request);
  if (!T)
    return T.takeError();
  if (Error Failed = locate(*T))
    return Failed;
  Dumps.push_back(std::move(*T));
  return Error::success();
}

Error DataTransfers::planSave(StringRef Request) {
  Expected<Transfer> T = parse("--save", Request);
  if (!T)
    return T.takeError();
  const Transfer *Like = nullptr;
  for (const Transfer &Other : concat<const Transfer>(Dumps, Loads))
    if (!T->Type && isNumPyName(T->File) && Other.Symbol == T->Symbol &&
        Other.Type)
      Like = &Other;
  if (Like)
    T->Type = Like->Type;
  if (Error Failed = locate(*T))
    return Failed;
  if (Like && Like->Range.End == T->Range.End)
    T->Shape = Like->Shape;
  if (T->Shape.empty())
    T->Shape = {T->Range.size() / T->Type.value_or(ElementType()).Bytes};
  Saves.push_back(std::move(*T));
  return Error::success();
}

/// One field of each of \p Transfers.
template <typename Transfer, typename Field>
static std::vector<Field> each(auto &&Transfers, Field Transfer::*Member) {
  const auto Values = map_range(Transfers, std::mem_fn(Member));
  return {Values.begin(), Values.end()};
}

std::vector<std::string> DataTransfers::inputFiles() const {
  return each(Loads, &Transfer::File);
}

std::vector<std::string> DataTransfers::outputFiles() const {
  return each(Saves, &Transfer::File);
}

std::vector<AddressRange> DataTransfers::inputs() const {
  return each(Loads, &Transfer::Range);
}

std::vector<AddressRange> DataTransfers::outputs() const {
  return each(concat<const Transfer>(Dumps, Saves), &Transfer::Range);
}

/// The fewest digits that give back \p X as an f32.
static void printFloat(raw_ostream &OS, float X) {
  const bool IsOrdinary =
      X == 0 || (std::abs(X) >= 1e-4F && std::abs(X) < 1e9F);
  char Text[32];
  const char *End = std::to_chars(Text, std::end(Text), std::isnan(X) ? NAN : X,
                                  IsOrdinary ? std::chars_format::fixed
                                             : std::chars_format::scientific)
                        .ptr;
  OS.write(Text, End - Text);
}

static void printElement(raw_ostream &OS, ElementType Type,
                         const uint8_t *From) {
  uint32_t Bits = 0;
  std::memcpy(&Bits, From, Type.Bytes);
  if (Type.Kind == 'u' || Type.Kind == 'b')
    OS << Bits;
  else if (Type.Kind == 'i')
    OS << SignExtend32(Bits, 8 * Type.Bytes);
  else
    printFloat(OS, Type.Bytes == 2 ? fp16_ieee_to_fp32_value(Bits)
                                   : bit_cast<float>(Bits));
}

void DataTransfers::dump(raw_ostream &OS) const {
  for (const Transfer &T : Dumps) {
    OS << T.Symbol << ':';
    for (uint32_t At = T.Range.Begin; At < T.Range.End; At += T.Type->Bytes)
      printElement(OS << ' ', *T.Type, Memory.at(At));
    OS << '\n';
  }
}

void DataTransfers::save(Diagnostics &Diags) const {
  for (const Transfer &T : Saves) {
    const numpy::Array Data{T.Type.value_or(ElementType()), T.Shape,
                            toStringRef(Memory.at(T.Range))};
    Diags.check(writeFile(T.File, isNumPyName(T.File) ? numpy::write(Data)
                                                      : Data.Bytes.str()));
  }
}
