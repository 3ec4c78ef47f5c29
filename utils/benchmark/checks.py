"""What a right output looks like, for Tessera and its peers alike."""

import re
import struct
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from .library import Library
from .measure import require

Check = Callable[[Path], None]

SHT_SYMTAB = 2
STT_FUNC = 2


def functions(elf: Path) -> dict[str, bytes]:
    """The code of each function that a little-endian ELF32 file defines."""
    require(elf.is_file(), f"{elf.name} was not written")
    data = elf.read_bytes()
    (table,), (count,) = struct.unpack_from("<I", data, 32), struct.unpack_from("<H", data, 48)
    count = count or struct.unpack_from("<I", data, table + 20)[0]
    sections = list(struct.iter_unpack("<10I", data[table:table + 40 * count]))
    start, size, link = next(s[4:7] for s in sections if s[1] == SHT_SYMTAB)
    names = sections[link][4]
    found = {}
    for name, value, length, info, _, section in struct.iter_unpack(
            "<IIIBBH", data[start:start + size]):
        if info & 15 == STT_FUNC and section:
            address, offset = sections[section][3:5]
            at = offset + value - address
            found[data[names + name:data.index(0, names + name)].decode()] = data[at:at + length]
    return found


def objects(files: Mapping[str, Mapping[str, int]], subfolders: Sequence[str] = (".",)) -> Check:
    """Each source gives an object with its functions, at the sizes that they were written with."""
    def check(folder: Path) -> None:
        for subfolder in subfolders:
            for stem, sizes in files.items():
                found = functions(folder / subfolder / f"{stem}.o")
                require({name: len(code) for name, code in found.items()} == sizes,
                        f"{stem}.o has the wrong functions")
    return check


def same_code(references: Sequence[Path]) -> Check:
    """Each object has the very words of the reference with its name."""
    def check(folder: Path) -> None:
        for reference in references:
            require(functions(folder / reference.name) == functions(reference),
                    f"{reference.name} has a wrong word")
    return check


def images(library: Library, codelets: Mapping[str, list[str]]) -> Check:
    """Each image holds what its codelets reach, and nothing else."""
    def check(folder: Path) -> None:
        for name, entries in codelets.items():
            require(functions(folder / name).keys() == library.reached(entries),
                    f"{name} has the wrong functions")
    return check


def mentions(pattern: str, names: Sequence[str]) -> Check:
    """The files that match `pattern` hold every one of the names."""
    def check(folder: Path) -> None:
        found = set(re.findall(r"\w+", read(folder, pattern)))
        require(found.issuperset(names), f"{pattern} lacks {sorted({*names} - found)[:3]}")
    return check


def listing(instructions: int) -> Check:
    """The listing has a line for each word, and knows them all."""
    def check(folder: Path) -> None:
        text = read(folder, "stdout.*")
        found = len(re.findall(r"^ *[0-9a-f]+:\s+[0-9a-f]{2}", text, re.M))
        require(found == instructions and not re.search(r"<unknown>|\.[24]byte", text),
                f"listed {found} of {instructions} instructions, or not all are known")
    return check


def every(*checks: Check) -> Check:
    def check(folder: Path) -> None:
        for each in checks:
            each(folder)
    return check


def read(folder: Path, pattern: str) -> str:
    return "\n".join(path.read_text(errors="replace") for path in folder.glob(pattern))
