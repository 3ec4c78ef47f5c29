//===- Defs.cpp - The constants that hold however the ABI is read ---------===//
//
// Public sources disagree on the alignment of `double` and `long long`. Either
// can reach a constant through any `sizeof` or template, so a header that
// measures one is compiled under each reading, and the results must agree.
//
//===----------------------------------------------------------------------===//

#include "Frontend.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::defs;

std::string Constant::text() const {
  if (!Bits)
    return "unknown";
  if (IsNegative)
    return "(" + itostr(int64_t(*Bits)) + ")";
  return *Bits > INT64_MAX ? "0x" + utohexstr(*Bits, true) : utostr(*Bits);
}

/// The readings other than \p First's that could change the result. One that
/// differs in a single type comes before one that differs in both.
static SmallVector<DisputedAlignments> otherReadings(const Reading &First,
                                                     DisputedAlignments Fixed) {
  const auto [Double, LongLong] = First.Alignments;
  const auto Other = [](unsigned Bytes) { return Bytes == 4 ? 8u : 4u; };
  SmallVector<DisputedAlignments> Others;
  if (!Fixed.Double && First.MeasuredDouble)
    Others.push_back({Other(Double), LongLong});
  if (!Fixed.LongLong && First.MeasuredLongLong)
    Others.push_back({Double, Other(LongLong)});
  if (Others.size() == 2)
    Others.push_back({Other(Double), Other(LongLong)});
  return Others;
}

namespace {

/// The type in which two readings differ, and its alignment in each.
struct Dispute {
  StringRef Type, Option;
  unsigned Here, There;

  Dispute(DisputedAlignments A, DisputedAlignments B) {
    if (A.Double != B.Double)
      *this = {"double", "--double-align", A.Double, B.Double};
    else
      *this = {"long long", "--long-long-align", A.LongLong, B.LongLong};
  }

  void report(const SourcePos &Where, const Twine &Effect,
              Diagnostics &Diags) const {
    Diags.error(Where, Effect +
                           "; public sources disagree on the alignment of '" +
                           Type + "' on a tile");
    Diags.note("pick one with " + Option + "=4 or " + Option + "=8");
  }

private:
  Dispute(StringRef Type, StringRef Option, unsigned Here, unsigned There)
      : Type(Type), Option(Option), Here(Here), There(There) {}
};

} // namespace

/// Reports the first offset or value that differs, and otherwise the size. An
/// alignment that differs moves nothing, so it only becomes unknown.
static void reconcile(Group &Ours, const Group &Theirs, const Dispute &D,
                      Diagnostics &Diags) {
  const Constant *Here = nullptr, *There = nullptr;
  for (auto [A, B] : zip(Ours.Constants, Theirs.Constants)) {
    if (A == B)
      continue;
    if (A.Kind == Constant::Alignment) {
      A.Bits.reset();
    } else if (!Here || Here->Kind == Constant::Size) {
      Here = &A;
      There = &B;
    }
  }
  if (Here)
    D.report(
        Ours.Where,
        formatv("'{0}' is {1} if '{2}' is aligned to {3} bytes, but {4} if "
                "to {5}",
                Here->Name, Here->text(), D.Type, D.Here, There->text(),
                D.There),
        Diags);
}

static bool haveSameNames(const Group &A, const Group &B) {
  return llvm::equal(
      A.Constants, B.Constants,
      [](const auto &X, const auto &Y) { return X.Name == Y.Name; });
}

static void reconcile(Reading &First, const Reading &Other, StringRef Header,
                      raw_ostream &CompilerLog, Diagnostics &Diags) {
  const Dispute D(First.Alignments, Other.Alignments);
  if (!First.Defs && !Other.Defs)
    return;
  if (!First.Defs || !Other.Defs) {
    if (First.Defs)
      CompilerLog << Other.Log;
    return D.report(
        {Header.str()},
        formatv("the header compiles only if '{0}' is aligned to {1} bytes",
                D.Type, First.Defs ? D.Here : D.There),
        Diags);
  }
  if (!llvm::equal(First.Defs->Groups, Other.Defs->Groups, haveSameNames))
    return D.report({Header.str()}, "the header's types depend on a layout",
                    Diags);
  for (auto [Ours, Theirs] : zip(First.Defs->Groups, Other.Defs->Groups))
    reconcile(Ours, Theirs, D, Diags);
}

std::optional<Definitions> defs::readDefinitions(StringRef Header,
                                                 const Options &Opts,
                                                 raw_ostream &CompilerLog,
                                                 Diagnostics &Diags) {
  auto File = readText(Header);
  if (!Diags.check(File.takeError()))
    return std::nullopt;
  Header = (*File)->getBufferIdentifier();
  Request Job{Header, (*File)->getBuffer(), Opts, CompilerLog.has_colors()};

  const auto [Double, LongLong] = Opts.Alignments;
  Reading First = readOnce(Job, {Double ? Double : 4, LongLong ? LongLong : 8});
  CompilerLog << First.Log;
  Diags.append(First.Abandoned);
  if (First.Abandoned.hasErrors())
    return std::nullopt;
  const auto Alignments = otherReadings(First, Opts.Alignments);
  Job.Skim = First.Defs.has_value();
  std::vector<Reading> Others(Alignments.size());
  parallelFor(Others.size(), 0,
              [&](size_t I) { Others[I] = readOnce(Job, Alignments[I]); });

  Diagnostics Disputes;
  for (const auto &[I, Other] : enumerate(Others))
    // The reading that differs in both types would repeat the others' errors.
    if (I < 2 || !Disputes.hasErrors())
      reconcile(First, Other, Header, CompilerLog, Disputes);
  if (!First.Defs && !Disputes.hasErrors())
    Disputes.error({Header.str()}, "no constants are written for this header");
  if (First.MissedHeader)
    Disputes.note(
        "the host's headers are not searched, since they describe the host; "
        "add a folder with -I, or skip the include with '#ifndef __IPU__'");
  Diags.append(Disputes);
  if (Disputes.hasErrors())
    return std::nullopt;
  if (First.Defs->Groups.empty())
    Diags.warning({Header.str()},
                  "the header itself defines no type or integer constant; name "
                  "template instances and included types with --type");
  return std::move(First.Defs);
}

void defs::printDefinitions(const Definitions &Defs, raw_ostream &OS) {
  OS << "// Written by tile-defs. Change the source header, not this file.\n";
  for (const Group &G : Defs.Groups) {
    OS << "\n// ";
    printEscapedString(G.Title, OS);
    OS << '\n';
    for (const Constant &C : G.Constants) {
      if (C.Bits)
        OS << "#define " << C.Name << ' ' << C.text() << '\n';
      else
        OS << "// " << C.Name
           << " needs --double-align or --long-long-align.\n";
    }
  }
}
