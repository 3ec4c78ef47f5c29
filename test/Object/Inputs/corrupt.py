"""corrupt.py FILE OUT WHERE.FIELD=VALUE...: copies an ELF file with fields changed.

WHERE is `header`, `segment:N`, a section's name, or `NAME:N` for an entry of that section."""

import struct
import sys
from pathlib import Path

FIELDS = {
    "ei_class": (4, "B"), "e_type": (16, "H"), "e_machine": (18, "H"), "e_phoff": (28, "I"),
    "e_shoff": (32, "I"), "e_flags": (36, "I"), "e_phentsize": (42, "H"),
    "e_shentsize": (46, "H"), "e_shnum": (48, "H"), "e_shstrndx": (50, "H"),
    "st_name": (0, "I"), "st_value": (4, "I"), "st_info": (12, "B"), "st_shndx": (14, "H"),
    "r_offset": (0, "I"), "r_info": (4, "I"), "word": (0, "I"),
    **{name: (4 * i, "I") for i, name in enumerate(
        "sh_name sh_type sh_flags sh_addr sh_offset sh_size sh_link sh_info sh_addralign "
        "sh_entsize".split())},
    **{name: (4 * i, "I") for i, name in enumerate(
        "p_type p_offset p_vaddr p_paddr p_filesz p_memsz".split())},
}

original = Path(sys.argv[1]).read_bytes()
data = bytearray(original)


def get(at, field):
    offset, kind = FIELDS[field]
    return struct.unpack_from("<" + kind, original, at + offset)[0]


headers = [get(0, "e_shoff") + 40 * i for i in range(get(0, "e_shnum"))]
names = get(headers[get(0, "e_shstrndx")], "sh_offset")
sections = {original[names + get(at, "sh_name"):].partition(b"\0")[0].decode(): at
            for at in headers}


def find(where):
    name, _, entry = where.partition(":")
    if name == "header":
        return 0
    if name == "segment":
        return get(0, "e_phoff") + 32 * int(entry)
    at = sections[name]
    return get(at, "sh_offset") + get(at, "sh_entsize") * int(entry) if entry else at


for change in sys.argv[3:]:
    place, value = change.split("=")
    where, _, field = place.rpartition(".")
    offset, kind = FIELDS[field]
    struct.pack_into("<" + kind, data, find(where) + offset, int(value, 0))
Path(sys.argv[2]).write_bytes(data)
