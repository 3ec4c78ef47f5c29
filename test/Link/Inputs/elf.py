"""Writes tile objects and reads images, with nothing taken from Tessera's own code."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

WRITE, ALLOC, EXEC = 1, 2, 4
PROGBITS, SYMTAB, STRTAB, RELA, NOBITS = 1, 2, 3, 4, 8
ABS = 0xFFF1
HEADER, SECTION, SEGMENT, SYMBOL = "<16sHHIIIIIHHHHHH", "<10I", "<8I", "<IIIBBH"


@dataclass
class Target:
    flags: int
    base: int
    region1: int
    usable: range


TARGETS = {
    "ipu1": Target(0x01, 0x40000, 0x60000, range(0x44000, 0x80000)),
    "ipu2": Target(0x02, 0x4C000, 0x80000, range(0x4C010, 0xE7BB0)),
    "ipu21": Target(0x21, 0x4C000, 0x80000, range(0x4C010, 0xE7BB0)),
}


@dataclass
class Section:
    name: str
    flags: int
    data: bytes
    align: int = 4
    type: int = PROGBITS
    symbols: dict = field(default_factory=dict)  # Offsets, by name. `$` names are local.
    relocations: list = field(default_factory=list)  # (offset, type, symbol, addend)


def write_object(path, target, sections):
    strings = bytearray(1)

    def string(text):
        strings.extend(text.encode() + b"\0")
        return len(strings) - len(text.encode()) - 1

    symbols = [(name, index, offset) for index, section in enumerate(sections, 3)
               for name, offset in section.symbols.items()]
    wanted = {symbol for section in sections for _, _, symbol, _ in section.relocations}
    symbols += [(name, 0, 0) for name in sorted(wanted - {name for name, _, _ in symbols})]
    symbols.sort(key=lambda symbol: symbol[0][0] != "$")
    number = {name: index for index, (name, _, _) in enumerate(symbols, 1)}
    table = bytes(16) + b"".join(
        struct.pack(SYMBOL, string(name), offset, 0, 0 if name[0] == "$" else 0x10, 0, index)
        for name, index, offset in symbols)
    first_global = 1 + sum(name[0] == "$" for name, _, _ in symbols)

    parts = [(string(".strtab"), STRTAB, 0, strings, 0, 0, 1, 0),
             (string(".symtab"), SYMTAB, 0, table, 1, first_global, 4, 16)]
    parts += [(string(s.name), s.type, s.flags, s.data, 0, 0, s.align, 0) for s in sections]
    parts += [(string(".rela" + s.name), RELA, 0,
               b"".join(struct.pack("<IIi", offset, number[symbol] << 8 | kind, addend)
                        for offset, kind, symbol, addend in s.relocations), 2, index, 4, 12)
              for index, s in enumerate(sections, 3) if s.relocations]
    body, headers = bytearray(), bytearray(40)
    for name, kind, flags, data, *rest in parts:
        headers += struct.pack(SECTION, name, kind, flags, 0, 52 + len(body), len(data), *rest)
        if kind != NOBITS:
            body += data + bytes(-len(data) % 4)
    Path(path).write_bytes(
        struct.pack(HEADER, b"\x7fELF\1\1\1\xff", 1, 248, 1, 0, 0, 52 + len(body),
                    TARGETS[target].flags, 52, 0, 0, 40, len(parts) + 1, 1) + body + headers)


class Image:
    def __init__(self, path):
        data = Path(path).read_bytes()
        (*_, self.entry, phoff, shoff, _, _, _, phnum, _, shnum, names
         ) = struct.unpack_from(HEADER, data)
        headers = [struct.unpack_from(SECTION, data, shoff + 40 * i) for i in range(shnum)]

        def string(table, offset):
            start = headers[table][4] + offset
            return data[start:data.index(0, start)].decode()

        self.sections = {string(names, h[0]): range(h[3], h[3] + h[5]) for h in headers}
        self.symbols = {
            string(h[6], name): value for h in headers if h[1] == SYMTAB
            for name, value, *_ in struct.iter_unpack(SYMBOL, data[h[4]:h[4] + h[5]])}
        self.memory = bytearray(b"\xee" * 0x100000)
        self.segments = []
        for i in range(phnum):
            _, offset, address, _, stored, size, *_ = struct.unpack_from(
                SEGMENT, data, phoff + 32 * i)
            self.memory[address:address + size] = data[offset:offset + stored].ljust(size, b"\0")
            self.segments.append(range(address, address + size))

    def load(self, address, size):
        return int.from_bytes(self.memory[address:address + size], "little")
