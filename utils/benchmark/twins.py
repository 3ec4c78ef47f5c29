"""Code written twice, statement for statement: for a tile and for RV32.

Every twin instruction is one 4-byte word on both sides. A bundle is two RV32 instructions.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

SIDES = ("tile", "riscv")


@dataclass(frozen=True)
class Twin:
    tile: str
    riscv: str
    words: int = 0


def same(text: str) -> Twin:
    return Twin(text, text)


def op(tile: str, riscv: str) -> Twin:
    return Twin("  " + tile, "  " + riscv, 1)


def bundle(main: Twin, aux: Twin) -> Twin:
    return Twin(f"  {{{main.tile[1:]}\n  {aux.tile} }}", f"{main.riscv}\n{aux.riscv}", 2)


def words(code: Iterable[Twin]) -> int:
    return sum(line.words for line in code)


def write(folder: Path, name: str, code: Sequence[Twin]) -> None:
    """Writes folder/tile/name and folder/riscv/name."""
    for side in SIDES:
        path = folder / side / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(getattr(line, side) + "\n" for line in code))


# {d}, {s} and {t} are main registers, {a} and {b} aux registers, and {p}, {q} and {r} aux pairs.
MAIN = [
    ("add {d}, {s}, {t}", "add {d}, {s}, {t}"),
    ("add {d}, {s}, {n}", "addi {d}, {s}, {n}"),
    ("sub {d}, {s}, {t}", "sub {d}, {s}, {t}"),
    ("and {d}, {s}, {n}", "andi {d}, {s}, {n}"),
    ("shl {d}, {s}, {k}", "slli {d}, {s}, {k}"),
    ("shr {d}, {s}, {k}", "srli {d}, {s}, {k}"),
    ("mul {d}, {s}, {t}", "mul {d}, {s}, {t}"),
    ("cmpult {d}, {s}, {t}", "sltu {d}, {s}, {t}"),
    ("setzi {d}, {n}", "lui {d}, {n}"),
    ("ld32 {d}, {s}, $mzero, {n}", "lw {d}, {n}({s})"),
    ("ldz16 {d}, {s}, $mzero, {n}", "lhu {d}, {n}({s})"),
    ("st32 {d}, {s}, $mzero, {n}", "sw {d}, {n}({s})"),
]
STREAM = [
    ("ld64step {p}, $mzero, {s}+=, {k}", "fld {p}, {k}({s})"),
    ("st64step {q}, $mzero, {s}+=, {k}", "fsd {q}, {k}({s})"),
]
AUX = [
    ("f32add {a}, {a}, {b}", "fadd.s {a}, {a}, {b}"),
    ("f32mul {a}, {b}, {b}", "fmul.s {a}, {b}, {b}"),
    ("f32v2add {r}, {p}, {q}", "fadd.d {r}, {p}, {q}"),
    ("f16v4mul {r}, {p}, {q}", "fmul.d {r}, {p}, {q}"),
    ("f16v4max {r}, {q}, {p}", "fmax.d {r}, {q}, {p}"),
]

MAIN_REGISTERS = [Twin(f"m{i}", f"a{i}") for i in range(6)]
AUX_REGISTERS = {"a": Twin("a6", "f6"), "b": Twin("a7", "f7"), "p": Twin("a0:1", "f0"),
                 "q": Twin("a2:3", "f2"), "r": Twin("a4:5", "f4")}


@dataclass
class Writer:
    """Draws instructions whose operands are the given registers, or names for them."""

    random: Random
    main: Sequence[Twin]
    aux: Mapping[str, Twin]
    numbers: Sequence[str]

    def draw(self, forms: Sequence[tuple[str, str]]) -> Twin:
        tile, riscv = self.random.choice(forms)
        registers = {**dict(zip("dst", self.random.sample(self.main, 3))), **self.aux}
        numbers = {"n": self.random.choice(self.numbers), "k": str(self.random.randrange(1, 8))}
        return op(tile.format(**{k: "$" + r.tile for k, r in registers.items()}, **numbers),
                  riscv.format(**{k: r.riscv for k, r in registers.items()}, **numbers))

    def scalar(self, count: int) -> list[Twin]:
        return [self.draw(MAIN) for _ in range(count)]

    def bundles(self, count: int) -> list[Twin]:
        return [bundle(self.draw(STREAM), self.draw(AUX)) for _ in range(count)]

    def skip(self, label: str) -> Twin:
        register = self.random.choice(self.main)
        return op(f"brz ${register.tile}, {label}", f"beqz {register.riscv}, {label}")


def plain_file(count: int) -> list[Twin]:
    """One function of `count` instructions, with no macro, label or comment."""
    writer = Writer(Random(1), MAIN_REGISTERS, AUX_REGISTERS, [str(n) for n in range(2048)])
    return [same(".text\n.globl plain\n.type plain, @function\nplain:"),
            *(writer.draw(MAIN + STREAM + AUX) for _ in range(count)),
            same(".size plain, . - plain")]
