"""The rows that time tile-as."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from . import checks, twins
from .library import Library
from .measure import CORES, Contender, Pipeline, require, run
from .workspace import Cost, Growth, Line, Race, Row, Workspace

GNU_FLAGS = ["-march=rv32imfd", "-mabi=ilp32d", "-mno-relax"]
LLVM_MC_FLAGS = ["-triple=riscv32", "-mattr=+m,+f,+d,-relax", "-filetype=obj"]
TARGETS = ["ipu1", "ipu2", "ipu21"]


def tile_as(space: Workspace, library: Library, *flags: str, side: str = "tile") -> list[Pipeline]:
    return [[[space.tool("tile-as"), "-I", library.folder / "tile/include",
              *library.sources(side), *flags]]]


def peer_jobs(space: Workspace, library: Library) -> dict[str, list[Pipeline]]:
    peers, jobs = space.peers, dict[str, list[Pipeline]]()
    include = f"-I{library.folder}/riscv/include"
    sources = library.sources("riscv")
    if "cpp" in peers and "as" in peers:
        jobs["cpp + GNU as"] = [
            [[peers["cpp"], "-P", "-undef", "-nostdinc", include, source],
             [peers["as"], *GNU_FLAGS, "-o", source.stem + ".o"]] for source in sources]
    if "clang" in peers:
        jobs["clang"] = [
            [[peers["clang"], "--target=riscv32", *GNU_FLAGS, include, "-c", *share]]
            for core in range(CORES) if (share := sources[core::CORES])]
    return jobs


def built(space: Workspace, library: Library, side: str) -> list[Path]:
    """The library's objects, for other rows to start from; none if no assembler is at hand."""
    folder = library.folder / side / "objects"
    if side not in library.built:
        jobs = (next(iter(peer_jobs(space, library).values()), []) if side == "riscv"
                else tile_as(space, library, "--out-dir=.", side=side))
        if not jobs:
            return []
        run(jobs, folder)
        library.built.add(side)
    return [folder / f"{stem}.o" for stem in library.files]


def ours(space: Workspace, library: Library, *flags: str) -> Contender:
    return Contender("tile-as", tile_as(space, library, "--out-dir=.", *flags),
                     checks.every(checks.objects(library.files),
                                  checks.same_code(built(space, library, "expanded"))))


def race(space: Workspace, library: Library, work: str, goal: str) -> Race:
    return Race(work, ours(space, library),
                [Contender(name, jobs, checks.objects(library.files))
                 for name, jobs in peer_jobs(space, library).items()], goal)


def codelet(space: Workspace) -> Iterator[Line]:
    library = space.library()
    by_size = sorted(library.files.items(), key=lambda item: sum(item[1].values()))
    stem, sizes = by_size[len(by_size) // 2]
    yield race(space, Library(library.folder, {stem: sizes}),
               f"One codelet file of {sum(sizes.values()) // 4} instructions", "4x, 32 MiB")


def whole_library(space: Workspace) -> Iterator[Line]:
    library = space.library()
    yield race(space, library, f"The library: {len(library.files)} files, {len(library.entries):,} "
               f"entry points, {library.instructions():,} instructions", "10x, 128 MiB")


def plain(space: Workspace, count: int, *flags: str) -> Contender:
    """tile-as on a file of plain instructions, whose listing must give them back."""
    code = twins.plain_file(count)
    twins.write(space.folder, f"plain-{count}.s", code)

    def normal(text: str) -> list[list[str]]:
        return [line.replace("$mzero", "$m15").split() for line in text.splitlines()]

    def check(folder: Path) -> None:
        listing = subprocess.run([space.tool("tile-objdump"), "-d", folder / "plain.o"],
                                 capture_output=True, text=True).stdout
        listed = re.findall(r"^ *[0-9a-f]+:\s+(?:[0-9a-f]{2} ?){4}\s+(.*\n)", listing, re.M)
        require(normal("".join(listed)) == normal("\n".join(c.tile for c in code if c.words)),
                "the object does not list as its source")

    source = space.folder / f"tile/plain-{count}.s"
    return Contender("tile-as", [[[space.tool("tile-as"), source, "-o", "plain.o", *flags]]], check)


def long_file(space: Workspace) -> Iterator[Line]:
    count = 150_000
    source = space.folder / f"riscv/plain-{count}.s"
    peers: dict[str, tuple[str, list[str]]] = {
        "as": ("GNU as", GNU_FLAGS), "llvm-mc": ("llvm-mc", LLVM_MC_FLAGS)}
    yield Race(f"One file of {count:,} plain instructions", plain(space, count), [
        Contender(name, [[[space.peers[key], *flags, source, "-o", "plain.o"]]],
                  checks.objects({"plain": {"plain": 4 * count}}))
        for key, (name, flags) in peers.items() if key in space.peers], "1x, then 2x")


def options(space: Workspace) -> Iterator[Line]:
    library = space.library()
    extras = {
        "`-g`": ours(space, library, "-g"),
        "`-Wall`": ours(space, library, "-Wall"),
        "`-E`": Contender("tile-as", tile_as(space, library, "-E"),
                          checks.mentions("stdout.0", library.entries)),
        "`-o library.a`": Contender("tile-as", tile_as(space, library, "-o", "library.a"),
                                    checks.mentions("library.a", library.entries)),
        "three targets": Contender(
            "tile-as", tile_as(space, library, "--out-dir=.", "--target", ",".join(TARGETS)),
            checks.objects(library.files, TARGETS)),
    }
    for name, extra in extras.items():
        yield Cost(f"Assembling the library, {name}", ours(space, library), extra)
    for flag in "-g", "-Wall":
        yield Cost(f"Assembling the long file, `{flag}`",
                   plain(space, 150_000), plain(space, 150_000, flag))


def scaling(space: Workspace) -> Iterator[Line]:
    yield Growth("Assembling one file of 10,000 plain instructions",
                 [plain(space, 10_000 * scale) for scale in (1, 10, 100)])
    yield Growth("Assembling one file of 50 entry points and their macros, with `-g`",
                 [ours(space, space.library(1, 50 * scale), "-g") for scale in (1, 10, 100)])


ROWS: dict[str, Row] = {"codelet": codelet, "library": whole_library, "long-file": long_file,
                        "as-options": options, "as-scaling": scaling}
