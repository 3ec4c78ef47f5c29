"""Executes every instruction form of some targets, against a model of what it should do.

usage: every_form.py FORMS.json TARGET=CASES_PER_FORM...

The forms come from TableGen, so a new one fails here until the model knows it. The model shares no
code with the simulator. Operands are random, with special values mixed in, and a third of the
cases are bundles. A form counts only once a word with its encoding has given the right result.
"""

import copy
import functools
import json
import random
import struct
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from float_model import ESR, NANOO, FloatUnit
from formats import F16, F32, draw, join, split
from integer_model import CONDITIONS, INTEGER, MemoryUnit
from scenarios import SCENARIOS

TARGETS = ["ipu1", "ipu2", "ipu21"]
BATCH = 256
rng = random.Random(1)


@dataclass
class Kind:
    name: str
    file: str
    count: int
    spread: str
    suffix: str
    updated: bool
    bits: int
    signed: bool
    shift: int


class Form:
    def __init__(self, records, name):
        record = records[name]
        self.name, self.mnemonic, self.aux = name, record["Mnemonic"], record["Aux"]
        self.kinds = [self.read_kind(records[kind["def"]]) for kind in record["Kinds"]]
        self.targets = record["Targets"]
        self.results = self.number(record["NumResults"])
        self.in_memory = record["mayLoad"] or record["mayStore"]
        self.fixed = [(i, bit) for i, bit in enumerate(record["Inst"][:31]) if bit in (0, 1)]

    @staticmethod
    def number(bits):
        return join(bits, 1)

    def read_kind(self, k):
        return Kind(k["!name"], {"M": "m", "A": "a"}.get(k["File"].split("::")[1]),
                    self.number(k["Count"]), k["Spread"].split("::")[1], k["Suffix"], k["Updated"],
                    self.number(k["Bits"]), k["Signed"], self.number(k["Shift"]))

    def encodes(self, word):
        return all(word >> i & 1 == bit for i, bit in self.fixed)


# Random values

HALVES = [0, 1, 0x3FF, 0x400, 0x3C00, 0x3C01, 0x4980, 0x7BFF, 0x7C00, 0x7C01, 0x7E00, 0x7F80, 0x80]
SINGLES = [0, 1, 0x7FFFFF, 0x800000, 0x33000000, 0x33000001, 0x3F000000, 0x3F800000, 0x3FC00000,
           0x40200000, 0x477FEFFF, 0x477FF000, 0x4F000000, 0x4F800000, 0x7F7FFFFF, 0x7F800000,
           0x7F800001, 0x7FC00001, 0x7FFFFFFF]


def element(format, specials, tameness):
    if rng.random() < tameness:
        return format.code(format.nearest(rng.gauss(0, 1) * 2.0 ** rng.choice([-14, 0, 0, 2, 7])))
    return rng.choice([rng.getrandbits(format.bits), rng.choice(specials),
                       rng.choice(specials) | format.sign])


def word(mnemonic, tameness):
    if "f16" in mnemonic[:3] and rng.random() < 0.9:
        return join([element(F16, HALVES, tameness) for _ in range(2)], 16)
    if mnemonic.startswith("f"):
        return element(F32, SINGLES, tameness)
    return rng.choice([rng.getrandbits(32)] * 3 + [rng.randrange(40), 0, 2**31, 2**32 - 1])


@functools.cache
def tidy(code):
    """What an f32 is once it has been through an accumulator."""
    return F32.code(F32.value(code))


@functools.cache
def sums(tameness):
    return [tidy(word("f32", tameness)) for _ in range(2000)]


def immediate(kind):
    """Where two forms would fit, the assembler must have to choose this one."""
    if kind.name == "Z16":
        return rng.randrange(2**15, 2**16)
    least = -2 ** (kind.bits - 1) if kind.signed else int(kind.shift > 0)
    most = 2 ** (kind.bits - kind.signed) - 1
    return rng.choice([rng.randint(least, most)] * 3 + [least, most]) << kind.shift


def matrix_flags(mnemonic):
    """Returns the name of some flags, and what they mean."""
    engines, column, scalar = rng.choice([1, 2, 3, 4, 4, 4]), rng.randrange(4), "f32" in mnemonic
    if mnemonic.endswith("amp"):
        phase = rng.randrange(8 if scalar else 4)
        return f"TAMP_{'F32' if scalar else 'F16V4'}_E{engines}_P{phase}", (engines, phase, 0)
    phase = rng.randrange(2) if scalar else 0
    name = f"F32_1x{engines}_W{column}_P{phase}" if scalar else f"F16V4_1x{engines}_W{column}"
    return "TSLIC_" + name, (engines, phase, column)


def flags_definition(name):
    """Any numbering will do, so long as the image's symbols explain it."""
    fields = [int(field[-1]) for field in name.split("_")[2:]]
    return f"--defsym={name}={(fields[0] - 1) + 4 * fields[1] + 16 * sum(fields[2:])}"


class Arena:
    """Interleaved memory for loads and stores. No two stores overlap, so all can be checked."""

    BYTES = 0x14000

    def __init__(self, target):
        self.base = 0x60000 if target == "ipu1" else 0x80000
        self.bytes = bytearray(rng.randbytes(self.BYTES))
        self.stores = 0
        self.weights = {}

    def choose(self, size, stores, element):
        """An address, in the first or the second element of a pair if that is 0 or 1."""
        if stores:
            self.stores += 1
            return self.base + 0x10000 + 8 * self.stores + rng.randrange(0, 8, size)
        offset = 0x8000 + rng.randrange(0, 0x4000, size)
        return self.base + (offset if element is None else offset & ~8 | 8 * element)

    def read(self, address, size):
        return int.from_bytes(self.bytes[address - self.base:][:size], "little")

    def write(self, address, size, value):
        self.bytes[address - self.base:address - self.base + size] = value.to_bytes(size, "little")

    def add_weights(self, mnemonic, tameness):
        key = (mnemonic[:3] if mnemonic.startswith("f") else "", tameness)
        if key not in self.weights:
            self.weights[key] = self.base + 512 * len(self.weights)
            words = [word(mnemonic, (1 + 9 * tameness) / 10) for _ in range(128)]
            self.write(self.weights[key], 512, join(words, 32))
        return self.weights[key]


class State:
    def __init__(self, target, arena, mnemonic, tameness):
        self.m = [word("", 0) for _ in range(12)]
        self.a = [word(mnemonic, tameness) for _ in range(8)]
        self.acc = rng.choices(sums(tameness), k=16 if target == "ipu1" else 32)
        self.random, self.tas, self.status = rng.getrandbits(128), word(mnemonic, tameness), 0
        self.control = rng.choice([0, 0, ESR]) | rng.choice([0, NANOO])
        self.formats, self.scale = rng.randrange(4), rng.choice([0, 1, 61, rng.randrange(64)])
        self.debug, self.code = rng.getrandbits(32), 0
        self.weights_at = arena.add_weights(mnemonic, tameness)
        self.weights = split(arena.read(self.weights_at, 512), 64, 64)

    def copy(self):
        new = copy.copy(self)
        new.m, new.a, new.acc = self.m[:], self.a[:], self.acc[:]
        return new

    def words(self):
        """The layout of a case in harness.S."""
        rows = [self.acc[base + odd:base + 16:2] for base in (0, 16) for odd in (0, 1)]
        acc = [tidy(code) for row in rows for code in row]
        return [*self.m, *self.a, *acc, *[0] * (32 - len(acc)), *split(self.random, 32, 4),
                self.tas, self.status, self.control, self.formats, self.scale, self.debug,
                self.code, self.weights_at]


class Issue:
    """One instruction with its operands chosen. $m10 and $m11 are kept for the harness."""

    def __init__(self, form, taken):
        self.form, self.texts, self.values, self.registers = form, [], [], []
        unused_m = [n for n in range(10) if ("m", n) not in taken]
        for i, kind in enumerate(form.kinds):
            if kind.file:
                self.add_register(i, kind, unused_m, taken)
            else:
                value = immediate(kind)
                self.add(*(matrix_flags(form.mnemonic) if self.takes_flags(i)
                           else (str(value), value % 2**32)))

    def takes_flags(self, i):
        return i == 3 and self.form.mnemonic.endswith(("amp", "slic"))

    def add(self, text, value, register=None):
        self.texts.append(text)
        self.values.append(value)
        self.registers.append(register)

    def add_register(self, i, kind, unused_m, taken):
        """No two results share a register, nor do the operands of an address."""
        is_written = i < self.form.results or kind.updated
        free = [n for n in range(0, 10 if kind.file == "m" else 8, kind.count)
                if all((kind.file == "a" or r in unused_m)
                       and not (is_written and (kind.file, r) in taken)
                       for r in range(n, n + kind.count))]
        first = rng.choice(free)
        group = range(first, first + kind.count)
        if kind.file == "m" and self.form.in_memory:
            unused_m[:] = [n for n in unused_m if n not in group]
        if is_written:
            taken.update((kind.file, n) for n in group)
        last = f":{group[-1]}" if kind.count > 1 else ""
        spread = {"None": "", "Word": ":B", "Low": ":BL", "High": ":BU"}[kind.spread]
        self.add(f"${kind.file}{first}{last}{spread}{kind.suffix}", None, (kind.file, group))

    def read(self, state):
        for i, (kind, register) in enumerate(zip(self.form.kinds, self.registers)):
            if register:
                value = join([getattr(state, kind.file)[n] for n in register[1]], 32)
                self.values[i] = {"None": value, "Word": join([value] * 2, 32),
                                  "Low": join([value] * 4, 16),
                                  "High": join([value >> 16] * 4, 16)}[kind.spread]

    def write(self, state, i, value):
        file, group = self.registers[i]
        for n, part in zip(group, split(int(value), 32, len(group))):
            if not (self.form.mnemonic == "ld64a32" and i == 0 and n == group[0]):
                getattr(state, file)[n] = part

    def run(self, old, new, arena):
        self.read(old)
        if not self.form.in_memory:
            results = {0: self.compute(old, new)}
        else:
            results = MemoryUnit(arena, self.values, rng).run(self.form.mnemonic)
            for i, kind in enumerate(self.form.kinds):
                if kind.file == "m" and i:
                    self.write(old, i, self.values[i])
                    self.write(new, i, self.values[i])
        for i, kind in enumerate(self.form.kinds):
            if i < self.form.results or kind.updated:
                self.write(new, i, results[i])

    def compute(self, old, new):
        name, values = self.form.mnemonic, self.values
        if name.startswith("f"):
            return FloatUnit(name, values, old, new).run()
        if name.startswith("urand"):
            (first, _), new.random = draw(old.random)
            return first
        if name == "movz":
            return values[2] if values[1] else values[0]
        if name in ("get", "uget"):
            self.texts[1] = "$DBG_DATA" if name == "get" else "$TAS"
            return old.debug if name == "get" else old.tas
        if name in ("put", "uput"):
            self.texts[0] = "$DBG_DATA" if name == "put" else "$TAS"
            return setattr(new, "debug" if name == "put" else "tas", values[1])
        if name.startswith("br") or name == "call":
            return self.branch(old, new)
        return INTEGER[name](*values[1:])

    def branch(self, old, new):
        """A branch that is not taken clears $m10 on its way to `done`."""
        name = self.form.mnemonic
        if name == "br":
            self.write(old, 0, old.code + 12)
            self.write(new, 0, old.code + 12)
            return None
        self.texts[-1] = "done"
        if name[2:] in CONDITIONS and not CONDITIONS[name[2:]](self.values[0]):
            new.m[10] = 0
        return old.code + 4 if name == "call" else self.values[0] - 1

    def text(self):
        return f"{self.form.mnemonic} {', '.join(self.texts)}"


class Case:
    """An issue group in four words of code, with the registers before and after it."""

    def __init__(self, form, partners, target, arena, address):
        is_branch = form.mnemonic.startswith("br") or form.mnemonic == "call"
        group = [form]
        if not is_branch and rng.random() < 1 / 3:
            group = sorted([form, rng.choice(partners[not form.aux])], key=lambda f: f.aux)
        taken = set()
        self.issues = [Issue(f, taken) for f in group]
        self.before = State(target, arena, group[-1].mnemonic, rng.choice([0, 0.8, 1]))
        self.before.code = address
        self.after = self.before.copy()
        self.after.m[11] = address
        for issue in self.issues:
            issue.run(self.before, self.after, arena)
        texts = [issue.text() for issue in self.issues]
        self.text = texts[0] if len(texts) == 1 else "{ %s ; %s }" % tuple(texts)
        filler = ["zero $m10", "bri done"] if is_branch else ["nop"] * (3 - len(texts))
        self.source = "\n".join([self.text, *filler, "bri done\n"])

    def check(self, words):
        for i, (got, wanted) in enumerate(zip(words, self.after.words())):
            assert got == wanted, (f"{self.text}: word {i} of the case is {got:#x}, not {wanted:#x}"
                                   f"\nbefore: {' '.join(map(hex, self.before.words()))}")


def tool(*command, check=True):
    result = subprocess.run(command, capture_output=True, text=True)
    assert not (check and result.returncode), result.stderr
    return result


def build(source, target, arena, text, *options):
    tool("tile-as", source, "--target", target, "-I.", "-o", "test.o", *options)
    names = {word for word in text.replace("\n", " ").split() if word.startswith(("TAMP", "TSLIC"))}
    tool("tile-ld", "test.o", "-o", "test.elf", f"--section-start=.arena={arena.base:#x}",
         "--supervisor-stack=0", "--worker-stack=0", *map(flags_definition, names))
    lines = map(str.split, tool("llvm-nm", "test.elf").stdout.splitlines())
    return {line[2]: int(line[0], 16) for line in lines}


def read_words(path):
    return [word for word, in struct.iter_unpack("<I", Path(path).read_bytes())]


def build_harness(target, arena, text, count):
    Path("cases.inc").write_text(text)
    return build(Path(__file__).with_name("harness.S"), target, arena, text,
                 f"-DNUM_CASES={count}", f"-DARENA_BYTES={arena.BYTES}")


def check_batch(forms, partners, target, code):
    """Yields the forms that it has checked."""
    arena = Arena(target)
    before = bytes(arena.bytes)
    cases = [Case(form, partners, target, arena, code + 16 * i) for i, form in enumerate(forms)]
    symbols = build_harness(target, arena, "".join(case.source for case in cases), len(cases))
    assert symbols["code"] == code
    Path("arena.in").write_bytes(arena.bytes[:0x10000] + before[0x10000:])
    Path("cases.in").write_bytes(b"".join(struct.pack("<64I", *c.before.words()) for c in cases))
    tool("tile-run", "test.elf", "--load=arena=arena.in", "--load=cases=cases.in",
         *(f"--save={name}={name}.out" for name in ("arena", "cases", "code")))
    results, words = read_words("cases.out"), read_words("code.out")
    for i, case in enumerate(cases):
        case.check(results[64 * i:64 * i + 64])
        yield from (x.form for x, w in zip(case.issues, words[4 * i:]) if x.form.encodes(w))
    assert Path("arena.out").read_bytes() == arena.bytes, "a store went wrong"


def check_scenarios(form, target):
    for source, expected in SCENARIOS[form.mnemonic](form):
        Path("test.S").write_text(source)
        symbols = build("test.S", target, Arena(target), source)
        result = tool("tile-run", "test.elf", "--save=out=out", check=False)
        if isinstance(expected, str):
            assert result.returncode == 1 and expected in result.stderr, (source, result.stderr)
        else:
            assert result.returncode == 0, (source, result.stderr)
            assert read_words("out") == (expected + [0] * 12)[:12], (source, read_words("out"))
        tool("llvm-objcopy", "-O", "binary", "--only-section=.text", "test.o", "text")
        if form.encodes(read_words("text")[(symbols["subject"] - symbols["main"]) // 4]):
            yield form


def check_target(records, target, repeats):
    forms = [Form(records, name) for name in records["!instanceof"]["TileInst"]]
    forms = [form for form in forms if form.targets[TARGETS.index(target)]]
    plain = [form for form in forms if form.mnemonic not in SCENARIOS]
    # A partner's operands leave room for any other instruction's.
    partners = [[f for f in plain if f.aux == lane and not records[f.name]["Control"]
                 and not records[f.name]["System"] and f.results < 2
                 and all(kind.count < 4 for kind in f.kinds)] for lane in (False, True)]

    code = build_harness(target, Arena(target), "nop\n", 1)["code"]
    queue, checked = plain * int(repeats), set()
    for start in range(0, len(queue), BATCH):
        checked.update(check_batch(queue[start:start + BATCH], partners, target, code))
    for form in forms:
        if form.mnemonic in SCENARIOS:
            checked.update(check_scenarios(form, target))

    missing = [form.name for form in forms if form not in checked]
    assert not missing, f"never executed: {missing}"
    print(f"{target}: checked {len(checked)} forms")


if __name__ == "__main__":
    tables = json.loads(Path(sys.argv[1]).read_text())
    for request in sys.argv[2:]:
        check_target(tables, *request.split("="))
