"""Checks that no run of a random program goes deeper than its proof says.

usage: soundness.py SEED COUNT

Programs are a jumble of stack arithmetic, spills, loops, calls and jumps through
registers. Those that are proven are run here, by an interpreter that shares
nothing with the linker, on random inputs.
"""

import json
import random
import re
import subprocess
import sys

# The stack is far from any sum of code addresses.
BASE, CODE, WORD = 0x1B5A7000, 0x4C000, 0xFFFFFFFF
rng = random.Random(int(sys.argv[1]))


def generate(worker):
    length = rng.randrange(4, 28)
    pool = rng.sample(range(7), 3) + [10]
    reg = lambda: rng.choice(pool)  # noqa: E731
    source = lambda: rng.choice(pool + [11, 11, 12 if worker else 15])  # noqa: E731
    label = lambda: rng.randrange(length + 1)  # noqa: E731
    small = lambda: rng.randrange(-6, 4) * 4  # noqa: E731
    forms = [
        (5, lambda: ("addi", reg(), source(), small())),
        (3, lambda: ("addi", 11, 11, rng.choice([-16, -8, -8, 8]))),
        (1, lambda: ("addi", 11, source(), small())),
        (2, lambda: (rng.choice(["add", "sub", "movnz", "min", "xor"]), reg(), source(), source())),
        (2, lambda: ("setzi", reg(), rng.randrange(4) * rng.choice([1, 4]))),
        (1, lambda: ("and", reg(), source(), rng.choice([3, 12]))),
        (1, lambda: ("andc", source(), source(), rng.choice([7, 15]))),
        (1, lambda: (rng.choice(["shl", "shr"]), reg(), reg(), 2)),
        (3, lambda: ("address", reg(), label())),
        (4, lambda: (rng.choice(["ld32", "st32"]), reg(), source(), rng.randrange(3))),
        (1, lambda: ("stm32", reg(), source(), reg())),
        (1, lambda: ("st32step", reg(), source(), rng.choice([-1, 1]))),
        (3, lambda: (rng.choice(["brz", "brneg", "brnzdec"]), reg(), label())),
        (3, lambda: ("call", reg(), label())),
        (2, lambda: ("br", reg())),
        (1, lambda: ("call", 10, label())),
        (2, lambda: ("br", 10)),
        (worker, lambda: ("rpt", reg(), source(), rng.choice([-1, 1]))),
    ]
    weights, makers = zip(*forms)
    body = [rng.choices(makers, weights)[0]() for _ in range(length)]
    if worker:
        body[0] = ("addi", 11, 12, -8)
    return body + [("exit",) if worker else ("halt",)]


def spell(op, a=0, b=0, c=0, *, name):
    return {
        "addi": f"add $m{a}, $m{b}, {c}",
        "setzi": f"setzi $m{a}, {b}",
        "address": f"setzi $m{a}, .L{name}_{b}",
        "st32step": f"st32step $m{a}, $mzero, $m{b}+=, {c}",
        "rpt": f".balign 8; nop; rpt $m{a}, 0; {{ st32step $m15, $mzero, $m{b}+=, {c}; fnop }}",
        "br": f"br $m{a}",
        "exit": "exitz $mzero",
        "halt": "1: bri 1b",
    }.get(op) or (
        f"{op} $m{a}, .L{name}_{b}" if op.startswith(("br", "call"))
        else f"{op} $m{a}, $m{b}, {c}" if op in ("and", "andc", "shl", "shr", "ld32", "st32")
        else f"{op} $m{a}, $m{b}, $m{c}"
    )


def execute(program, worker):
    """Returns the lowest and highest stack offsets that one run stores to."""
    noise = lambda: rng.choice([0, 0, 1, 2, 3, 4, 12, 40, WORD, WORD - 7])  # noqa: E731
    signed = lambda x: x - (x >> 31 << 32)  # noqa: E731
    m = [noise() for _ in range(12)] + [BASE if worker else 0, 0, 0, 0]
    if not worker:
        m[10], m[11] = 0x70000, BASE
    memory, touched, pc = {}, [0], 0

    def put(register, value):
        if register < 12:
            m[register] = value & WORD

    def store(address, value):
        address &= WORD
        if abs(address - BASE) < 0x8000:
            memory[address] = value
            touched.append(address - BASE)
        return address % 4 == 0

    for _ in range(200):
        op, a, b, c = (program[pc] + (0, 0, 0))[:4]
        pc += 1
        results = {
            "addi": lambda: m[b] + c, "add": lambda: m[b] + m[c], "sub": lambda: m[b] - m[c],
            "xor": lambda: m[b] ^ m[c], "min": lambda: min(signed(m[b]), signed(m[c])),
            "movnz": lambda: m[c] if m[b] else m[a], "and": lambda: m[b] & c,
            "andc": lambda: m[b] & ~c, "shl": lambda: m[b] << c, "shr": lambda: m[b] >> c,
            "setzi": lambda: b, "address": lambda: CODE + 0x400 * b,
            "ld32": lambda: memory.get(m[b] + 4 * c & WORD, noise()),
        }
        if op == "ld32" and m[b] % 4:
            break
        if op in results:
            put(a, results[op]())
        elif op in ("st32", "stm32"):
            if not store(m[b] + 4 * (c if op == "st32" else m[c]), m[a]):
                break
        elif op in ("st32step", "rpt"):
            passes = 1 if op == "st32step" else m[a] & 0xFFFF
            for _ in range(min(passes, 50)):
                aligned = store(m[b], m[a] if op == "st32step" else 0)
                put(b, m[b] + 4 * c)
            if passes > 50 or (passes and not aligned):
                break
        elif op == "call":
            put(a, CODE + 0x400 * pc)
            pc = b
        elif op == "br":
            pc, rest = divmod(m[a] - CODE, 0x400)
            if rest or not 0 <= pc < len(program):
                break
        elif op.startswith("br"):
            if {"brz": m[a] == 0, "brneg": m[a] >> 31, "brnzdec": m[a] != 0}[op]:
                pc = b
            put(a, m[a] - (op == "brnzdec"))
        else:
            break
        if not worker:
            touched.append(signed(m[11] - BASE & WORD))
    return min(touched), max(touched)


def source_of(name, program, worker):
    lines = [f'.section .text.{name}, "ax"', ".worker" if worker else ".supervisor"]
    lines += [f".globl {name}", f"{name}:"]
    for i, step in enumerate(program):
        if not worker and ("call", 10, i) in program:
            lines += [f".globl {name}_{i}", f"{name}_{i}:"]  # So that its proof may be reused.
        lines.append(f".L{name}_{i}: {spell(*step, name=name)}")
    return "\n".join(lines) + "\n"


def prove(programs):
    """Links the programs, less those that are refused, and returns the entries."""
    with open("all.s", "w") as out:
        out.writelines(source_of(name, *both) for name, both in programs.items())
    subprocess.run(["tile-as", "all.s", "-o", "all.o"], check=True)
    kept = set(programs)
    while True:
        link = subprocess.run(
            "tile-ld all.o -o all.elf --stack-json all.json --supervisor-stack 9000 "
            "--worker-stack 9000".split() + [f"--codelet={name}" for name in kept],
            capture_output=True, text=True)
        if link.returncode == 0:
            return json.load(open("all.json"))["entries"]
        refused = set(re.findall(r"error: .*?'(__runCodelet_\d+)", link.stderr))
        assert refused, link.stderr
        kept -= refused


proven = reached = 0
for _ in range(int(sys.argv[2]) // 100):
    programs = {f"__runCodelet_{n}": (generate(n % 2), n % 2) for n in range(100)}
    for entry in prove(programs):
        if entry["status"] != "proven" or entry["name"] not in programs:
            continue
        program, worker = programs[entry["name"]]
        runs = [execute(program, worker) for _ in range(12)]
        deepest, highest = -min(low for low, _ in runs), max(high for _, high in runs)
        text = source_of(entry["name"], program, worker)
        assert deepest <= entry["stack"], f"{deepest} bytes, against {entry}:\n{text}"
        assert not worker or highest < 48, f"past the scratch:\n{text}"
        proven += 1
        reached += deepest == entry["stack"] > 0
print(proven, "proven;", reached, "of them seen to use all of a non-zero figure")
assert reached > proven // 10 > 0
