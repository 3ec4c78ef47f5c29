//===- Verdict.cpp - What an activation finds, against what it declares ---===//

#include "Walk.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::walk;

Activation::Activation(Walk &W, Place Function, const Call *Via, Summary &Out)
    : W(W), Function(Function), Via(Via), Out(Out),
      Declares(W.P.declarationOf(Function)), Here(Function), InUse(Out.Origin) {
  // A section's figure is for those who enter it, and includes its helpers.
  if (Declares && Declares->CoversSection && Via &&
      Via->Site.Section == Function.Section) {
    Declares->Total.reset();
    Declares->Own.reset();
  }
  Out.Bound = Out.Certain = FirstVisits = OwnFrame = {InUse, trail(InUse)};
}

const Trail *Activation::trail(uint32_t Depth, const Trail *Next) {
  return new (W.Trails) Trail{{Function, Here, Depth}, Next};
}

void Activation::reach(Value Address) {
  const uint32_t Depth = depthOf(Address);
  if (Depth <= std::min(OwnFrame.Depth, FirstVisits.Depth))
    return;
  const Reach R = {Depth, trail(Depth)};
  deepen(R, Address.isExact() ? R : Reach());
  if (Address.isExact() && IsFirst && Here.Section == Function.Section &&
      Depth > OwnFrame.Depth)
    OwnFrame = R;
}

void Activation::deepen(Reach Bound, Reach Certain) {
  if (Bound.Depth > Out.Bound.Depth)
    Out.Bound = Bound;
  if (Certain.Depth > Out.Certain.Depth)
    Out.Certain = Certain;
  if (IsFirst && Certain.Depth > FirstVisits.Depth)
    FirstVisits = Certain;
}

/// Keeps the first obstacle, unless that is the one kind that the size of a
/// frame can overcome.
void Activation::obstruct(Problem What, const Trail *Next) {
  W.WasObstructed = true;
  if (!Out.Obstacle || (Out.Obstacle->What == Problem::UnboundedAccess &&
                        What != Problem::UnboundedAccess))
    Out.Obstacle = {What, trail(InUse, Next)};
}

void Activation::fault(Note N) {
  if (!Out.Fault)
    Out.Fault = N;
}

void Activation::conclude() {
  if (Out.Obstacle) {
    // How often a loop was followed says nothing of how often it runs.
    Out.Certain = FirstVisits;
    if (Out.Obstacle->What != Problem::UnboundedAccess) {
      Out.Bound = FirstVisits;
      assumeReturn();
    }
  }
  if (!Declares)
    return;
  if (Declares->Total)
    Out.Declared = Declares->Total;
  else if (Declares->Own)
    Out.Declared = SaturatingAdd(*Declares->Own, CalleeNeed);
  checkDeclaration();
  if (Out.Obstacle)
    trustDeclaration();
}

void Activation::checkDeclaration() {
  auto Check = [&](std::optional<uint32_t> Bytes, Reach Seen, Problem What) {
    // The macros declare 0 for an author who says nothing.
    if (!Bytes || (!*Bytes && (Out.Obstacle || Out.Trusts)))
      return;
    if (const uint32_t Need = Seen.Depth - Out.Origin; Need > *Bytes)
      fault({What, Seen.Via, Need, *Bytes, Function});
  };
  Check(Declares->Total, Out.Certain, Problem::TotalTooSmall);
  Check(Declares->Own, OwnFrame, Problem::OwnTooSmall);

  if (Out.Declared) {
    const bool IsProven = !Out.Obstacle && !Out.Trusts;
    const uint32_t Declared =
        Declares->Total ? *Declares->Total : *Declares->Own;
    const Reach Need = Declares->Total ? Out.Bound : OwnFrame;
    W.Result.Checked.push_back({Declares->Function, Declared,
                                IsProven ? Need.Depth - Out.Origin : Declared});
  }
}

void Activation::trustDeclaration() {
  // A frame's size covers an array in it, but nothing that its callees do.
  const bool Covers = Declares->Total.value_or(0) ||
                      (Declares->Own.value_or(0) &&
                       Out.Obstacle->What == Problem::UnboundedAccess);
  if (!Covers) {
    if (Out.Declared == 0u)
      Out.Declared.reset();
    W.Result.IgnoresZero |= !Via && Declares->Total;
    return;
  }
  if (Declares->Total)
    Out.Bound = Out.Certain;
  Out.Bound.Depth = std::max(
      Out.Bound.Depth,
      SaturatingAdd(Out.Origin,
                    Declares->Total.value_or(Declares->Own.value_or(0))));
  Out.Obstacle.reset();
  Out.Trusts = true;
}

Exit walk::assumedExit(const State &Entry, const Call &C, Choices &Sets) {
  Exit E = {Value::inherited(C.Link.value_or(reg::Link)), Entry, C.Site, C.Site,
            /*IsAssumed=*/true};
  for (unsigned R = 0; R < reg::FirstSaved; ++R)
    E.After.Registers[R] = Sets.join(Entry.Registers[R], {});
  return E;
}

/// Lets the caller go on past a function that could not be followed to its end.
void Activation::assumeReturn() {
  if (!Via)
    return;
  erase_if(Out.Exits,
           [&](const Exit &E) { return E.After.sp() != Out.Entry.sp(); });
  Out.Exits.push_back(assumedExit(Out.Entry, *Via, W.Sets));
}
