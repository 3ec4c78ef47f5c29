"""Checks every row of vectors/encodings.tsv, in the directions that it gives."""

from harness import assemble, disassemble, table, text_of

failures = []
for row in table("vectors/encodings.tsv"):
    data = bytes.fromhex(row["bytes"])
    if row["direction"] != "dis":
        source = f".{row['context']}\n.allow_invalid_repeat\n{row['assembly']}\n"
        if text_of(assemble(source, row["arch"]))[0] != data:
            failures.append(("assembles differently", row))
    if row["direction"] != "asm":
        printed = disassemble(data, row["arch"])
        if printed != [part.strip() for part in row["assembly"].strip("{}").split(";")]:
            failures.append((printed, row))
assert not failures, "\n".join(map(str, failures))
