"""The programs under test, the inputs that rows share, and what a row hands back."""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from . import library
from .library import Library
from .measure import Contender, Failure

# What each peer is called on PATH. `--peer NAME=PATH` names another.
PEERS = {
    "cpp": "cpp",
    "as": "riscv64-unknown-elf-as",
    "ld": "riscv64-unknown-elf-ld",
    "objdump": "riscv64-unknown-elf-objdump",
    "clang": "clang-22",
    "llvm-mc": "llvm-mc-22",
    "lld": "ld.lld-22",
    "llvm-objdump": "llvm-objdump-22",
    "mold": "mold",
    "time": "time",
}


@dataclass
class Race:
    """A line of the first table: Tessera against its peers, of which there may be none."""

    work: str
    ours: Contender
    peers: list[Contender]
    goal: str


@dataclass
class Cost:
    """A line of the second table: a run with one more option, against the plain run."""

    work: str
    plain: Contender
    extra: Contender


@dataclass
class Growth:
    """A line of the third table: the same work at 1, 10 and 100 times the size."""

    work: str
    sizes: list[Contender]


Line = Race | Cost | Growth


def find_peers(chosen: Mapping[str, str]) -> dict[str, Path]:
    found = {name: Path(path).absolute() for name, program in {**PEERS, **chosen}.items()
             if (path := shutil.which(program))}
    if "mold" in found:
        version = subprocess.run([found["mold"], "--version"], capture_output=True, text=True)
        if re.match(r"mold [01]\.", version.stdout):
            del found["mold"]
    return found


@dataclass
class Workspace:
    folder: Path  # For inputs.
    bin: Path
    peers: dict[str, Path]
    libraries: dict[tuple[int, int], Library] = field(default_factory=dict)

    def tool(self, name: str) -> Path:
        if not (self.bin / name).is_file():
            raise Failure(f"{self.bin / name} is not built")
        return self.bin / name

    def library(self, files: int = 176, entries: int = 1200) -> Library:
        if (files, entries) not in self.libraries:
            self.libraries[files, entries] = library.generate(
                self.folder / f"library-{files}-{entries}", files, entries)
        return self.libraries[files, entries]


# A row makes its inputs and yields its lines, which are measured one by one.
Row = Callable[[Workspace], Iterator[Line]]
