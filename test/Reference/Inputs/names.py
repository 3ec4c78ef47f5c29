"""Checks the names of CSRs, and the constants of the built-in headers."""

from harness import TARGETS, table, tile_as, words

for target in TARGETS:
    for context in ["worker", "supervisor"]:
        csrs = [row for row in table("isa/csrs.tsv")
                if target in row["arch"].split(",") and row["context"] in ("both", context)]
        source = f".{context}\n" + "".join(f".int {row['name']}\n" for row in csrs)
        assert words(source, target) == [int(row["index"]) for row in csrs]
        for row in table("isa/csrs.tsv"):
            if row not in csrs:
                assert tile_as(f".{context}\n.int {row['name']}", target).returncode == 1, row

    constants = table("spec/constants.tsv")
    for header in {row["header"] for row in constants}:
        rows = [row for row in constants if row["header"] == header]
        source = f"#include <{header}>\n" + "".join(row["name"] + "\n" for row in rows)
        got = tile_as(source, target, "-E", "-P").stdout.decode().splitlines()
        assert got == [row["name"] if row[target] in ("", "?", "macro") else row[target]
                       for row in rows], header
