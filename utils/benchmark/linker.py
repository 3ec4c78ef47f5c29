"""The rows that time tile-ld."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from . import checks
from .assembler import built, tile_as
from .library import Library
from .measure import Command, Contender, require, run
from .workspace import Cost, Growth, Line, Race, Row, Workspace

CODELETS = 60
CHIP = 1472


def choose(library: Library, tile: int, count: int = CODELETS) -> list[str]:
    return Random(tile).sample(library.entries, count)


def one_image(space: Workspace, library: Library, *flags: str, count: int = CODELETS,
              inputs: list[Path] | None = None) -> Contender:
    entries = choose(library, 0, count)
    command: Command = [space.tool("tile-ld"), *(inputs or built(space, library, "tile")),
                        *(f"--codelet={name}" for name in entries), "-o", "t_0.elf", *flags]
    return Contender("tile-ld", [[command]], checks.images(library, {"t_0.elf": entries}))


def many_images(space: Workspace, tiles: int, *flags: str, count: int = CODELETS,
                copies: int = 1) -> Contender:
    """A different choice of `count` codelets for each tile, and `copies` of that set of tiles."""
    library = space.library()
    path = space.folder / f"tiles-{tiles}-{count}-{copies}.json"
    total = tiles * copies
    if not path.exists():
        path.write_text(json.dumps({"format": 1, "tiles": [
            {"tiles": ",".join(map(str, range(tile, total, tiles))),
             "codelets": choose(library, tile, count)} for tile in range(tiles)]}))

    def check(folder: Path) -> None:
        require(len(list(folder.glob("t_*.elf"))) == total, "some images are missing")
        sample = Random(0).sample(range(total), min(total, CHIP))
        checks.images(library, {f"t_{tile}.elf": choose(library, tile % tiles, count)
                                for tile in sample})(folder)

    return Contender("tile-ld", [[[space.tool("tile-ld"), *built(space, library, "tile"),
                                   f"--tiles={path}", "--out-dir=.", *flags]]], check)


def peers(space: Workspace, tiles: int) -> list[Contender]:
    library = space.library()
    objects = built(space, library, "riscv")
    images = {f"t_{tile}.elf": choose(library, tile) for tile in range(tiles)}
    # With a link on each core already, more threads would only be in the way.
    threads = ["--threads=1"] if tiles > 1 else []
    linkers: dict[str, tuple[str, list[str]]] = {
        "ld": ("GNU ld", []), "lld": ("lld", threads), "mold": ("mold 2", threads)}
    return [
        Contender(name, [[[space.peers[key], "-melf32lriscv", "--no-relax", "--gc-sections", *flags,
                           "-e", entries[0], *(f"--undefined={entry}" for entry in entries),
                           *objects, "-o", image]] for image, entries in images.items()],
                  checks.images(library, images))
        for key, (name, flags) in linkers.items() if key in space.peers and objects]


def image(space: Workspace) -> Iterator[Line]:
    yield Race(f"One image of {CODELETS} codelets from the library",
               one_image(space, space.library()), peers(space, 1), "4x, 32 MiB")


def chip(space: Workspace) -> Iterator[Line]:
    yield Race(f"{CHIP:,} different images of {CODELETS} codelets",
               many_images(space, CHIP), peers(space, CHIP), "50x, 128 MiB")


def pod(space: Workspace) -> Iterator[Line]:
    yield Race(f"A pod of 64 such chips: {64 * CHIP:,} images",
               many_images(space, CHIP, copies=64), [], "512 MiB")
    yield Race(f"A pod of {64 * CHIP:,} different images of {CODELETS} codelets",
               many_images(space, 64 * CHIP), [], "512 MiB")


def failing(contender: Contender) -> Contender:
    return Contender(contender.name, contender.jobs, checks.mentions("stderr", ["error"]), status=1)


def options(space: Workspace) -> Iterator[Line]:
    library = space.library()
    count = 600  # About as many as fit.
    entries = choose(library, 0, count)
    archive = space.folder / "archive/library.a"
    run(tile_as(space, library, "-o", archive.name), archive.parent)

    def large(*flags: str, writes: str | None = None) -> Contender:
        contender = one_image(space, library, *flags, count=count)
        if writes:
            contender.check = checks.every(contender.check, checks.mentions(writes, entries))
        return contender

    extras = {
        "from an archive": one_image(space, library, count=count, inputs=[archive]),
        "`--icf=all`": large("--icf=all"),
        "`-Map`": large("-Map=map", writes="map"),
        "`--stack-json`": large("--stack-json=stack", writes="stack"),
        "`--report`": large("--report=report", writes="report"),
        "too little stack": failing(large("--worker-stack=0")),
        "too little memory": failing(large("--reserve=0x50000:0x80000")),
    }
    for name, extra in extras.items():
        yield Cost(f"Linking {count} codelets, {name}", large(), extra)
    for name, extra in {
        "`--icf=all`": many_images(space, CHIP, "--icf=all"),
        "`-Map`": many_images(space, CHIP, "-Map=map"),
        "`--stack-json`": many_images(space, CHIP, "--stack-json=stack"),
        "`--report`": many_images(space, CHIP, "--report=report"),
        "too little stack": failing(many_images(space, CHIP, "--worker-stack=0")),
        "too little memory": failing(many_images(space, CHIP, "--reserve=0x4d000:0x80000")),
    }.items():
        yield Cost(f"Linking a chip, {name}", many_images(space, CHIP), extra)


def scaling(space: Workspace) -> Iterator[Line]:
    yield Growth(f"Linking {CODELETS} codelets from 18 objects", [
        one_image(space, space.library(18 * scale, 120 * scale)) for scale in (1, 10, 100)])
    yield Growth("Linking 100 different images",
                 [many_images(space, 100 * scale) for scale in (1, 10, 100)])


ROWS: dict[str, Row] = {"image": image, "chip": chip, "pod": pod,
                        "ld-options": options, "ld-scaling": scaling}
