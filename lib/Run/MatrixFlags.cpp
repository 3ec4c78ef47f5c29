//===- MatrixFlags.cpp - What the flags of AMP and SLIC mean --------------===//
//
// The layout of this operand is not public, so a value means nothing by itself.
// The image's symbols give each value a name, and the name says it all:
// TAMP_F16V4_E4_P1 is four engines in phase 1, and TSLIC_F16V4_1x4_W0 is four
// engines with weight 0.
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

/// Parses the fields that follow the format in a name.
static std::optional<MatrixStep> parseFields(StringRef Fields,
                                             unsigned Phases) {
  MatrixStep Step;
  for (StringRef Field : split(Fields, '_')) {
    uint8_t *Value = Field.consume_front("E") || Field.consume_front("1x")
                         ? &Step.Engines
                     : Field.consume_front("P") ? &Step.Phase
                     : Field.consume_front("W") ? &Step.Column
                                                : nullptr;
    if (!Value || Field.getAsInteger(10, *Value))
      return std::nullopt;
  }
  if (Step.Engines < 1 || Step.Engines > 4 || Step.Phase >= Phases ||
      Step.Column >= Weights::Columns)
    return std::nullopt;
  return Step;
}

Expected<MatrixStep> run::explainMatrixFlags(const Program &P,
                                             const Instruction &Inst) {
  const StringRef Mnemonic = Inst.form().Mnemonic;
  const bool IsAMP = Mnemonic.ends_with("amp");
  const bool IsF32 = Mnemonic.starts_with("f32");
  const StringRef Prefix = IsAMP ? "TAMP_" : "TSLIC_";
  const unsigned Phases = (IsAMP ? 4 : 1) * (IsF32 ? 2 : 1);

  const Symbol *Found = nullptr;
  MatrixStep Meaning;
  for (const Symbol *S : P.matrixFlags()) {
    StringRef Name = S->Name;
    if (S->Value != Inst.operand(E) || !Name.consume_front(Prefix))
      continue;
    // The f16 and f8 forms share one layout, and so each other's names.
    const auto [Format, Fields] = Name.split('_');
    const std::optional<MatrixStep> Step = parseFields(Fields, Phases);
    if (!Step || (Format == "F32") != IsF32)
      continue;
    if (Found && *Step != Meaning)
      return createStringError("the flags " + Twine(S->Value) + " are both " +
                               Found->Name + " and " + S->Name);
    Found = S;
    Meaning = *Step;
  }
  if (Found)
    return Meaning;
  return createStringError(
      "no " + Prefix + (IsF32 ? "F32" : "F16V4") +
      "_* symbol of the image explains the flags " + Twine(Inst.operand(E)) +
      "; write them by name and link with --simulation-only, or give tile-ld "
      "--defsym NAME=" +
      Twine(Inst.operand(E)));
}
