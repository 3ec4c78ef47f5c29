"""The rows that time tile-objdump."""

from collections.abc import Iterator

from . import checks
from .assembler import built
from .measure import CORES, Contender
from .workspace import Cost, Line, Race, Row, Workspace


def ours(space: Workspace, flag: str = "-d", check: checks.Check | None = None) -> Contender:
    library = space.library()
    return Contender("tile-objdump",
                     [[[space.tool("tile-objdump"), flag, *built(space, library, "tile")]]],
                     check or checks.listing(library.instructions()))


def disassemble(space: Workspace) -> Iterator[Line]:
    library = space.library()
    objects = built(space, library, "riscv")
    peers: dict[str, tuple[str, list[str]]] = {
        "objdump": ("GNU objdump", []), "llvm-objdump": ("llvm-objdump", ["--mattr=+m,+f,+d"])}
    yield Race("Disassembling the library", ours(space), [
        Contender(name, [[[space.peers[key], "-d", *flags, *objects[core::CORES]]]
                         for core in range(CORES)], checks.listing(library.instructions()))
        for key, (name, flags) in peers.items() if key in space.peers and objects], "2x")


def options(space: Workspace) -> Iterator[Line]:
    library = space.library()
    yield Cost("Disassembling the library, `--emit-asm`", ours(space),
               ours(space, "--emit-asm", checks.mentions("stdout.0", library.entries)))


ROWS: dict[str, Row] = {"disassemble": disassemble, "objdump-options": options}
