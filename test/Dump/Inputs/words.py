"""Checks that any word that decodes is encoded again as itself.

Random words seldom have the zero fields that most forms need, so the sample is
drawn a nibble at a time, with zero made likely.
"""

import random
import re
import struct
import subprocess
import sys

target = sys.argv[1]
rng = random.Random(248)
SENDPICP, BUNDLED, FNOP, NOP = 0xF0000000, 0x80000000, 0x1AD00000, 0x19E00000


def run(*command):
    return subprocess.check_output(command, text=True)


def draw():
    word = rng.choice([rng.randrange(128), rng.randrange(0x40, 0x60)])
    for _ in range(6):
        word = word << 4 | rng.choice([0, rng.randrange(16)])
    return word


words = [draw() for _ in range(150000)]
for _ in range(5000):
    words += [draw() | BUNDLED, FNOP | BUNDLED, NOP, NOP | BUNDLED, draw() | BUNDLED, NOP]
words += [SENDPICP | draw(), NOP]
with open("words.bin", "wb") as out:
    out.write(struct.pack(f"<{len(words)}I", *words))
with open("words.s", "w") as out:
    out.write('.incbin "words.bin"\n')
run("tile-as", "--target", target, "words.s", "-o", "marked.o")
run("llvm-objcopy", "-N", "$d", "marked.o", "words.o")

source = run("tile-objdump", "--emit-asm", "words.o")
with open("again.s", "w") as out:
    out.write(source)
run("tile-as", "--target", target, "again.s", "-o", "again.o")
run("llvm-objcopy", "--dump-section", ".text=again.bin", "again.o")
assert open("again.bin", "rb").read() == open("words.bin", "rb").read()

# That would hold of `.long` too, so see which lone words were left as numbers.
left = {int(word, 16) for word in re.findall(r"\.long (0x[0-7]\w+)", source)}
listing = run("tile-objdump", "-d", "words.o")
mnemonics = set()
for data, text in re.findall(r": ((?:\w\w ){4}) \t([a-z].*)", listing)[:-20000]:
    mnemonics.add(text.split()[0])
    if int.from_bytes(bytes.fromhex(data), "little") in left:
        assert re.match(r"ld.*(\+=|\+\+)|(and|andc|or) .*, 0$|mov |zero ", text), text
assert len(mnemonics) > 200, len(mnemonics)
