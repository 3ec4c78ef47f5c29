"""Prints an object's sections, symbols and relocations, in no particular file order."""

import json
import subprocess
import sys

options = ["-S", "--section-data", "-s", "-r", "--expand-relocs", "--section-groups"]
text = subprocess.check_output(
    ["llvm-readobj", "--elf-output-style=JSON", *options, sys.argv[1]]
)
# The groups come as one object with a repeated key.
(elf,) = json.loads(text, object_pairs_hook=lambda pairs: (
    [value for _, value in pairs] if pairs and pairs[0][0] == "Group" else dict(pairs)))
sections = [entry["Section"] for entry in elf["Sections"]]
lines = []
for s in sections:
    if s["Type"]["Name"] not in ("SHT_SYMTAB", "SHT_STRTAB", "SHT_RELA", "SHT_GROUP"):
        shape = [s[key] for key in ("Size", "AddressAlignment", "EntrySize")]
        link = sections[s["Link"]]["Name"]["Name"]
        data = bytes(s.get("SectionData", {}).get("Bytes", [])).hex()
        lines.append((s["Name"]["Name"], s["Type"], s["Flags"]["Value"], shape, link, data))
for s in (entry["Symbol"] for entry in elf["Symbols"]):
    rest = [s[key] for key in ("Value", "Size", "Binding", "Type", "Other")]
    lines.append((s["Name"]["Name"], s["Section"]["Name"], rest))
for table in elf["Relocations"]:
    home = sections[table["SectionIndex"]]["Name"]["Name"]
    for r in (entry["Relocation"] for entry in table["Relocs"]):
        lines.append((home, r["Offset"], r["Type"]["Value"], r["Symbol"]["Name"], r["Addend"]))
for g in elf["Groups"]:
    lines.append((g["Signature"], g["Type"], sorted(m["Name"] for m in g["GroupSections"])))
print("\n".join(sorted(map(str, lines))))
