"""A twin library of codelets, shaped like PopLibs.

Files differ widely in size. Each includes the shared headers, names its registers and offsets
with #define, and is well commented. Most entry points are instances of a .macro with .if inside,
and the rest are written out. Some are supervisors that launch a worker, and some workers take a
stack frame and call a helper in another file.

Beside the twins is `expanded`: the tile's side with every name, macro and .if already resolved.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from .twins import (AUX_REGISTERS, MAIN, MAIN_REGISTERS, Twin, Writer, bundle, op, same, words,
                    write)

ENTRY_WORDS = 58  # The mean, which makes 1,200 entry points about 70,000 instructions.
HELPERS = 24
CONSTANTS = {f"TILE_FIELD_{i}_SHIFT": str(i % 32) for i in range(200)}
PROSE = """load the pointers and sizes from the vertex state then divide the work so that each
worker takes whole vectors and the last one takes the remainder which may be misaligned""".split()
MAIN_NAMES = "IN_PTR OUT_PTR NUM_ELEMS STRIDE WORKER_ID mSCRATCH".split()
AUX_NAMES = dict(zip("abpqr", "aSCALE aBIAS VALUES_IN VALUES_OUT PARTIALS".split()))

# The tile's assembler has this macro built in. Linkers are quickest with one such section.
STACK_HEADER = r"""#pragma once
#define FUNCTION_IS_WORKER "ax"
.macro DEF_STACK_USAGE size target
.pushsection .stack_sizes, "", @progbits
.long \target
.uleb128 \size + 0x80000000
.popsection
.endm
"""

MACROS_HEADER = [
    same(r"""#pragma once
.macro BEGIN_FUNCTION NAME STACK FLAGS
.ifnc "\STACK", "NONE"
  DEF_STACK_USAGE \STACK \NAME
.endif
.section .text.\NAME, "\FLAGS"
.global \NAME
.type \NAME, @function"""),
    Twin(".balign 8", ".balign 4"),  # Only bundles need more than a word.
    same(r""".endm
.macro BEGIN_WORKER NAME STACK=0
BEGIN_FUNCTION \NAME \STACK FUNCTION_IS_WORKER"""),
    Twin(".worker", ".option norvc"),
    same('\\NAME:\n.endm\n.macro BEGIN_SUPERVISOR NAME STACK=0\n'
         'BEGIN_FUNCTION \\NAME \\STACK "ax"'),
    Twin(".supervisor", ".option norvc"),
    same("\\NAME:\n.endm\n.macro END_FUNCTION NAME\n.size \\NAME, . - \\NAME\n.endm"),
]


@dataclass
class Library:
    folder: Path
    files: dict[str, dict[str, int]] = field(default_factory=dict)  # The size of each function.
    entries: list[str] = field(default_factory=list)
    callee: dict[str, str] = field(default_factory=dict)
    built: set[str] = field(default_factory=set)  # The sides whose objects exist.

    def instructions(self) -> int:
        return sum(sum(sizes.values()) for sizes in self.files.values()) // 4

    def sources(self, side: str) -> list[Path]:
        return [self.folder / side / f"{stem}.S" for stem in self.files]

    def reached(self, entries: list[str]) -> set[str]:
        """The functions that an image of these entry points must hold."""
        found = set()
        for name in entries:
            found.add(name)
            while name in self.callee:
                name = self.callee[name]
                found.add(name)
        return found


class SourceFile:
    def __init__(self, library: Library, stem: str, random: Random) -> None:
        self.library, self.stem, self.random = library, stem, random
        self.sizes = library.files.setdefault(stem, {})
        self.expanded: list[str] = []
        self.code = [*self.comment(8), same('#include "Constants.h"'),
                     same('#include "poplar/StackSizeDefs.hpp"\n#include "Macros.h.S"\n')]
        named = [*zip(MAIN_NAMES, MAIN_REGISTERS),
                 *((AUX_NAMES[key], register) for key, register in AUX_REGISTERS.items())]
        self.code += [Twin(f"#define {name:16} {r.tile}", f"#define {name:16} {r.riscv}")
                      for name, r in named]
        offsets = [f"VERTEX_{word.upper()}_OFFSET" for word in random.sample(sorted({*PROSE}), 18)]
        self.code += [same(f"#define {name:32} {4 * i}") for i, name in enumerate(offsets)]
        shared = dict(random.sample(list(CONSTANTS.items()), 4))
        self.meanings = {**{name: register.tile for name, register in named},
                         **{name: str(4 * i) for i, name in enumerate(offsets)}, **shared}
        self.writer = Writer(random, [same(name) for name in MAIN_NAMES],
                             {key: same(name) for key, name in AUX_NAMES.items()},
                             [*offsets, *shared, *map(str, range(12))])

    def comment(self, lines: int) -> list[Twin]:
        return [same("  // " + " ".join(self.random.choices(PROSE, k=11))) for _ in range(lines)]

    def block(self, offset: int) -> list[Twin]:
        """Set-up, a branch or a repeat loop, to stand `offset` words into a function."""
        writer, random = self.writer, self.random
        code = [same(""), *self.comment(random.randrange(1, 4)),
                *writer.scalar(random.randint(2, 5))]
        kind = random.random()
        if kind < 0.45:
            code += [writer.skip("3f"), *writer.scalar(2), *writer.bundles(1), same("3:")]
        elif kind < 0.7:
            repeat = op("rpt $NUM_ELEMS, (2f - 1f) / 8 - 1", "bnez NUM_ELEMS, 2f")
            if (offset + words(code)) % 2 == 0:
                repeat = bundle(repeat, op("fnop", "nop"))
            code += [repeat, same("1:"), *writer.bundles(random.randint(2, 6)), same("2:")]
        return code

    def worker(self, name: str, helper: str | None, in_macro: bool) -> list[Twin]:
        code = [same(f"BEGIN_WORKER {name}" + (" 16" if helper else ""))]
        if helper:
            code += [op("add $sp, $mworker_base, -16", "addi sp, tp, -16"),
                     op("st32 $OUT_PTR, $sp, $mzero, 1", "sw OUT_PTR, 4(sp)"),
                     op(f"call $lr, {helper}", f"jal ra, {helper}")]
        size = self.random.uniform(0.3, 1.7) * (ENTRY_WORDS - 3)
        while words(code) < size:
            code += self.block(words(code))
            if in_macro and self.random.random() < 0.3:
                chosen, other = self.writer.scalar(2)
                code += [same(".if \\WIDTH == 2"), chosen, same(".else"),
                         Twin(other.tile, other.riscv), same(".endif")]
        return [*code, op("exitz $mzero", "ret"), same(f"END_FUNCTION {name}\n")]

    def define(self, name: str, code: list[Twin], callee: str | None, width: int = 2) -> None:
        self.sizes[name] = 4 * words(code)
        text = re.sub(r"\.if .*\n(.*)\n\.else\n(.*)\n\.endif", r"\1" if width == 2 else r"\2",
                      "\n".join(line.tile for line in code))
        context = ".supervisor" if "BEGIN_SUPERVISOR" in text else ".worker"
        text = re.sub(r"(?m)^(BEGIN_|END_|  //).*\n", "", text)
        text = re.sub(r"\w+", lambda word: self.meanings.get(word[0], word[0]), text)
        self.expanded.append(
            f'.section .text.{name}, "ax"\n{context}\n.balign 8\n.globl {name}\n'
            f".type {name}, @function\n{name}:\n{text}.size {name}, . - {name}\n")
        if callee:
            self.library.callee[name] = callee

    def new_entry(self) -> str:
        kind = self.random.choice(["float", "half", "int", "unsigned_int", "half_float_true"])
        name = f"__runCodelet_lib__{self.stem}Op{len(self.sizes)}___{kind}"
        self.library.entries.append(name)
        return name

    def add_workers(self, count: int) -> None:
        """Writes one worker out, or several as instances of one macro."""
        helper = f"helper{self.random.randrange(HELPERS)}" if self.random.random() < 0.15 else None
        self.code += self.comment(5)
        macro = f"KERNEL_{len(self.sizes)}"
        if count > 1:
            body = self.worker("\\NAME", helper, in_macro=True)
            self.code += [same(f".macro {macro} NAME WIDTH"), *body, same(".endm\n")]
        for i in range(count):
            name = self.new_entry()
            alias = f"VERTEX_{len(self.sizes)}"
            self.code.append(same(f"#define {alias} {name}"))
            width = 2 + i % 2 * 2
            if count > 1:
                self.code.append(same(f"{macro} {alias} {width}"))
            else:
                body = self.worker(alias, helper, in_macro=False)
                self.code += body
            self.define(name, body, helper, width)

    def add_supervisor(self) -> None:
        worker = self.library.entries[-1]
        name = self.new_entry()
        code = [*self.comment(4), same(f"BEGIN_SUPERVISOR {name} 24"),
                op("add $sp, $sp, -24", "addi sp, sp, -24"),
                *self.writer.scalar(self.random.randint(10, 50)),
                op(f"setzi $IN_PTR, {worker}", f"lui IN_PTR, %hi({worker})"),
                op("runall $IN_PTR, $sp, 0", "jalr IN_PTR"), op("sync 2", "fence"),
                op("add $sp, $sp, 24", "addi sp, sp, 24"), op("br $lr", "ret"),
                same(f"END_FUNCTION {name}\n")]
        self.code += code
        self.define(name, code, worker)

    def add_helper(self, name: str) -> None:
        code = [same(f"BEGIN_WORKER {name}"), *(self.writer.draw(MAIN) for _ in range(15)),
                op("br $lr", "ret"), same(f"END_FUNCTION {name}\n")]
        self.code += code
        self.define(name, code, None)

    def add_entries(self, count: int) -> None:
        while count:
            group = min(count, self.random.choice([1, 1, 1, 1, 1, 2, 2, 3, 4, 6]))
            self.add_workers(group)
            count -= group
            if count and self.random.random() < 0.2:
                self.add_supervisor()
                count -= 1


def generate(folder: Path, files: int, entries: int) -> Library:
    random = Random(7)
    library = Library(folder)
    write(folder, "include/Macros.h.S", MACROS_HEADER)
    write(folder, "include/Constants.h", [
        same("#pragma once"),
        *(same(f"#define {name} {value}") for name, value in CONSTANTS.items())])
    stack_header = folder / "riscv/include/poplar/StackSizeDefs.hpp"
    stack_header.parent.mkdir(exist_ok=True)
    stack_header.write_text(STACK_HEADER)

    (folder / "expanded").mkdir(exist_ok=True)
    counts = [1] * files
    weights = [random.lognormvariate(0, 1) for _ in counts]
    for i in random.choices(range(files), weights, k=entries - files):
        counts[i] += 1
    for i, count in enumerate(counts):
        source = SourceFile(library, f"Kernel{i}", random)
        for helper in range(i, HELPERS, files):
            source.add_helper(f"helper{helper}")
        source.add_entries(count)
        write(folder, f"{source.stem}.S", source.code)
        (folder / f"expanded/{source.stem}.S").write_text("".join(source.expanded))
    return library
