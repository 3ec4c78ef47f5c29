"""The row that times tile-defs."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from random import Random

from . import checks
from .measure import Contender, require
from .workspace import Line, Race, Row, Workspace

# Every type is aligned to its size, on a tile as on the host that clang checks for.
SIZES = {"char": 1, "std::uint8_t": 1, "short": 2, "std::int16_t": 2, "int": 4, "float": 4}


def header(count: int) -> tuple[str, set[str]]:
    """A header of `count` structures and enums, and some lines that it must give."""
    random = Random(3)
    text, expected = ["#include <array>\n#include <cstdint>\nnamespace kernels {"], set()
    for i in range(count):
        text.append(f"enum class Mode{i} {{ Copy, Add, Scale = {i + 2} }};\nstruct State{i} {{")
        offset = 0
        for j, kind in enumerate(random.choices(list(SIZES), k=8)):
            offset += -offset % SIZES[kind]
            text.append(f"  {kind} field{j};")
            expected.add(f"#define State{i}_field{j} {offset}")
            offset += SIZES[kind]
        text.append("  std::array<unsigned, 3> shape;\n"
                    "  unsigned volume() const { return shape[0] * shape[1] * shape[2]; }\n};")
        expected.add(f"#define Mode{i}_Scale {i + 2}")
    return "\n".join([*text, "}\n"]), expected


def defs(space: Workspace) -> Iterator[Line]:
    clang = space.peers.get("clang")
    for count, disputed in itertools.product((10, 5000), (False, True)):
        path = space.folder / f"types-{count}-{disputed}.hpp"
        text, expected = header(count)
        # These make tile-defs compile the header under every choice of their alignments.
        path.write_text(text + disputed * "struct Wide { long long count; double mean; };\n")

        def check(folder: Path) -> None:
            require(expected.issubset(checks.read(folder, "stdout.0").splitlines()),
                    "a constant is missing or wrong")

        def silent(folder: Path) -> None:
            require(not checks.read(folder, "stderr"), "the header is not clean")

        peers = [Contender("clang -fsyntax-only", [[[clang, "-fsyntax-only", path]]], silent)
                 ] if clang else []
        yield Race(f"Constants of a header with {count:,} structures"
                   + disputed * ", `long long` and `double`",
                   Contender("tile-defs", [[[space.tool("tile-defs"), path]]], check),
                   peers, "0.83x")


ROWS: dict[str, Row] = {"defs": defs}
