"""The command line."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

from . import assembler, defs, disassembler, linker, report, simulator
from .measure import CORES, Failure, compete
from .workspace import PEERS, Line, Row, Workspace, find_peers

ROWS: dict[str, Row] = {
    **assembler.ROWS, **linker.ROWS, **disassembler.ROWS, **simulator.ROWS, **defs.ROWS}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Times Tessera against other toolchains on twin inputs, and prints Markdown.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help="all by default: " + " ".join(ROWS))
    parser.add_argument("--bin", type=Path, default=Path(__file__).parents[2] / "build/bin",
                        metavar="DIR", help="Tessera's programs (default: build/bin)")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PATH",
                        help="where to find one of: " + " ".join(PEERS))
    parser.add_argument("--no-peers", action="store_true", help="time Tessera alone")
    parser.add_argument("--seconds", type=float, default=2, metavar="S",
                        help="about how long to time each program in each line (default: 2)")
    parser.add_argument("--scratch", type=Path, default=Path("/dev/shm"), metavar="DIR",
                        help="a tmpfs to work in (default: /dev/shm)")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the inputs here, with a script for each of Tessera's commands")
    arguments = parser.parse_args()
    arguments.peer = dict(peer.partition("=")[::2] for peer in arguments.peer)
    for name in [*({*arguments.rows} - {*ROWS}), *({*arguments.peer} - {*PEERS})]:
        parser.error(f"no row or peer is called '{name}'")
    return arguments


def keep_commands(line: Line, stem: Path) -> None:
    """Writes scripts such that `sh library-0-0.sh perf record` profiles what was timed."""
    for i, contender in enumerate(report.contenders(line)):
        if contender.name.startswith("tile-"):
            command = shlex.join(map(str, contender.jobs[0][0]))
            Path(f"{stem}-{i}.sh").write_text(f'# {line.work}\nexec "$@" {command}\n')


def main() -> int:
    arguments = parse_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    peers = find_peers(arguments.peer)
    if missing := sorted({*PEERS} - {*peers}):
        print("missing, so left out (mold must be version 2):", *missing, file=sys.stderr)
    gnu_time = peers.get("time")

    lines, failed = [], False
    with tempfile.TemporaryDirectory(prefix="tessera-", dir=arguments.scratch.resolve()) as scratch:
        space = Workspace((arguments.keep or Path(scratch)).resolve(), arguments.bin.resolve(),
                          {} if arguments.no_peers else peers)
        space.folder.mkdir(parents=True, exist_ok=True)
        for name in arguments.rows or ROWS:
            try:
                for i, line in enumerate(ROWS[name](space)):
                    print(f"{name}: {line.work}", file=sys.stderr)
                    keep_commands(line, space.folder / f"{name}-{i}")
                    compete(report.contenders(line), Path(scratch, "out"), arguments.seconds,
                            gnu_time)
                    lines.append(line)
            except Failure as failure:
                print(f"{name}: error: {failure}", file=sys.stderr)
                failed = True
    print(report.tables(lines), end="")
    return int(failed)
