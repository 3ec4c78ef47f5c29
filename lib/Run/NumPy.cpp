//===- NumPy.cpp - The `.npy` file format ---------------------------------===//
//
// The magic, two bytes of version, the header's length, a header such as
//
//   {'descr': '<f2', 'fortran_order': False, 'shape': (3, 4), }
//
// and then the elements.
//
//===----------------------------------------------------------------------===//

#include "NumPy.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/DataExtractor.h"

using namespace llvm;
using namespace tessera;

constexpr size_t MaxDimensions = 64; ///< As in NumPy.

static Error malformed(const Twine &Field) {
  return createStringError("malformed .npy file: bad " + Field);
}

/// The text that follows `'key':`.
static StringRef valueOf(StringRef Header, StringRef Key) {
  return Header.split(("'" + Key + "':").str()).second.ltrim();
}

static Expected<ElementType> readType(StringRef Header) {
  StringRef Rest = valueOf(Header, "descr");
  if (!Rest.consume_front("'"))
    return malformed("'descr'; it must name one plain type");
  const StringRef Code = Rest.split('\'').first;
  ElementType Type{Code.size() < 3 ? '?' : Code[1]};
  if (Code.substr(2).getAsInteger(10, Type.Bytes) || Type.Bytes > 4 ||
      expectedToOptional(ElementType::parse(Type.name())) != Type)
    return createStringError(
        "a tile has no type for elements of '" + Code +
        "'; convert them with astype() to float16, float32 or an integer type "
        "of at most 32 bits");
  if (Code[0] == '>' && Type.Bytes > 1)
    return createStringError("the array is big-endian, and a tile is not");
  return Type;
}

Expected<numpy::Array> numpy::read(StringRef File) {
  if (!File.consume_front(Magic))
    return createStringError("this is not a .npy file");
  DataExtractor Fields(File, /*IsLittleEndian=*/true, 4);
  DataExtractor::Cursor At(0);
  const uint8_t Version = Fields.getU16(At);
  const uint32_t Length = Version == 1 ? Fields.getU16(At) : Fields.getU32(At);
  const StringRef Header = Fields.getBytes(At, Length);
  if (errorToBool(At.takeError()))
    return malformed("header length");
  if (Version < 1 || Version > 3)
    return malformed("version");

  Array A{.Bytes = File.drop_front(At.tell())};
  if (Error Failed = readType(Header).moveInto(A.Type))
    return Failed;
  StringRef Shape = valueOf(Header, "shape");
  if (!Shape.consume_front("("))
    return malformed("'shape'");
  uint64_t Size = A.Type.Bytes;
  for (const StringRef Extent : split(Shape.split(')').first, ',')) {
    if (Extent.trim().empty())
      continue;
    if (Extent.trim().getAsInteger(10, A.Shape.emplace_back()) ||
        A.Shape.size() > MaxDimensions)
      return malformed("'shape'");
    Size = SaturatingMultiply(Size, A.Shape.back());
  }
  if (Size != A.Bytes.size())
    return malformed("size: the shape needs " + Twine(Size) +
                     " bytes, and there are " + Twine(A.Bytes.size()));
  if (!valueOf(Header, "fortran_order").starts_with("False"))
    return createStringError("the array is in Fortran order; save "
                             "numpy.ascontiguousarray() of it");
  return A;
}

std::string numpy::write(const Array &A) {
  std::string Header = std::string("{'descr': '") +
                       (A.Type.Bytes == 1 ? '|' : '<') + A.Type.Kind +
                       utostr(A.Type.Bytes) +
                       "', 'fortran_order': False, 'shape': (";
  for (const uint64_t Extent : A.Shape)
    Header += utostr(Extent) + ",";
  Header += "), }";
  constexpr size_t Preamble = Magic.size() + 4;
  Header.resize(alignTo(Preamble + Header.size() + 1, 64) - Preamble - 1, ' ');
  Header += '\n';
  const char Fields[] = {1, 0, char(Header.size()), char(Header.size() >> 8)};
  return (Magic + StringRef(Fields, sizeof(Fields)) + Header + A.Bytes).str();
}
