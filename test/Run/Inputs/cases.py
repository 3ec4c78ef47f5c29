"""Builds and runs each case of a test file, and prints all that tile-run says, for FileCheck.

usage: cases.py FILE

A case begins at a line `//--- NAME [OPTION...]`, whose options are for tile-run, or for tile-ld
after `ld:`. It has program.h, stacks of 16 and 8 bytes, and its lines keep their numbers. Its
output ends with `NAME: passed` or `NAME: failed`.
"""

import re
import subprocess
import sys
from pathlib import Path


def build(*command):
    """Many cases are wrong on purpose, so warnings are not shown."""
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)


text = Path(sys.argv[1]).read_text()
for case in re.finditer(r"^//--- (\S+)([^\n]*)(.*?)(?=^//--- |\Z)", text, re.M | re.S):
    name, source = case[1], "\n" * text.count("\n", 0, case.start()) + case[3]
    run_options, _, link_options = case[2].partition("ld:")
    Path(f"{name}.S").write_text(source)
    build("tile-as", "-g", "-include", Path(__file__).with_name("program.h"), f"{name}.S",
          "-o", f"{name}.o")
    build("tile-ld", f"{name}.o", "-o", f"{name}.elf", "--supervisor-stack=16", "--worker-stack=8",
          "--simulation-only", *link_options.split())
    status = subprocess.run(["tile-run", f"{name}.elf", *run_options.split()],
                            stderr=subprocess.STDOUT).returncode
    print(f"{name}: {['passed', 'failed'][status]}", flush=True)
