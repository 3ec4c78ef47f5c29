//===- Registers.cpp - The names of registers -----------------------------===//

#include "Parser/Registers.h"
#include "llvm/ADT/StringExtras.h"
#include <bit>

using namespace llvm;
using namespace tessera;

static constexpr std::pair<StringLiteral, RegisterGroup> Named[] = {
    {"mzero", {RegFile::M, 15, 1}},
    {"azero", {RegFile::A, 15, 1}},
    {"azeros", {RegFile::A, 14, 2}},
    {"mvertex_base", {RegFile::M, 13, 1}},
    {"mworker_base", {RegFile::M, 12, 1}},
    {"sp", {RegFile::M, 11, 1}},
    {"lr", {RegFile::M, 10, 1}},
    {"fp", {RegFile::M, 9, 1}},
    {"bp", {RegFile::M, 8, 1}},
};

/// 0 to 15 with no leading zero, or else -1.
static inline int smallNumber(StringRef Digits) {
  if (Digits.size() == 1 && isDigit(Digits[0]))
    return Digits[0] - '0';
  if (Digits.size() == 2 && Digits[0] == '1' && Digits[1] >= '0' &&
      Digits[1] <= '5')
    return 10 + Digits[1] - '0';
  return -1;
}

RegisterGroup tessera::findRegister(StringRef Name) {
  if (Name.size() < 2)
    return {};
  if (const int N = smallNumber(Name.substr(1));
      N >= 0 && (Name[0] == 'm' || Name[0] == 'a'))
    return {Name[0] == 'm' ? RegFile::M : RegFile::A, uint8_t(N), 1};
  for (const auto &[Each, Group] : Named)
    if (Name == Each)
      return Group;

  // Pairs and quads may be counted too. Past the last, all name the last.
  const uint8_t Count = Name.starts_with("ap")   ? 2
                        : Name.starts_with("aq") ? 4
                                                 : 0;
  const int N = smallNumber(Name.substr(2));
  if (!Count || N < 0)
    return {};
  return {RegFile::A, uint8_t(std::min(N * Count, 16 - Count)), Count};
}

std::vector<std::string> tessera::allRegisterNames() {
  std::vector<std::string> Names;
  for (const char *File : {"m", "a"})
    for (unsigned N = 16; N--;)
      Names.push_back(File + utostr(N));
  for (const auto &[Name, Group] : Named)
    Names.push_back(Name.str());
  return Names;
}

std::string tessera::lowestRegisterIn(uint32_t Mask) {
  const unsigned Bit = std::countr_zero(Mask);
  return (Bit < 16 ? "$m" : "$a") + utostr(Bit % 16);
}
