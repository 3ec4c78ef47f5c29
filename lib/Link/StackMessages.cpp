//===- StackMessages.cpp - The stack pass's errors and warnings -----------===//

#include "StackEntries.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace tessera;

/// The middle of a longer chain is left out.
static constexpr size_t MostCallsShown = 16;

static SourcePos locate(const StackCache::Impl &Cache, Place At) {
  return Cache.In.locate(At.Section, At.Offset);
}

/// Adds a note for each call of \p Chain. If it leads to \p Depth, they say how
/// much of that each callee needs.
static void showCalls(StackCache::Impl &Cache, const CallChain &Chain,
                      std::optional<uint32_t> Depth, Diagnostics &Diags) {
  const size_t Calls = Chain.size() - 1, Half = MostCallsShown / 2;
  for (size_t I = 0; I < Calls; ++I) {
    if (Calls > MostCallsShown && I == Half) {
      Diags.note(Twine(Calls - MostCallsShown) + " more calls follow");
      I = Calls - Half;
    }
    const CallStep &Step = Chain[I];
    std::string Text = formatv("with {0} bytes in use it calls '{1}'",
                               Step.InUse, Cache.nameOf(Chain[I + 1].Function));
    if (Depth >= Step.InUse)
      Text += ", which needs " + utostr(*Depth - Step.InUse);
    Diags.note(locate(Cache, Step.Site), Text);
  }
}

static void showDeepest(StackCache::Impl &Cache, const CallChain &Chain,
                        Diagnostics &Diags) {
  if (Chain.empty())
    return;
  const CallStep &Last = Chain.back();
  showCalls(Cache, Chain, Last.InUse, Diags);
  Diags.note(locate(Cache, Last.Site),
             Twine(Last.InUse) + " bytes are in use here");
}

static StringRef describeObstacle(Problem What) {
  switch (What) {
  case Problem::UnboundedAccess:
    return "the stack is accessed at an offset that is known only at run time";
  case Problem::UnknownJump:
    return "this jump cannot be followed";
  case Problem::JumpToData:
    return "this jump goes to a section that is not code";
  case Problem::DynamicFrame:
    return "$sp gets a value that is known only at run time";
  case Problem::GrowsInLoop:
    return "the stack grows in a loop";
  case Problem::Recursion:
    return "this call is a recursion";
  case Problem::LeavesSection:
    return "control runs off the end of the section, and cannot be followed";
  case Problem::NoInstruction:
    return "control reaches a word that is no known instruction, and cannot be "
           "followed";
  default:
    return "the code is too complex to be followed within the limits";
  }
}

static void reportObstacle(StackCache::Impl &Cache, const ProvedEntry &Entry,
                           const Finding &F, Diagnostics &Diags) {
  Diags.error(locate(Cache, F.Chain.back().Site),
              "the stack use of '" + Entry.Name +
                  "' is unknown: " + describeObstacle(F.What));
  showCalls(Cache, F.Chain, std::nullopt, Diags);
  if (F.What == Problem::JumpToData)
    return Diags.note("put its target in .text, or in a section with the flags "
                      "\"ax\"");
  if (F.What == Problem::LeavesSection)
    Diags.note("the linker chooses what follows a section, so end it with a "
               "branch, an exit or a trap");
  Diags.note(locate(Cache, Entry.place()),
             "add 'DEF_STACK_USAGE <bytes> " + Entry.Name +
                 "' with the most that it can use, or link with " +
                 stackOption(Entry.context()));
  if (Entry.proof().IgnoresZero)
    Diags.note("it declares 0, which counts as no declaration because that is "
               "the default of the FN_ macros; declare at least " +
               Twine(StackAlignment));
  if (F.What == Problem::UnknownJump)
    Diags.note("or list the jump's targets with 'DEF_FUNC_CALL_PTRS " +
               Cache.nameOf(F.Chain.back().Function) + " <target>...'");
}

static void reportIllegal(StackCache::Impl &Cache, const ProvedEntry &Entry,
                          const Finding &F, Diagnostics &Diags) {
  const Place Site = F.Chain.back().Site;
  const Op &O = Cache.code(Site.Section)[Site.Offset / 4];
  const Form &Written = formOf(O.Opcode);
  const bool InWorker = Entry.context() == Context::Worker;
  StringRef Why = InWorker ? "which only the supervisor can execute"
                           : "which only a worker can execute";
  if (F.What == Problem::IllegalInRepeat)
    Why = "which is illegal in the body of a rpt";
  else if (Written.runsIn(Entry.context()))
    Why = InWorker ? "which is not the start of a valid bundle"
                   : "which is in a bundle, and so only a worker can execute";
  Diags.error(locate(Cache, Site), formatv("{0} entry '{1}' reaches '{2}', {3}",
                                           contextName(Entry.context()),
                                           Entry.Name, Written.Mnemonic, Why));
  showCalls(Cache, F.Chain, std::nullopt, Diags);
}

static void reportTooSmall(StackCache::Impl &Cache, const ProvedEntry &Entry,
                           const Finding &F, Diagnostics &Diags) {
  const bool IsEntry = F.Culprit == Entry.place();
  const bool IsTotal = F.What == Problem::TotalTooSmall;
  const StringRef Name = IsEntry ? Entry.Name : Cache.nameOf(F.Culprit);
  Diags.error(
      locate(Cache, F.Culprit),
      formatv("'{0}' declares {1} bytes of {2} but needs {3}{4}", Name,
              F.Declared, IsTotal ? "stack" : "stack for its own frame",
              F.Bytes,
              IsEntry ? "" : ", when reached from '" + Entry.Name.str() + "'"));
  showDeepest(Cache, F.Chain, Diags);
}

void tessera::reportFinding(StackCache::Impl &Cache, const ProvedEntry &Entry,
                            const Finding &F, Diagnostics &Diags) {
  switch (F.What) {
  case Problem::IllegalInstruction:
  case Problem::IllegalInRepeat:
    return reportIllegal(Cache, Entry, F, Diags);
  case Problem::TotalTooSmall:
  case Problem::OwnTooSmall:
    return reportTooSmall(Cache, Entry, F, Diags);
  case Problem::PastScratch:
    Diags.error(locate(Cache, F.Chain.back().Site),
                formatv("worker '{0}' reaches {1} bytes above $mworker_base, "
                        "past its {2} bytes of scratch",
                        Entry.Name, F.Bytes, WorkerScratchBytes));
    return showCalls(Cache, F.Chain, std::nullopt, Diags);
  default:
    return reportObstacle(Cache, Entry, F, Diags);
  }
}

void tessera::reportBlindLaunch(StackCache::Impl &Cache,
                                const TileEntries::BlindLaunch &Launch,
                                Diagnostics &Diags) {
  const Place Site = Launch.Site;
  const Symbol *Around = Cache.In.symbolBefore(Site.Section, Site.Offset);
  const StringRef Function = Around ? Around->Name : Launch.Entry;
  Diags.error(locate(Cache, Site),
              "the worker stack use is unknown: '" +
                  (Launch.Entry.empty() ? Function : Launch.Entry) +
                  "' launches workers at an address that cannot be followed");
  Diags.note("add 'DEF_FUNC_CALL_PTRS " + Function +
             " <worker>...' with those that it may launch, or link with " +
             stackOption(Context::Worker));
}

void tessera::reportTooLittle(StackCache::Impl &Cache, const ProvedEntry &Entry,
                              uint32_t Need, uint32_t Reserved,
                              Diagnostics &Diags) {
  const StackProof &Proof = Entry.proof();
  Diags.error(locate(Cache, Entry.place()),
              formatv("'{0}' needs {1}{2} bytes of {3} stack but has {4}",
                      Entry.Name,
                      Proof.Status == StackStatus::Unknown ? "at least " : "",
                      Need, contextName(Entry.context()), Reserved));
  if (Proof.Status != StackStatus::Declared)
    showDeepest(Cache, Proof.Deepest, Diags);
}

void tessera::reportSloppiness(StackCache::Impl &Cache,
                               ArrayRef<ProvedEntry> Entries,
                               Diagnostics &Diags) {
  // One declaration can serve several entries, and has to cover the deepest.
  MapVector<uint64_t, CheckedDeclaration> Declarations;
  for (const ProvedEntry &E : Entries) {
    for (const CheckedDeclaration &D : E.proof().Checked) {
      uint32_t &Need =
          Declarations.try_emplace(D.Function.key(), D).first->second.Need;
      Need = std::max(Need, D.Need);
    }
    const std::optional<UnrestoredRegister> &Changed = E.proof().Unrestored;
    if (Changed &&
        (E.Is == ProvedEntry::Codelet || E.Name.starts_with(CodeletPrefix)))
      Diags.warning(locate(Cache, Changed->Site),
                    "supervisor codelet '" + E.Name + "' returns with " +
                        (Changed->Register == reg::SP
                             ? "$sp"
                             : "the callee-saved register $m" +
                                   utostr(Changed->Register)) +
                        " changed");
  }
  for (const CheckedDeclaration &D : make_second_range(Declarations))
    if (D.Declared > alignTo(D.Need, StackAlignment))
      Diags.warning(
          locate(Cache, D.Function),
          formatv("'{0}' declares {1} bytes of stack but needs only {2}",
                  Cache.nameOf(D.Function), D.Declared, D.Need));
}
