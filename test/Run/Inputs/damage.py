"""Runs an image with each of its words damaged in turn. tile-run may fail, but only with an error.

usage: damage.py IMAGE [OPTION...]
"""

import random
import subprocess
import sys
from pathlib import Path

image, rng, statuses = Path(sys.argv[1]).read_bytes(), random.Random(1), set()
for at in range(0, len(image) - 3, 4):
    old = int.from_bytes(image[at:at + 4], "little")
    new = rng.choice([0, 2**32 - 1, 0xE7FFC, old ^ 1 << rng.randrange(32)])
    result = subprocess.run(["tile-run", "-", *sys.argv[2:]], capture_output=True,
                            input=image[:at] + new.to_bytes(4, "little") + image[at + 4:])
    assert result.returncode == (b"error: " in result.stderr), (at, new, result)
    assert b"Sanitizer" not in result.stderr and b"runtime error" not in result.stderr, result
    statuses.add(result.returncode)
assert statuses == {0, 1}
