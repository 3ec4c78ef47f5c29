//===- Data.cpp - Moving data between symbols and files -------------------===//

#include "tessera/Run/Data.h"
#include "NumPy.h"
#include "tessera/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>
#include <fp16.h>

using namespace llvm;
using namespace tessera;

Expected<ElementType> ElementType::parse(StringRef Name) {
  constexpr StringLiteral Names[] = {"u8",  "u16", "u32", "i8",
                                     "i16", "i32", "f16", "f32"};
  unsigned Bits = 0;
  if (!is_contained(Names, Name) || Name.drop_front().getAsInteger(10, Bits))
    return createStringError("unknown type '" + Name + "'; the types are " +
                             join(ArrayRef(Names), ", "));
  return ElementType{Name.front(), Bits / 8};
}

static bool isNumPyName(StringRef Path) {
  return Path.ends_with_insensitive(".npy");
}

Expected<DataTransfers::View>
DataTransfers::viewAs(StringRef Symbol, ElementType Type,
                      std::optional<uint64_t> Count) const {
  Expected<AddressRange> Range = P.findBytes(Symbol);
  if (!Range)
    return Range.takeError();
  const std::string Has =
      "'" + Symbol.str() + "' has " + utostr(Range->size()) + " bytes";
  const std::string Elements = utostr(Type.Bytes) + "-byte elements";
  if (Range->Begin % Type.Bytes)
    return createStringError("'" + Symbol + "' is at " + hex(Range->Begin) +
                             ", which is not aligned for " + Elements);
  if (!Count && Range->size() % Type.Bytes)
    return createStringError(Has + ", which is no whole number of " + Elements);
  if (Count > Range->size() / Type.Bytes)
    return createStringError(Has + ", too few for " + Twine(*Count) + " " +
                             (Type.Bytes == 1 ? "bytes" : Elements));
  if (Count)
    Range->End = Range->Begin + *Count * Type.Bytes;
  return View{Symbol.str(), *Range, Type};
}

Error DataTransfers::load(StringRef Request, Diagnostics &Diags) {
  const auto [Symbol, Path] = Request.split('=');
  if (Symbol.empty() || Path.empty())
    return createStringError("--load needs SYMBOL=FILE, not '" + Request + "'");
  InputFiles.push_back(Path.str());
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  numpy::Array Data{.Bytes = (*File)->getBuffer()};
  const bool IsNumPy =
      isNumPyName(Path) || Data.Bytes.starts_with(numpy::Magic);
  if (IsNumPy)
    if (Error Failed = numpy::read(Data.Bytes).moveInto(Data))
      return createFileError(Path, std::move(Failed));

  Expected<View> To =
      viewAs(Symbol, Data.Type, Data.Bytes.size() / Data.Type.Bytes);
  if (!To)
    return createFileError(Path, To.takeError());
  const uint32_t Size = cantFail(P.findSymbol(Symbol)).Size;
  if (Data.Bytes.size() < Size)
    Diags.warning({Path.str()}, "this fills only " + Twine(Data.Bytes.size()) +
                                    " of the " + Twine(Size) + " bytes of '" +
                                    Symbol + "'");
  copy(Data.Bytes, Memory.at(To->Range.Begin));
  To->Shape = Data.Shape;
  if (IsNumPy)
    LoadedArrays.push_back(std::move(*To));
  return Error::success();
}

Error DataTransfers::planDump(StringRef Request) {
  SmallVector<StringRef, 3> Parts;
  Request.split(Parts, ':');
  std::optional<uint64_t> Count;
  if (Parts.size() != 2 &&
      (Parts.size() != 3 || Parts[2].getAsInteger(10, Count.emplace())))
    return createStringError("--dump needs SYMBOL:TYPE:COUNT, not '" + Request +
                             "'");
  Expected<ElementType> Type = ElementType::parse(Parts[1]);
  if (!Type)
    return Type.takeError();
  Expected<View> Shown = viewAs(Parts[0], *Type, Count);
  if (!Shown)
    return Shown.takeError();
  Dumps.push_back(std::move(*Shown));
  return Error::success();
}

Error DataTransfers::planSave(StringRef Request) {
  const auto [Source, Path] = Request.split('=');
  const auto [Symbol, TypeName] = Source.split(':');
  if (Symbol.empty() || Path.empty())
    return createStringError("--save needs SYMBOL=FILE, not '" + Request + "'");
  ElementType Type;
  const View *Known = nullptr;
  if (Source != Symbol) {
    if (Error Failed = ElementType::parse(TypeName).moveInto(Type))
      return Failed;
  } else if (isNumPyName(Path)) {
    for (const View &V : concat<const View>(Dumps, LoadedArrays))
      if (V.Name == Symbol)
        Known = &V;
  }
  Expected<View> Saved =
      viewAs(Symbol, Known ? Known->Type : Type, std::nullopt);
  if (!Saved)
    return Saved.takeError();
  if (Known && Known->Range.End == Saved->Range.End)
    Saved->Shape = Known->Shape;
  if (Saved->Shape.empty())
    Saved->Shape = {Saved->Range.size() / Saved->Type.Bytes};
  Saved->Name = Path;
  Saves.push_back(std::move(*Saved));
  return Error::success();
}

std::vector<std::string> DataTransfers::outputFiles() const {
  std::vector<std::string> Paths;
  for (const View &V : Saves)
    Paths.push_back(V.Name);
  return Paths;
}

std::vector<AddressRange> DataTransfers::outputs() const {
  std::vector<AddressRange> Ranges;
  for (const View &V : concat<const View>(Dumps, Saves))
    Ranges.push_back(V.Range);
  return Ranges;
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
  if (Type.Kind == 'u')
    OS << Bits;
  else if (Type.Kind == 'i')
    OS << SignExtend32(Bits, 8 * Type.Bytes);
  else
    printFloat(OS, Type.Bytes == 2 ? fp16_ieee_to_fp32_value(Bits)
                                   : bit_cast<float>(Bits));
}

void DataTransfers::dump(raw_ostream &OS) const {
  for (const View &V : Dumps) {
    OS << V.Name << ':';
    for (uint32_t At = V.Range.Begin; At < V.Range.End; At += V.Type.Bytes)
      printElement(OS << ' ', V.Type, Memory.at(At));
    OS << '\n';
  }
}

void DataTransfers::save(Diagnostics &Diags) const {
  for (const View &V : Saves) {
    const StringRef Bytes = toStringRef(Memory.at(V.Range));
    Diags.check(writeFile(V.Name, isNumPyName(V.Name)
                                      ? numpy::write({V.Type, V.Shape, Bytes})
                                      : Bytes.str()));
  }
}
