"""Links one relocation at a time, and prints the patched bytes or the error.

Each CHECK line of the file given begins with a target, a type, the place's bytes
beforehand, a symbol's value and an addend."""

import re
import subprocess
import sys
from pathlib import Path

import elf

for line in re.findall(r"CHECK.*: +(ipu.*) ->", Path(sys.argv[1]).read_text()):
    target, kind, before, value, addend = line.split()
    size = len(before) // 2
    # The place is not aligned, and its neighbours must not change.
    data = b"\x55" + int(before, 16).to_bytes(size, "little") + b"\xaa"
    elf.write_object("a.o", target, [elf.Section(
        ".data", elf.ALLOC, data, symbols={"place": 1},
        relocations=[(1, int(kind), "S", int(addend, 0))])])
    done = subprocess.run(["tile-ld", "a.o", f"--defsym=S={value}", "-o", "a.elf"],
                          capture_output=True, text=True)
    if done.returncode:
        print(line, "->", done.stderr.strip().rpartition(": ")[2])
        continue
    image = elf.Image("a.elf")
    place = image.symbols["place"]
    assert image.load(place - 1, 1) == 0x55 and image.load(place + size, 1) == 0xAA
    print(line, "->", f"{image.load(place, size):0{2 * size}x}")
