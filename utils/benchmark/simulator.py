"""The rows that measure tile-run: start-up, integer code, and AMP against plain C++."""

import re
import shutil
import struct
from collections.abc import Callable, Iterator
from pathlib import Path

from . import checks
from .measure import Command, Contender, require, run
from .workspace import Cost, Line, Race, Row, Workspace

WORKERS = 6

# Each worker runs the kernel `passes` times, and leaves a word in `out`.
PROGRAM = """
#include "poplar/TileConstants.hpp"
FN_SUPERVISOR_ENTRY_POINT main
  setzi $m0, halves
  put $CCCSLOAD, $m0
  .set index, 0
  .rept 64
  ld64putcs index
  .set index, index + 1
  .endr
  setzi $m0, worker
  setzi $m1, out
  runall $m0, $m1, 1
  sync TEXCH_SYNCZONE_LOCAL
  br $lr
FN_WORKER_ENTRY_POINT worker 8
  ldconst $m9, {passes} - 1
  setzi $m8, halves
  zero $m0
  zero $m1
9:
{kernel}
  brnzdec $m9, 9b
  st32 {result}, $mvertex_base, 0
  exitz $mzero
  .data
  .balign 8
halves: .short {halves}
out: .space 24
"""

INTEGER = """
  add $m1, $m1, 3
  mul $m2, $m1, $m1
  shr $m3, $m2, 7
  xor $m0, $m0, $m3
  and $m4, $m0, 255
  cmpult $m5, $m4, 100
  add $m0, $m0, $m5
"""

LOAD_STORE = """
  zero $m2
  ld32step $m3, $m8, $m2+=, 1
  ldz16step $m4, $m8, $m2+=, 2
  ld64 $a0:1, $m8, $m2, 1
  st64 $a0:1, $mworker_base, 1
  st32step $m4, $mworker_base, $m2+=, 1
  ld32 $m0, $mworker_base, 2
"""

AMP_PASSES = 1000
AMP = f"""
  .balign 8
  nop
  rpt {AMP_PASSES}, 3
""" + "".join(f"  {{ ld64 $a0:1, $m8, {phase} ; "
              f"f16v4hihov4amp $a{4 + 2 * bool(phase)}:{5 + 2 * bool(phase)}, $a0:1, $azeros, "
              f"TAMP_F16V4_E4_P{phase} }}\n" for phase in range(4))

# The same 64 multiply-adds a step, on floats, with no formats or flags to attend to.
PLAIN = """
#include <cstdio>
float Weights[4][4][16], Input[4][4], Output[16];
int main() {{
  const float Values[] = {{{values}}};
  for (int I = 0; I < 256; ++I) Weights[I / 4 % 4][I % 4][I / 16] = Values[I];
  for (int I = 0; I < 16; ++I) Input[(I / 4 + 1) % 4][I % 4] = Values[I];
  for (long Pass = 0; Pass < {passes}; ++Pass) {{
    float Sums[16] = {{}};
    for (int Phase = 0; Phase < 4; ++Phase)
      for (int I = 0; I < 4; ++I)
        for (int Unit = 0; Unit < 16; ++Unit)
          Sums[Unit] += Weights[Phase][I][Unit] * Input[Phase][I];
    for (int Unit = 0; Unit < 16; ++Unit) Output[Unit] = Sums[Unit];
    asm volatile("" ::: "memory");
  }}
  std::printf("%g %g\\n", Output[0], Output[1]);
}}
"""

VALUES = [(i * 7 % 11 - 5) / 4 for i in range(256)]
HALVES = struct.unpack("<256H", struct.pack("<256e", *VALUES))


def build(space: Workspace, name: str, kernel: str, passes: int, result: str = "$m0") -> Command:
    """Links the program, and returns the command that runs it and prints `out`."""
    source, obj, image = (space.folder / f"{name}.{suffix}" for suffix in ("S", "o", "elf"))
    source.write_text(PROGRAM.format(kernel=kernel, passes=passes, result=result,
                                     halves=", ".join(map(str, HALVES))))
    scratch = space.folder / "scratch"
    run([[[space.tool("tile-as"), source, "-o", obj]]], scratch)
    run([[[space.tool("tile-ld"), obj, "-o", image, "--simulation-only"]]], scratch)
    return [space.tool("tile-run"), image, "--dump=out:u32:6"]


def prints(expected: str) -> Callable[[Path], None]:
    return lambda folder: require(checks.read(folder, "stdout.0").splitlines()[-1] == expected,
                                  "the result is wrong")


def simulation(command: Command, word: int) -> Contender:
    return Contender("tile-run", [[command]], prints("out:" + f" {word}" * WORKERS))


def integer_result(passes: int) -> int:
    result = 0
    for i in range(1, passes + 1):
        result ^= (3 * i) ** 2 % 2**32 >> 7
        result += result % 256 < 100
    return result


def host_instructions(space: Workspace, command: Command) -> int | None:
    if not (valgrind := shutil.which("valgrind")):
        return None
    folder = space.folder / "scratch"
    run([[[valgrind, "--tool=callgrind", "--callgrind-out-file=counts", *command]]], folder)
    return int(re.findall(r"^summary: (\d+)", checks.read(folder, "counts"), re.M)[0])


def start_up(space: Workspace) -> Iterator[Line]:
    yield Race("Start, run a few instructions on six workers, and print",
               simulation(build(space, "start", INTEGER, 1), integer_result(1)), [], "5 ms")


def integer(space: Workspace) -> Iterator[Line]:
    passes = 250_000
    for name, kernel, word in [("integer", INTEGER, integer_result(passes)),
                               ("load and store", LOAD_STORE, HALVES[2])]:
        command = build(space, name, kernel, passes)
        count = WORKERS * passes * (len(kernel.strip().splitlines()) + 1)  # With the branch.
        host = host_instructions(space, command)
        yield Race(f"Run {count:,} {name} instructions"
                   + (f", at {host / count:.1f} host instructions each" if host else ""),
                   simulation(command, word), [], "40 each")


def amp(space: Workspace) -> Iterator[Line]:
    passes = 200
    # A bundle's AMP half takes the input that the bundle before it loaded.
    sums = [sum(VALUES[16 * unit + i] * VALUES[(i - 4) % 16] for i in range(16)) for unit in (0, 1)]
    peers = []
    source = space.folder / "plain.cpp"
    source.write_text(PLAIN.format(passes=WORKERS * passes * AMP_PASSES,
                                   values=", ".join(map(str, VALUES))))
    for name in ("g++", "clang++-22"):
        if space.peers and (compiler := shutil.which(name)):
            program = space.folder / f"plain-{name}"
            run([[[compiler, "-O2", "-static", source, "-o", program]]], space.folder / "scratch")
            peers.append(Contender(f"plain C++ ({name})", [[[program]]],
                                   prints(f"{sums[0]:g} {sums[1]:g}")))
    yield Race(f"Run {4 * WORKERS * passes * AMP_PASSES:,} bundles of a load and `f16v4hihov4amp`",
               simulation(build(space, "amp", AMP, passes, "$a4"),
                          int.from_bytes(struct.pack("<2e", *sums), "little")), peers, "0.1x")


def options(space: Workspace) -> Iterator[Line]:
    passes = 10_000
    command, word = build(space, "options", INTEGER, passes), integer_result(passes)
    for option in ("--profile", "--check-bounds", "--check-uninit"):
        yield Cost(f"`tile-run {option}`", simulation(command, word),
                   simulation([*command, option], word))


ROWS: dict[str, Row] = {
    "run-start": start_up, "run-integer": integer, "run-amp": amp, "run-options": options}
