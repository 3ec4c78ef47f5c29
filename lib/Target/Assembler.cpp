//===- Assembler.cpp - Preprocessed text to an object ---------------------===//

#include "tessera/Target/Assembler.h"
#include "Parser/AsmParser.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"

using namespace llvm;
using namespace tessera;

namespace {

struct TileObjectFileInfo : MCObjectFileInfo {
  explicit TileObjectFileInfo(MCContext &Ctx) {
    initMCObjectFileInfo(Ctx, /*PIC=*/false);
    FDECFIEncoding = dwarf::DW_EH_PE_absptr;
    Ctx.setObjectFileInfo(this);
  }
};

/// One pass over a source, with all the parts that it needs.
class Assembly {
public:
  Assembly(SourceMap &Source, const AsmOptions &Options, bool RepairRepeats);

  void parse() {
    Parser->Run(/*NoInitialTextSection=*/false, /*NoFinalize=*/true);
  }
  bool missedRepair() const {
    return Code.missedRepair() && !Report.isStopped();
  }
  std::optional<Assembled> finish(Diagnostics &Caller);

private:
  TileStreamer makeStreamer();

  SourceMap &Source;
  const AsmOptions &Options;
  const MCDesc &Desc = MCDesc::get();
  Diagnostics Diags;
  Assembled Result;
  raw_svector_ostream OS{Result.Bytes};

  SourceMgr Buffers = makeBuffers(Source);
  Expansions Frames{Buffers, Source};
  Reporter Report{Frames, Options.Warnings, Diags};
  Includes Files{Options.IncludeDirs, Buffers, Frames, Report};

  MCContext Ctx{Desc.Triple, &Desc.Syntax, &Desc.Registers, &Desc.Subtarget,
                &Buffers};
  TileObjectFileInfo Sections{Ctx};
  TileStreamer Out = makeStreamer();
  DebugLines Lines{Out, Frames};
  Bundler Code;

  std::unique_ptr<MCAsmParser> Parser{
      createMCAsmParser(Buffers, Ctx, Out, Desc.Syntax)};
  TileAsmParser TargetParser{*Parser,        Out,   Code, Files, Frames,
                             Options.Target, Report};

  static SourceMgr makeBuffers(SourceMap &Source) {
    SourceMgr Buffers;
    Buffers.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Source.text()), {});
    return Buffers;
  }
};

} // namespace

TileStreamer Assembly::makeStreamer() {
  std::unique_ptr<MCAsmBackend> Backend = createTileAsmBackend(Options.Target);
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(OS);
  return {Ctx, std::move(Backend), std::move(Writer), Options.Target, Report};
}

Assembly::Assembly(SourceMap &Source, const AsmOptions &Options,
                   bool RepairRepeats)
    : Source(Source), Options(Options),
      Code(Out, Options.DebugLines ? &Lines : nullptr, RepairRepeats, Report) {
  Out.Mode = Options.Start;
  Ctx.setDwarfVersion(4);
  Ctx.setCompilationDir(Options.CompilationDir);
  for (const auto &[From, To] : Options.PrefixMap)
    Ctx.addDebugPrefixMapEntry(From, To);

  Buffers.setDiagHandler(
      [](const SMDiagnostic &D, void *Self) {
        static_cast<TileAsmParser *>(Self)->relay(D);
      },
      &TargetParser);
  Ctx.setDiagnosticHandler(
      [this](const SMDiagnostic &D, auto &&...) { TargetParser.relay(D); });
}

std::optional<Assembled> Assembly::finish(Diagnostics &Caller) {
  if (!Report.isStopped()) {
    Out.settle();
    Code.finish();
  }
  if (!Diags.hasErrors()) {
    Lines.finish(Source.name());
    Out.finish(Parser->getTok().getLoc());
  }
  Caller.append(Diags);
  if (Diags.hasErrors())
    return std::nullopt;
  Result.Dependencies = Files.takeDependencies();
  return std::move(Result);
}

std::optional<Assembled> tessera::assembleText(SourceMap &Source,
                                               const AsmOptions &Options,
                                               Diagnostics &Diags) {
  std::optional<Assembly> Pass(std::in_place, Source, Options, false);
  Pass->parse();
  // `.allow_optimizations` repairs even the loops above it, whose layout was
  // final by then.
  if (Pass->missedRepair())
    Pass.emplace(Source, Options, true).parse();
  return Pass->finish(Diags);
}
