"""Runs the `console` blocks of Markdown pages and compares what they print.

usage: console.py EXAMPLES SCRATCH PAGE...

Each page gets a fresh copy of EXAMPLES and one shell, so `cd` and files carry over from block to
block. In a block, `$ ` begins a command, which a final backslash or a here-document continues.
The rest is its output, standard error included, where `...` stands for any lines and the amount
of blank space does not matter. A command may fail only if its output shows an error.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

END = "--end of command--"


def commands(page):
    """Yields (line number, command, expected lines)."""
    text = page.read_text()
    for block in re.finditer(r"^```console\n(.*?)^```", text, re.M | re.S):
        for step in re.finditer(
            r"^\$ ((?:.*\\\n)*(?:.*<< ?'?(\w+)'?.*\n(?:.*\n)*?\2|.*))\n((?:(?!\$ ).*\n)*)",
            block[1], re.M,
        ):
            line = text.count("\n", 0, block.start(1) + step.start()) + 1
            yield line, step[1], step[3].splitlines()


def words(lines):
    return [" ".join(line.split()) + "\n" for line in lines if line.strip()]


def matches(expected, output):
    pattern = "".join("(?:.*\n)*" if w == "...\n" else re.escape(w) for w in words(expected))
    return re.fullmatch(pattern, "".join(words(output.splitlines())))


def check(page, examples, scratch):
    """Returns the number of commands and of those that went wrong."""
    steps = list(commands(page))
    if not steps:
        return 0, 0
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.copytree(examples, scratch)
    script = "".join(f"{command}\necho \"{END}$?\"\n" for _, command, _ in steps)
    printed = subprocess.run(["bash", "-c", script], cwd=scratch, text=True,
                             stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT).stdout
    results = re.findall(f"(.*?){END}(\\d+)\n", printed, re.S)
    wrong = len(steps) - len(results)
    if wrong:
        print(f"{page}: the shell stopped early:\n{printed}")
    for (line, command, expected), (output, status) in zip(steps, results):
        may_fail = any("error" in text for text in expected)
        if not matches(expected, output) or (status != "0" and not may_fail):
            wrong += 1
            print(f"{page}:{line}: status {status} from\n$ {command}\n{output}"
                  "but the page shows", *expected, sep="\n")
    return len(steps), wrong


examples, scratch, *pages = map(Path, sys.argv[1:])
counts = [check(page, examples, scratch / page.stem) for page in pages]
total, failed = map(sum, zip(*counts))
print(f"{total} commands, {failed} wrong")
sys.exit(failed != 0)
