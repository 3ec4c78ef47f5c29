"""Checks every case of vectors/cases.jsonl."""

import json
import re

from harness import REFERENCE, text_of, tile_as


def holds(expect, result):
    if not expect["ok"]:
        line = re.search(rb"^<stdin>:(\d+):\d+: error: ", result.stderr, re.M)
        return (result.returncode == 1 and not result.stdout and line
                and int(line[1]) == expect.get("line", int(line[1])))
    if result.returncode:
        return False
    text, relocations = text_of(result.stdout)
    return all(expect.get(key, got) == got
               for key, got in [("text", text.hex()), ("relocs", relocations)])


cases = [json.loads(line) for line in (REFERENCE / "vectors/cases.jsonl").open()]
failures = 0
for case in cases:
    for language in ["assembler", "assembler-with-cpp"]:
        result = tile_as(case["source"], case["arch"], "-x", language)
        if not holds(case["expect"], result):
            failures += 1
            print(case, language, result.stderr.decode(), result.stdout and text_of(result.stdout))
assert cases and not failures
