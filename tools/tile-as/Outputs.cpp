//===- Outputs.cpp - Which files tile-as writes ---------------------------===//

#include "Outputs.h"
#include "tessera/Object/Archive.h"
#include "tessera/Support/Depfile.h"
#include "tessera/Support/Files.h"
#include "tessera/Support/Parallel.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
using namespace tessera;

static std::string renamed(StringRef Source, StringRef Extension) {
  return ((Source == "-" ? "stdin" : sys::path::stem(Source)) + Extension)
      .str();
}

Outputs::Outputs(const OutputOptions &Options, ArrayRef<Job> Jobs,
                 size_t NumTargets)
    : Options(Options), NumTargets(NumTargets) {
  const bool ToStdout =
      Options.File == "-" ||
      (Options.IsText && Options.File.empty() && Options.Folder.empty());
  const bool InFolder = !ToStdout && !isDiscarded();
  const bool IsJoined = ToStdout || !Options.File.empty();
  for (size_t Target = 0; Target < NumTargets; ++Target) {
    SmallString<128> Folder;
    if (InFolder)
      Folder = Options.Folder;
    if (InFolder && NumTargets > 1)
      sys::path::append(Folder, archInfo(Jobs[Target].Target).Name);
    if (!Folder.empty())
      Folders.emplace_back(Folder);

    for (size_t I = Target; I < Jobs.size(); I += NumTargets) {
      SmallString<128> Path = Folder;
      sys::path::append(Path, IsJoined ? Options.File
                                       : renamed(Jobs[I].Source,
                                                 Options.IsText ? ".s" : ".o"));
      if (I == Target || !IsJoined)
        Files.push_back({ToStdout ? "-" : Path.str().str()});
      Files.back().Parts.push_back(&Jobs[I]);
    }
  }
}

bool Outputs::isArchive() const {
  return !Options.IsText && StringRef(Options.File).ends_with(".a");
}

Error Outputs::check() const {
  if (StringRef(Options.File).ends_with(".gp"))
    return createStringError("cannot write a .gp file, whose format is not "
                             "public; name an object (.o) or an archive (.a)");
  if (NumTargets > 1 &&
      (Files.front().Path == "-" ||
       (!Options.File.empty() && Options.Folder.empty() && !isDiscarded())))
    return createStringError("several targets need '--out-dir'");
  if (!Folders.empty() && sys::path::is_absolute(Options.File))
    return createStringError(
        "with '--out-dir', '-o' must be a name within that folder");
  if (Files.front().Parts.size() > 1 && !Options.IsText && !isArchive() &&
      !isDiscarded())
    return createStringError("with several sources, '-o' must name an archive "
                             "(.a); or use '--out-dir'");

  std::vector<std::string> Sources, Paths;
  for (const Output &Out : Files) {
    Paths.push_back(Out.Path);
    for (const Job *Part : Out.Parts)
      Sources.emplace_back(Part->Source);
  }
  return checkOutputs(Sources, Paths);
}

Error Outputs::writeOne(const Output &Out) const {
  return writeFile(Out.Path, [&](raw_ostream &OS) -> Error {
    if (!isArchive()) {
      OS.SetUnbuffered();
      for (const Job *Part : Out.Parts)
        OS << Part->Result->contents();
      return Error::success();
    }
    std::vector<std::string> Names(Out.Parts.size());
    std::vector<MemoryBufferRef> Members;
    for (const auto &[Name, Part] : zip(Names, Out.Parts)) {
      Name = renamed(Part->Source, ".o");
      Members.emplace_back(Part->Result->contents(), Name);
    }
    return writeArchive(OS, Members);
  });
}

/// The sources of \p Parts and what they included, each once.
static std::vector<std::string> filesReadBy(ArrayRef<const Job *> Parts) {
  std::vector<std::string> Names;
  StringSet<> Seen{"-"};
  const auto Add = [&](StringRef Name) {
    if (Seen.insert(Name).second)
      Names.emplace_back(Name);
  };
  for (const Job *Part : Parts) {
    Add(Part->Source);
    for_each(Part->Result->Dependencies, Add);
  }
  return Names;
}

void Outputs::write(unsigned Threads, Diagnostics &Diags) const {
  std::vector<std::string> Read, Written;
  std::map<std::string, std::string> Depfiles;
  for (const Output &Out : Files) {
    const std::vector<std::string> Sources = filesReadBy(Out.Parts);
    append_range(Read, Sources);
    Written.push_back(Out.Path);
    if (!Options.WriteDependencies)
      continue;

    SmallString<128> Name(Out.Path == "-" || isDiscarded()
                              ? renamed(Out.Parts[0]->Source, ".o")
                              : Out.Path);
    Expected<std::string> Rule = makeRule(
        Options.RuleTargets.empty() ? escapeForMake(Name) : Options.RuleTargets,
        Sources, Options.PhonyRules);
    if (!Diags.check(Rule.takeError()))
      return;
    sys::path::replace_extension(Name, ".d");
    Depfiles[Options.Depfile.empty() ? Name.c_str() : Options.Depfile] += *Rule;
  }
  append_range(Written, make_first_range(Depfiles));
  Diags.check(checkOutputs(Read, Written));

  for (const std::string &Folder : Folders)
    if (!Diags.hasErrors())
      Diags.check(createFolder(Folder));
  // These come first: a new output with old dependencies could go stale unseen.
  for (const auto &[Path, Rules] : Depfiles)
    if (!Diags.hasErrors())
      Diags.check(writeFile(Path, Rules));
  if (Diags.hasErrors())
    return;

  std::vector<Diagnostics> Failures(Files.size());
  parallelFor(Files.size(), Threads,
              [&](size_t I) { Failures[I].check(writeOne(Files[I])); });
  for (const Diagnostics &Each : Failures)
    Diags.append(Each);
}
