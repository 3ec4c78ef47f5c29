"""Runs tile-as on text, and reads the tables and the objects that come back."""

import csv
import struct
import subprocess
import sys
from pathlib import Path

REFERENCE = Path(sys.argv[1])
TARGETS = ["ipu1", "ipu2", "ipu21"]


def table(name):
    with open(REFERENCE / name, newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    return rows


def tile_as(source, target, *flags):
    return subprocess.run(["tile-as", "-", "-o", "-", "--target", target, *flags],
                          input=source.encode(), capture_output=True)


def assemble(source, target):
    result = tile_as(source, target, "-w")
    assert result.returncode == 0, result.stderr.decode()
    return result.stdout


def text_of(elf):
    """The bytes of .text, and its relocations as [offset, type, symbol, addend]."""
    start, count, names = struct.unpack_from("<I12xHH", elf, 32)
    headers = [struct.unpack_from("<10I", elf, start + 40 * i) for i in range(count)]

    def contents(header):
        return elf[header[4]:header[4] + header[5]]

    def string(section, offset):
        return contents(headers[section])[offset:].split(b"\0")[0].decode()

    named = {string(names, header[0]): header for header in headers}
    relocations = []
    if ".rela.text" in named:
        symbols = [
            string(named[".symtab"][6], name) or string(names, headers[section][0])
            for name, section in struct.iter_unpack("<I10xH", contents(named[".symtab"]))]
        relocations = [
            [offset, info & 0xFF, symbols[info >> 8], addend]
            for offset, info, addend in struct.iter_unpack("<IIi", contents(named[".rela.text"]))]
    return contents(named[".text"]), relocations


def words(source, target):
    return [word for word, in struct.iter_unpack("<I", text_of(assemble(source, target))[0])]


def disassemble(data, target):
    """The instructions that tile-objdump finds in the bytes."""
    elf = assemble("".join(f".byte {byte}\n" for byte in data), target)
    listing = subprocess.run(["tile-objdump", "-D", "-"], input=elf, capture_output=True,
                             check=True).stdout.decode()
    return [line.split("\t", 1)[1].split(" <0")[0] for line in listing.splitlines()
            if line.startswith(" ") and ":" in line[:10]]
