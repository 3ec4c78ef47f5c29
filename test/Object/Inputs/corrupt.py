"""Links ELF files with fields changed, and prints the first line of each error.

Each CHECK line of the file given begins with an ELF file and some of WHERE.FIELD=VALUE.
WHERE is `header`, `segment:N`, a section's name, or `NAME:N` for an entry of that section."""

import re
import struct
import subprocess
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


def find(data, where):
    def get(at, field):
        offset, kind = FIELDS[field]
        return struct.unpack_from("<" + kind, data, at + offset)[0]

    name, _, entry = where.partition(":")
    if name == "header":
        return 0
    if name == "segment":
        return get(0, "e_phoff") + 32 * int(entry)
    headers = [get(0, "e_shoff") + 40 * i for i in range(get(0, "e_shnum"))]
    names = get(headers[get(0, "e_shstrndx")], "sh_offset")
    at = next(at for at in headers
              if data[names + get(at, "sh_name"):].startswith(name.encode() + b"\0"))
    return get(at, "sh_offset") + get(at, "sh_entsize") * int(entry) if entry else at


for line in re.findall(r"CHECK\S*: +(.*?) ->", Path(sys.argv[1]).read_text()):
    path, *changes = line.split()
    original = Path(path).read_bytes()
    data = bytearray(original)
    for change in changes:
        place, value = change.split("=")
        where, _, field = place.rpartition(".")
        offset, kind = FIELDS[field]
        struct.pack_into("<" + kind, data, find(original, where) + offset, int(value, 0))
    Path("bad").write_bytes(data)
    done = subprocess.run(["tile-ld", "bad"], capture_output=True, text=True)
    assert done.returncode == 1, line
    print(line, "->", done.stderr.splitlines()[0])
