"""Inputs on which LLVM alone hangs, faults or runs out of memory each get a located error."""

import re
import resource
import subprocess
import sys
import time
from pathlib import Path


def chain(line, count):
    return "".join(line.format(n, n + 1) + "\n" for n in range(count))


CASES = [
    (".macro m\nm\n.endm\nm", "nested too deeply"),
    (".macro m\nm;m;m\n.endm\nm", "nested too deeply"),
    (".macro m40\n.endm\n" + chain(".macro m{0}\nm{1};m{1}\n.endm", 40) + "m0", "too m"),
    (".macro m a\nm \\a\\a\n.endm\nm x", "too long"),
    (".macro m a\n" + "\\a" * 50000 + "\n.endm\nm " + "x" * 50000, "too much text"),
    (".rept 9999\n.rept 9999\nnop\n.endr\n.endr", "too many statements"),
    (".rept 1 << 40\nnop\n.endr", "too much text"),
    (".rept 1 << 40\n.endr", "too many statements"),
    (".irpc c," + "x" * 100000 + "\n" + "nop\n" * 10000 + ".endr", "too much text"),
    (".ds 1 << 40", "too many statements"),
    (".dcb.l 1 << 40, 0", "too many statements"),
    (".fill 1 << 40, 8, 1", "sections grow too large"),
    (".space 1 << 40", "sections grow too large"),
    (".bss\n.space 1 << 33", "sections grow too large"),
    (".byte 1\n.p2align 31", "alignment is too large"),
    (".org 1 << 40", "sections grow too large"),
    (".comm c, 1 << 33", "too large"),
    (".rept 300000\n.section s\\+\n.endr", "too many sections"),
    ('.file 1000000000 "a"', "file number is too large"),
    (".cv_func_id 1000000000", "not supported"),
    ('.include "input.S"', "included too deeply"),
    ('.incbin "/dev/zero"', "not a regular file"),
    (".int " + "(" * 100000 + "1", "nested too deeply"),
    ("setzi $m0, " + "-" * 300000 + "1", "nested too deeply"),
    (".int x" + "+1" * 300000, "too many terms"),
    (chain(".set s{0}, s{1} + 1", 100000), "too many"),
    (chain(".set s{0}, s{1} + s{1}", 100) + ".int s0", "too many"),
    ("nop 1\n" * 100000, "too many errors"),
    (chain("#define M{0} M{1} M{1}", 60) + "M0", "too many tokens"),
    ("#define M60\n" + chain("#define M{0} M{1} M{1}", 60) + "M0", "too many tokens"),
    ("#define D(x) x x\n" + "D(" * 60 + "a" + ")" * 60, "too many tokens"),
    ("#define P(x) x##x\n#define D(x) P(x)\n" + "D(" * 60 + "a" + ")" * 60, "too much text"),
    ("#define W(x) " + "x " * 50000 + "\nW(" + "a " * 50000 + ")", "too many tokens"),
    ("#if " + "(" * 100000 + "\n#endif", "nested too deeply"),
    ("#define F(x) x\n" + "F(" * 100000 + ")" * 100000, "too "),
    ('#include "input.S"', "nested too deeply"),
    ('#if __INCLUDE_LEVEL__ < 60\n#include "input.S"\n#include "input.S"\n#endif',
     "too many files"),
    ('#include "/dev/zero"', "not supported"),
    ("#pragma clang __debug crash\nnop 1", "too many operands"),
    ('#embed "input.S"', "no meaning in assembly"),
]


def bound():
    """Processor time, which other work on the machine does not use up."""
    resource.setrlimit(resource.RLIMIT_CPU, (120 if sanitized else 10,) * 2)
    if not sanitized:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30,) * 2)


def assemble(source):
    Path("input.S").write_text(source)
    return subprocess.run(["tile-as", "input.S", "-g"], capture_output=True, text=True,
                          preexec_fn=bound)


sanitized = "sanitized" in sys.argv
failures = 0
for source, cause in CASES:
    start = time.time()
    result = assemble(source)
    print(f"{time.time() - start:.1f} s: {source[:40]!r}")
    is_located = re.search(r"input.S:\d+:\d+: error: .*" + cause, result.stderr)
    if result.returncode != 1 or not is_located:
        failures += 1
        print("FAILED", result.returncode, result.stderr[:600])

# These are within the limits.
assert assemble("{ add $m0, $m0, 1; fnop }\n" * 500000).returncode == 0
assert assemble(".macro m n\n.if \\n\nm (\\n-1)\n.endif\n.endm\nm 150").returncode == 0
assert assemble("nop;" * 500000).returncode == 0
assert not failures
