//===- Evaluator.cpp - Checked evaluation, with offsets known at once -----===//

#include "Streamer/Evaluator.h"
#include "tessera/Support/Limits.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/MC/MCContext.h"

using namespace llvm;
using namespace tessera;

std::optional<uint64_t> Evaluator::offsetOf(const MCFragment &F) {
  if (auto Known = Offsets.find(&F); Known != Offsets.end())
    return Known->second;
  const MCFragment *&Last = Frontier[F.getParent()];
  if (!Last)
    Last = &*F.getParent()->begin();
  uint64_t Offset = Offsets[Last];
  while (Last != &F) {
    if (!Last->getNext() ||
        (Last->getKind() == MCFragment::FT_LEB && !Last->getVarSize()))
      return std::nullopt;
    Offset += Last->getSize();
    Last = Last->getNext();
    Offsets[Last] = Offset;
  }
  return Offset;
}

uint64_t Evaluator::sizeOf(const MCSection &Section) {
  const MCFragment &Last = *Section.curFragList()->Tail;
  return offsetOf(Last).value_or(0) + Last.getSize();
}

bool Evaluator::countTerm(SMLoc Loc) {
  return ++Terms <= limits::TotalTerms ||
         !Report.limit(Loc, "too many terms in this file's expressions",
                       limits::TotalTerms);
}

int64_t Evaluator::apply(MCUnaryExpr::Opcode Op, int64_t Value) {
  switch (Op) {
  case MCUnaryExpr::LNot:
    return !Value;
  case MCUnaryExpr::Minus:
    return -uint64_t(Value);
  case MCUnaryExpr::Not:
    return ~Value;
  case MCUnaryExpr::Plus:
    return Value;
  }
  llvm_unreachable("no such operator");
}

std::optional<int64_t> Evaluator::apply(MCBinaryExpr::Opcode Op, int64_t L,
                                        int64_t R, SMLoc Loc) {
  const uint64_t UL = L, UR = R;
  switch (Op) {
  case MCBinaryExpr::Div:
  case MCBinaryExpr::Mod:
    if (R && (L != INT64_MIN || R != -1))
      return Op == MCBinaryExpr::Div ? L / R : L % R;
    Report.error(Loc, R ? "division overflows 64 bits" : "division by zero");
    return std::nullopt;
  case MCBinaryExpr::Shl:
  case MCBinaryExpr::AShr:
  case MCBinaryExpr::LShr:
    if (UR < 64)
      return Op == MCBinaryExpr::Shl ? UL << UR : UL >> UR;
    Report.error(Loc, "shift count " + Twine(R) + " is out of range 0 to 63");
    return std::nullopt;
    // clang-format off
  case MCBinaryExpr::Add:   return UL + UR;
  case MCBinaryExpr::Sub:   return UL - UR;
  case MCBinaryExpr::Mul:   return UL * UR;
  case MCBinaryExpr::And:   return L & R;
  case MCBinaryExpr::Or:    return L | R;
  case MCBinaryExpr::OrNot: return L | ~R;
  case MCBinaryExpr::Xor:   return L ^ R;
  case MCBinaryExpr::LAnd:  return L && R;
  case MCBinaryExpr::LOr:   return L || R;
  // As in GNU as, a true comparison is -1.
  case MCBinaryExpr::EQ:    return -(L == R);
  case MCBinaryExpr::NE:    return -(L != R);
  case MCBinaryExpr::LT:    return -(L < R);
  case MCBinaryExpr::LTE:   return -(L <= R);
  case MCBinaryExpr::GT:    return -(L > R);
  case MCBinaryExpr::GTE:   return -(L >= R);
    // clang-format on
  }
  llvm_unreachable("no such operator");
}

static ExprValue negate(const ExprValue &V) {
  return {int64_t(-uint64_t(V.Constant)), V.Sub, V.Add};
}

/// Replaces a pair of terms by their distance, where that is known.
static void cancel(ExprValue::Term &Add, ExprValue::Term &Sub, uint64_t &Sum) {
  if (!Add || !Sub ||
      (Add.Symbol != Sub.Symbol &&
       (!Add.Section || Add.Section != Sub.Section)))
    return;
  Sum += Add.Offset - Sub.Offset;
  Add = Sub = {};
}

static std::optional<ExprValue> add(ExprValue L, ExprValue R) {
  uint64_t Sum = uint64_t(L.Constant) + R.Constant;
  cancel(L.Add, R.Sub, Sum);
  cancel(R.Add, L.Sub, Sum);
  if ((L.Add && R.Add) || (L.Sub && R.Sub))
    return std::nullopt;
  return ExprValue{int64_t(Sum), L.Add ? L.Add : R.Add, L.Sub ? L.Sub : R.Sub};
}

const MCExpr *Evaluator::refer(const MCSymbol &Symbol, SMLoc Loc) {
  const MCExpr *Ref = MCSymbolRefExpr::create(&Symbol, Ctx, Loc);
  if (Symbol.isVariable())
    Backward.insert(Ref);
  return Ref;
}

// Each `.set` makes a new symbol, and LLVM leaves a forward reference with the
// first. The vendor's older LLVM has only one, and so gives it the last value.
const MCSymbol &Evaluator::symbolOf(const MCSymbolRefExpr &E) const {
  const MCSymbol &Named = E.getSymbol();
  const MCSymbol *Latest = Named.isVariable() && !Backward.contains(&E)
                               ? Ctx.lookupSymbol(Named.getName())
                               : nullptr;
  return Latest ? *Latest : Named;
}

bool tessera::isExported(const MCSymbol &Symbol) {
  const auto &S = static_cast<const MCSymbolELF &>(Symbol);
  return S.isBindingSet() && S.getBinding() != ELF::STB_LOCAL;
}

std::optional<ExprValue> Evaluator::visitVariable(const MCSymbolELF &Symbol,
                                                  Result &Out) {
  if (const auto Found = Rounded.find(&Symbol); Found != Rounded.end()) {
    Out.Inexact = true;
    Out.LastLabel = std::max(Out.LastLabel, Found->second);
  }
  std::optional<ExprValue> V = visit(*Symbol.getVariableValue(), Out);
  if (!V || !V->Add || V->Sub)
    return V;
  // A relocation names an alias that other objects can see or replace.
  ExprValue::Term &Target = V->Add;
  if (Symbol.isWeakref() || (Target.Section && isExported(Symbol)))
    return ExprValue{0, {&Symbol, Target.Section, Target.Offset + V->Constant}};
  Target.IsPinned = Target.Section && isExported(*Target.Symbol);
  return V;
}

std::optional<ExprValue> Evaluator::visitSymbol(const MCSymbolRefExpr &E,
                                                Result &Out) {
  const auto &Symbol = static_cast<const MCSymbolELF &>(symbolOf(E));
  Out.Redefined |= &Symbol != &E.getSymbol();
  if (&Symbol == Defining) {
    Out.Failed = Report.error(Start, "'" + Symbol.getName() +
                                         "' is defined in terms of itself");
    return std::nullopt;
  }
  if (Spoilt.contains(&Symbol)) {
    Out.Failed = Report.consequence();
    return std::nullopt;
  }
  if (Symbol.isVariable())
    return visitVariable(Symbol, Out);
  ExprValue V{0, {&Symbol}};
  if (!Symbol.isInSection())
    Out.Undefined.push_back(&E);
  else if (const auto Base = offsetOf(*Symbol.getFragment()))
    V.Add = {&Symbol, &Symbol.getSection(), *Base + Symbol.getOffset()};
  Out.LastLabel = std::max(Out.LastLabel, V.Add.Offset);
  return V;
}

std::optional<ExprValue> Evaluator::visitBinary(const MCBinaryExpr &E,
                                                Result &Out) {
  const std::optional<ExprValue> L = visit(*E.getLHS(), Out);
  const std::optional<ExprValue> R = visit(*E.getRHS(), Out);
  if (!L || !R)
    return std::nullopt;
  const MCBinaryExpr::Opcode Op = E.getOpcode();
  if (Op == MCBinaryExpr::Add || Op == MCBinaryExpr::Sub)
    return add(*L, Op == MCBinaryExpr::Add ? *R : negate(*R));

  const int64_t Left = L->Constant, Right = R->Constant;
  if (!L->isAbsolute() || !R->isAbsolute())
    return std::nullopt;
  const std::optional<int64_t> Value = apply(Op, Left, Right, E.getLoc());
  Out.Failed |= !Value;
  if (!Value)
    return std::nullopt;
  Out.Inexact |= (Op == MCBinaryExpr::Div && Left % Right) ||
                 (Op == MCBinaryExpr::LShr && *Value << Right != Left);
  return ExprValue{*Value};
}

std::optional<ExprValue> Evaluator::visit(const MCExpr &E, Result &Out) {
  Out.Failed = Out.Failed || !countTerm(Start) ||
               (Terms - TermsAtStart > limits::ExpressionTerms &&
                Report.limit(Start, "too many terms in this expression",
                             limits::ExpressionTerms));
  if (Out.Failed)
    return std::nullopt;
  if (const auto *Constant = dyn_cast<MCConstantExpr>(&E))
    return ExprValue{Constant->getValue()};
  if (const auto *Ref = dyn_cast<MCSymbolRefExpr>(&E))
    return visitSymbol(*Ref, Out);
  if (const auto *Binary = dyn_cast<MCBinaryExpr>(&E))
    return visitBinary(*Binary, Out);
  if (const auto *Variant = dyn_cast<MCSpecifierExpr>(&E))
    return visit(*Variant->getSubExpr(), Out);

  const auto &Unary = cast<MCUnaryExpr>(E);
  const std::optional<ExprValue> V = visit(*Unary.getSubExpr(), Out);
  if (!V || Unary.getOpcode() == MCUnaryExpr::Plus)
    return V;
  if (Unary.getOpcode() == MCUnaryExpr::Minus)
    return negate(*V);
  if (!V->isAbsolute())
    return std::nullopt;
  return ExprValue{apply(Unary.getOpcode(), V->Constant)};
}

Evaluator::Result Evaluator::evaluate(const MCExpr &E,
                                      const MCSymbol *Defining) {
  this->Defining = Defining;
  Start = E.getLoc();
  TermsAtStart = Terms;
  Result Out;
  Out.Value = visit(E, Out);
  return Out;
}
