"""Checks proofs of random call graphs against the simulator.

usage: simulated.py SEED COUNT

Each call is made in one of many styles, if a word of input says so. Every input word
is set, so the run takes the worst path, and must use exactly what was proven.
"""

import json
import random
import re
import subprocess
import sys

rng = random.Random(int(sys.argv[1]))


def call(name, link):
    """Lines that call a function, and leave $sp as it was."""
    back = f"setzi $m{link}, 1f"
    return rng.choice([
        [f"call $m{link}, {name}"],
        [back, f"bri {name}"],
        [f"setzi $m0, {name}", back, "br $m0"],
        [f"setzi $m0, {name}", "st32 $m0, $sp, 1", "ld32 $m1, $sp, 1", back, "br $m1"],
        ["zero $m0", f"setzi $m2, {name}", "movnz $m0, $m1, $m2", back, "br $m0"],
        [f"setzi $m0, to_{name}", "ld32 $m0, $m0, $m1", back, "br $m0"],
        [f"setzi $m0, {name}", back, "bri forward"],
        ["add $sp, $sp, -16", f"call $m{link}, {name}", "add $sp, $sp, 16"],
    ]) + ["1:"]


def functions(prefix, count, workers):
    """Each calls only later ones. The first returns through $lr."""
    links = [10] + [min(10, rng.randrange(3, 16)) for _ in range(count - 1)]
    for n, link in enumerate(links):
        name, frame = f"{prefix}{n}", 8 * rng.randrange(1, 9)
        yield from [f'.section .text.{prefix}{rng.randrange(3)}, "ax"', f"{name}:"]
        if workers and link == 10:
            yield from [f".globl __runCodelet_{name}", f"__runCodelet_{name}:"]
        yield from [f"add $sp, $sp, -{frame}", f"st32 $m{link}, $sp, 0"]
        for callee in rng.sample(range(n + 1, count), min(count - n - 1, rng.randrange(1, 3))):
            yield from ["setzi $m1, input", "ld32 $m1, $m1, 0", "brz $m1, 1f"]
            yield from call(f"{prefix}{callee}", links[callee])
        if workers and rng.random() < 0.5:
            yield from [f"setzi $m1, {rng.choice(workers)}", "runall $m1, $sp, 0", "sync 2"]
        if n + 1 < count and rng.random() < 0.2:
            link, leave = links[n + 1], f"bri {prefix}{n + 1}"
        else:
            leave = f"br $m{link}"
        yield from [f"ld32 $m{link}, $sp, 0", f"add $sp, $sp, {frame}", leave]
        yield from [".section .rodata", f"to_{name}: .long 0, {name}", f".size to_{name}, 8"]


def program():
    yield from [".data", "input: .long 1", ".text", "forward: br $m0"]
    for w in "ab":
        yield from [".text", f"{w}: add $sp, $mworker_base, -{8 * rng.randrange(3)}"]
        yield from [f"call $lr, {w}0", "exitz $mzero", *functions(w, rng.randrange(1, 6), [])]
    yield from [".supervisor", ".text", ".globl main", "main: bri s0"]
    yield from functions("s", rng.randrange(2, 9), ["a", "b"])


def run(*command):
    return subprocess.check_output(command, text=True, stderr=subprocess.STDOUT)


for _ in range(int(sys.argv[2])):
    with open("a.s", "w") as out:
        out.write("\n".join(program()) + "\n")
    run("tile-as", "a.s", "-o", "a.o")
    proof = json.loads(run("tile-ld", "a.o", "--gc-sections", "-o", "a.elf", "--stack-json", "-"))
    assert all(entry["status"] == "proven" for entry in proof["entries"]), proof
    trace = run("tile-run", "a.elf", "--trace")
    table = re.findall(r"^(\w{8}) .* (\S+)$", run("tile-objdump", "-t", "a.elf"), re.MULTILINE)
    address = {name: int(value, 16) for value, name in table}
    for context, thread in ("supervisor", "supervisor"), ("worker", "worker 0"):
        stores = re.findall(rf"^{thread} .*// \[(0x\w+)\]=", trace, re.MULTILINE)
        used = max((address[f"__{context}_base"] - int(at, 16) for at in stores), default=0)
        started = [entry["stack"] for entry in proof["entries"]
                   if re.search(rf"^{thread} +{address[entry['name']]:#x} ", trace, re.MULTILINE)]
        assert used == max(started, default=0) <= proof[context + "_stack"], (context, used, proof)
