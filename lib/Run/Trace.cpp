//===- Trace.cpp - A line for each step, with what it wrote ---------------===//

#include "Observer.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace tessera;
using namespace tessera::run;

namespace {

class Tracer : public Observer {
public:
  explicit Tracer(raw_fd_ostream &OS) : OS(OS) {}

  void observe(const Step &S) override {
    OS << left_justify(S.T.name(), 10) << ' ' << format_hex(S.O.Address, 7)
       << "  " << S.T.Tile->Words.text(S.O);
    Separator = "  // ";
    for (const unsigned Reg : reg::members(S.written()))
      show(reg::name(Reg), S.T.Regs[Reg]);
    for (const Access &Use : S.Accesses)
      showTransfer(S, Use);
    showCSRWrite(S, S.O);
    if (S.O.Aux)
      showCSRWrite(S, *S.O.Aux);
    showFloatState(S);
    OS << '\n';
    if (OS.has_error())
      S.fault("stopped, because the trace cannot be written");
  }

private:
  void show(const Twine &Place, uint64_t Value, unsigned Bytes = 4) {
    OS << std::exchange(Separator, " ") << Place << '='
       << format_hex(Value, 2 + 2 * Bytes);
  }

  void showTransfer(const Step &S, const Access &Use) {
    const uint8_t *Data = S.T.Memory + Use.Address;
    if (Use.Stores) {
      for (unsigned I = 0; I < Use.Size / 4U; ++I)
        show("[" + hex(Use.Address + 4 * I) + "]", loadAs<uint32_t>(Data, I));
    } else if (!S.O.ResultWords) {
      for (unsigned I = 0; I < Use.Size / 8U; ++I)
        show("$CWEI_" + Twine((S.O.in(A) + I) / Weights::Columns) + "_" +
                 Twine((S.O.in(A) + I) % Weights::Columns),
             loadAs<uint64_t>(Data, I), 8);
    }
  }

  void showCSRWrite(const Step &S, const Op &O) {
    if (O.Inst->opcode() == Tile::PUT || O.Inst->opcode() == Tile::UPUT)
      show("$" + Twine(namedCSR(S.T, O, A)->Name),
           S.Before.Regs[reg::of(*O.Inst, B)]);
  }

  /// No operand names these, so they are shown when they change.
  void showFloatState(const Step &S) {
    for (unsigned N = 0; N < 2 * NumUnits; ++N)
      if (S.T.acc(N) != S.Before.acc(N))
        show("$AACC[" + Twine(N) + "]", S.T.acc(N));
    if (S.T.FloatStatus != S.Before.FloatStatus)
      show("$FP_STS", S.T.FloatStatus);
  }

  raw_fd_ostream &OS;
  StringRef Separator;
};

} // namespace

std::unique_ptr<Observer> run::makeTracer(raw_fd_ostream &OS) {
  return std::make_unique<Tracer>(OS);
}
