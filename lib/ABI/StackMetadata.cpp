//===- StackMetadata.cpp - How much stack an image needs, and why ---------===//

#include "tessera/ABI/StackMetadata.h"
#include "tessera/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace tessera;

static constexpr unsigned Format = 1;

StringRef tessera::statusName(StackStatus Status) {
  static constexpr StringLiteral Names[] = {"proven", "declared", "unknown"};
  return Names[unsigned(Status)];
}

static void appendSize(std::string &Out, StringRef Before,
                       std::optional<uint32_t> Size) {
  Out.append(Before).append(Size ? std::to_string(*Size) : "null");
}

static void appendEntry(std::string &Out, const StackEntry &Entry) {
  appendJSONString(Out.append(R"(  {"name": )"), Entry.Name);
  Out.append(R"(, "context": ")").append(contextName(Entry.RunsIn));
  appendSize(Out, R"(", "stack": )", Entry.Stack);
  appendSize(Out, R"(, "declared": )", Entry.Declared);
  Out.append(R"(, "status": ")").append(statusName(Entry.Status));
  Out.append(R"(", "path": [)");
  ListSeparator Comma;
  for (const StringRef Name : Entry.Path)
    appendJSONString(Out.append(StringRef(Comma)), Name);
  Out.append("]}");
}

// Every image holds this text, and llvm::json::OStream would take as long to
// write it as the rest of the link.
std::string StackMetadata::toJSON() const {
  constexpr size_t TypicalLine = 256;
  std::string Out;
  Out.reserve((Entries.size() + 1) * TypicalLine);
  appendSize(Out, R"({"format": )", Format);
  appendJSONString(Out.append(R"(, "target": )"), archInfo(Target).Name);
  appendSize(Out, R"(, "supervisor_stack": )", SupervisorStack);
  appendSize(Out, R"(, "worker_stack": )", WorkerStack);
  appendSize(Out, R"(, "worker_scratch": )", WorkerScratch);
  Out.append(R"(, "entries": [)");
  ListSeparator Comma(",");
  for (const StackEntry &Entry : Entries)
    appendEntry(Out.append(StringRef(Comma)).append("\n"), Entry);
  Out.append("]}\n");
  return Out;
}

static std::optional<uint32_t> readSize(JSONReader &JSON) {
  if (JSON.null())
    return std::nullopt;
  return JSON.integer(0, UINT32_MAX);
}

/// Reads a string, and gives the one of \p Values that has it as its name.
template <typename T, typename Fn>
static T readChoice(JSONReader &JSON, std::initializer_list<T> Values,
                    Fn NameOf) {
  const size_t Position = JSON.position();
  const StringRef Name = JSON.string();
  for (const T Value : Values)
    if (NameOf(Value) == Name)
      return Value;
  JSON.fail(Position, "unknown value '" + Name + "'");
  return *Values.begin();
}

static StackEntry readEntry(JSONReader &JSON, StringSaver &Names) {
  using enum StackStatus;
  StackEntry Entry;
  JSON.object(
      {"name", "context", "stack", "declared", "status", "path"}, 6,
      [&](StringRef Key) {
        if (Key == "name")
          Entry.Name = Names.save(JSON.string());
        else if (Key == "context")
          Entry.RunsIn = readChoice(
              JSON, {Context::Worker, Context::Supervisor}, contextName);
        else if (Key == "stack")
          Entry.Stack = readSize(JSON);
        else if (Key == "declared")
          Entry.Declared = readSize(JSON);
        else if (Key == "status")
          Entry.Status =
              readChoice(JSON, {Proven, Declared, Unknown}, statusName);
        else
          JSON.array([&] { Entry.Path.push_back(Names.save(JSON.string())); });
      });
  return Entry;
}

Expected<StackMetadata> StackMetadata::fromJSON(StringRef Text,
                                                StringSaver &Names) {
  StackMetadata M;
  JSONReader JSON(Text);
  JSON.object(
      {"format", "target", "supervisor_stack", "worker_stack", "worker_scratch",
       "entries"},
      6, [&](StringRef Key) {
        if (Key == "format")
          JSON.integer(Format, Format);
        else if (Key == "target")
          M.Target = readChoice(JSON, {Arch::IPU1, Arch::IPU2, Arch::IPU21},
                                [](Arch A) { return archInfo(A).Name; });
        else if (Key == "supervisor_stack")
          M.SupervisorStack = JSON.integer(0, UINT32_MAX);
        else if (Key == "worker_stack")
          M.WorkerStack = JSON.integer(0, UINT32_MAX);
        else if (Key == "worker_scratch")
          M.WorkerScratch = JSON.integer(0, UINT32_MAX);
        else
          JSON.array([&] { M.Entries.push_back(readEntry(JSON, Names)); });
      });
  JSON.end();
  if (!JSON.failed())
    return M;
  const Diagnostic Fault = JSON.fault("");
  return createStringError("line " + Twine(Fault.Where.Line) + ", column " +
                           Twine(Fault.Where.Column) + ": " + Fault.Message);
}
