//===- Check.cpp - A hand-kept header against the truth -------------------===//
//
// The header may spell a constant in any way that the assembler reads, so it is
// assembled, followed by a probe for each true name. A probe whose name the
// header defines adds its own number and the name's value to a section.
//
//===----------------------------------------------------------------------===//

#include "tessera/Defs/Defs.h"
#include "tessera/Object/ObjectFile.h"
#include "tessera/Support/Files.h"
#include "tessera/Target/Assembler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace tessera;
using namespace tessera::defs;

static constexpr StringRef ProbeSection = ".tile_defs_probes";

namespace {

struct Probe {
  const Group &Owner;
  const Constant &Truth;
};

/// Finds where the copy defines a name. Ask in the order of the probes.
class Locator {
public:
  explicit Locator(SourceMap &Source);
  SourcePos find(size_t Number, StringRef Name);

private:
  SourceMap &Source;
  size_t Cursor;
  StringMap<size_t> FirstUse;
};

} // namespace

Locator::Locator(SourceMap &Source)
    : Source(Source), Cursor(Source.text().find(ProbeSection)) {
  const StringRef Text = Source.text().take_front(Cursor);
  for (auto Word = getToken(Text, " \n,=;"); !Word.first.empty();
       Word = getToken(Word.second, " \n,=;"))
    FirstUse.try_emplace(Word.first, Word.first.data() - Text.data());
}

SourcePos Locator::find(size_t Number, StringRef Name) {
  const std::string Start = formatv("\n.quad {0}, ", Number);
  if (const size_t At = Source.text().find(Start, Cursor);
      At != StringRef::npos) {
    Cursor = At + Start.size();
    // The way back from a `#define`'s value begins at its definition.
    Diagnostics Steps;
    Source.explain(Cursor, Steps);
    if (!Steps.all().empty())
      return Steps.all().front().Where;
  }
  const auto Use = FirstUse.find(Name);
  return Use == FirstUse.end() ? SourcePos{Source.name().str()}
                               : Source.position(Use->second);
}

static std::string withProbes(StringRef Copy, ArrayRef<Probe> Probes) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << Copy << "\n\n#line 1 \"--check\"\n.section " << ProbeSection << '\n';
  // The inner `.if` refuses a name that is not a number.
  for (const auto &[I, P] : enumerate(Probes))
    OS << formatv("#ifdef {1}\n.if 1\n#else\n.ifdef {1}\n#endif\n"
                  ".if {1}\n.endif\n.quad {0}, {1}\n.endif\n",
                  I, P.Truth.Name);
  return Text;
}

/// The value that each probe found, by its number.
static Expected<std::map<uint64_t, int64_t>>
readProbes(const Assembled &Object, StringRef Name, size_t NumProbes) {
  Expected<ObjectFile> File = ObjectFile::read({Object.contents(), Name});
  if (!File)
    return File.takeError();
  std::map<uint64_t, int64_t> Values;
  if (const Section *S = File->findSection(ProbeSection))
    for (ArrayRef<uint8_t> Rest = S->Data; Rest.size() >= 16;
         Rest = Rest.drop_front(16))
      if (const uint64_t I = support::endian::read64le(Rest.data());
          I < NumProbes)
        Values[I] = support::endian::read64le(Rest.data() + 8);
  return Values;
}

static void reportDifference(const Probe &P, int64_t Value, SourcePos Where,
                             Diagnostics &Diags) {
  // A list of its own, so that the limit on errors hides no difference.
  Diagnostics One;
  const std::string Here = formatv("'{0}' is {1} here", P.Truth.Name, Value);
  if (P.Truth.Bits)
    One.error(std::move(Where),
              formatv("{0}, but {1} in '{2}'", Here,
                      StringRef(P.Truth.text()).trim("()"), P.Owner.Title));
  else
    One.error(std::move(Where), Here + ", but its true value needs "
                                       "--double-align or --long-long-align");
  Diags.append(One);
}

std::optional<Agreement> defs::checkDefinitions(const Definitions &Truth,
                                                StringRef Copy,
                                                const Options &Opts,
                                                Diagnostics &Diags) {
  auto File = readText(Copy);
  if (!Diags.check(File.takeError()))
    return std::nullopt;
  const StringRef Name = (*File)->getBufferIdentifier();
  std::vector<Probe> Probes;
  for (const Group &G : Truth.Groups)
    for (const Constant &C : G.Constants)
      Probes.push_back({G, C});
  const std::string Text = withProbes((*File)->getBuffer(), Probes);

  AsmOptions Asm{.Target = Opts.Target, .IncludeDirs = Opts.IncludeDirs};
  Asm.Warnings.silence();
  const auto Source = preprocess({Text, Name},
                                 {Asm.Target, Asm.Start, Asm.Warnings,
                                  Asm.IncludeDirs, Opts.Predefinitions},
                                 Diags);
  const auto Object = Source ? assembleText(*Source, Asm, Diags) : std::nullopt;
  std::map<uint64_t, int64_t> Values;
  if (!Object ||
      !Diags.check(readProbes(*Object, Name, Probes.size()).moveInto(Values)))
    return std::nullopt;

  if (Values.empty()) {
    Diags.error({Name.str()}, "no name here is one that '" +
                                  Truth.Files.front() +
                                  "' gives; match the prefixes with --type");
    return std::nullopt;
  }
  Locator Places(*Source);
  bool Agrees = true;
  for (const auto &[I, Value] : Values) {
    const Probe &P = Probes[I];
    if (P.Truth.Bits == uint64_t(Value))
      continue;
    reportDifference(P, Value, Places.find(I, P.Truth.Name), Diags);
    Agrees = false;
  }
  if (!Agrees)
    return std::nullopt;

  Agreement Result{Values.size(), {Name.str()}};
  append_range(Result.Files, Source->includes());
  append_range(Result.Files, Object->Dependencies);
  return Result;
}
