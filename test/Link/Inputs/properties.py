"""Links seeded random objects, and checks each image against the rules of placement."""

import itertools
import json
import subprocess
from pathlib import Path
from random import Random

import elf

ELEMENT, FETCH_AHEAD, NOP = 0x4000, 64, 0x19E00000
DATA = [(".rodata", elf.ALLOC, elf.PROGBITS), (".data", elf.ALLOC | elf.WRITE, elf.PROGBITS),
        (".bss", elf.ALLOC | elf.WRITE, elf.NOBITS), (".own", elf.ALLOC, elf.PROGBITS),
        (".data.interleaved", elf.ALLOC | elf.WRITE, elf.PROGBITS)]
# By type: bytes, field, scale, and whether it counts from the base of memory.
FIELDS = {3: (4, 0xFFFFF, 1, False), 4: (4, 0xFFFFFFFF, 1, False), 5: (8, 2**64 - 1, 1, False),
          6: (2, 0xFFFF, 4, True), 7: (4, 0x3FFFF, 4, False), 8: (4, 0x7FFFF, 4, False),
          9: (4, 0xF0FFF, 4, True), 14: (2, 0xFFFF, 8, False), 15: (2, 0xFFFF, 16, False),
          16: (2, 0xFFFF, 32, False), 17: (4, 0x1FFFFF, 1, False)}


def link(*args):
    subprocess.run(["tile-ld", *args], check=True)


def code(name, context, words, align):
    return elf.Section(".text." + name, elf.ALLOC | elf.EXEC, NOP.to_bytes(4, "little") * words,
                       align, symbols={name: 0, context: 0})


def data(rng, name, budget):
    prefix, flags, kind = rng.choice(DATA)
    size = rng.choice([0, rng.randrange(1, 64), rng.randrange(1, 64), rng.randrange(budget)])
    contents = bytes(size) if kind == elf.NOBITS else rng.randbytes(size)
    return elf.Section(prefix if prefix == ".own" else f"{prefix}.{name}", flags, contents,
                       rng.choice([1, 2, 4, 4, 8, 8, 16, 32, 1024]), kind, {name: 0})


def name_of(section):
    return next(iter(section.symbols))


def add_relocations(rng, sections):
    for section in sections:
        if section.flags & elf.EXEC or section.type == elf.NOBITS:
            continue
        for offset in range(rng.randrange(8), min(len(section.data), 64) - 8, 9):
            kind, target = rng.choice(list(FIELDS)), rng.choice(sections)
            scale = FIELDS[kind][2]
            out_of_reach = kind in (6, 9, 14) and (
                len(target.data) >= 64 or (kind == 14 and "interleaved" in target.name))
            if target.align >= scale and not out_of_reach:
                addend = rng.randrange(len(target.data) // scale + 1) * scale
                section.relocations.append((offset, kind, name_of(target), addend))


def random_program(rng, target):
    sections = [code(f"c{i}", rng.choice(["$s", "$w"]),
                     rng.choice([0, rng.randrange(1, 9), rng.randrange(1500)]),
                     rng.choice([4, 4, 8, 8, 64])) for i in range(rng.randrange(1, 30))]
    room = len(elf.TARGETS[target].usable) // 4
    for i in range(rng.randrange(1, 40)):
        sections.append(data(rng, f"d{i}", room // 2 + 1))
        room -= len(sections[-1].data) * 3 // 8
    rng.shuffle(sections)
    add_relocations(rng, sections)
    return sections


def overlap(a, b):
    return max(a.start, b.start) < min(a.stop, b.stop)


def check_bytes(image, memory, section, address):
    expected = bytearray(section.data)
    for offset, kind, symbol, addend in section.relocations:
        size, mask, scale, relative = FIELDS[kind]
        word = image.load(address + offset, size)
        bits = [bit for bit in range(64) if mask >> bit & 1]
        stored = sum((word >> bit & 1) << i for i, bit in enumerate(bits))
        assert stored * scale + relative * memory.base == image.symbols[symbol] + addend
        before = int.from_bytes(expected[offset:offset + size], "little")
        expected[offset:offset + size] = (before & ~mask | word & mask).to_bytes(size, "little")
    assert image.memory[address:address + len(expected)] == expected


def check_image(image, memory, sections, reserved):
    places = {"$s": [], "$w": [], "data": [image.sections[".stack.supervisor"],
                                           image.sections[".stack.workers"]]}
    for section in sections:
        address = image.symbols[name_of(section)]
        assert address % section.align == 0
        assert address >= memory.region1 or "interleaved" not in section.name
        check_bytes(image, memory, section, address)
        if section.data:
            kind = next((name for name in section.symbols if name[0] == "$"), "data")
            places[kind].append(range(address, address + len(section.data)))

    for group in (sum(places.values(), []), image.segments):
        assert all(r.start in memory.usable and r.stop <= memory.usable.stop for r in group)
        assert not any(overlap(a, b) for a, b in itertools.combinations(group + reserved, 2))
    assert all(s.stop <= w.start for s in places["$s"] for w in places["$w"])
    for text in places["$s"] + places["$w"]:
        assert text.stop <= memory.region1
        last = (text.stop - 4 + FETCH_AHEAD) // ELEMENT
        fetched = range(text.start // ELEMENT * ELEMENT, min((last + 1) * ELEMENT, memory.region1))
        assert not any(overlap(fetched, place) for place in places["data"])


def placement(rng):
    target = rng.choice(list(elf.TARGETS))
    memory = elf.TARGETS[target]
    sections = random_program(rng, target)
    for i in range(3):
        elf.write_object(f"{i}.o", target, sections[i::3])
    starts = rng.sample(range(memory.usable.start, memory.usable.start + 0x10000, 512), 3)
    reserved = [range(start, start + rng.randrange(1, 512)) for start in starts[:rng.randrange(4)]]
    link("0.o", "1.o", "2.o", "-o", "a.elf", f"--worker-stack={8 * rng.randrange(40)}",
         *(f"--reserve={r.start}:{r.stop}" for r in reserved))
    check_image(elf.Image("a.elf"), memory, sections, reserved)


def least_padding(rng):
    """No order of the same sections ends lower."""
    shapes = [(rng.randrange(5), rng.choice([4, 8])) for _ in range(rng.randrange(2, 7))]
    shapes.append((rng.randrange(1, 5), rng.choice([4, 8])))
    start = rng.choice([0x4C010, 0x4C014])
    elf.write_object("a.o", "ipu2", [code(f"c{i}", "$w", *s) for i, s in enumerate(shapes)])
    link("a.o", "-o", "a.elf", f"--reserve=0x4c000:{start}")

    def end(order):
        address = start
        for words, align in order:
            address += -address % align + 4 * words if words else 0
        return address

    assert elf.Image("a.elf").sections[".text"].stop == min(
        map(end, set(itertools.permutations(shapes))))


def tiles_equal_single_links(rng):
    """On any number of threads, each image has the bytes of that tile linked alone."""
    sections = random_program(rng, "ipu2")
    for i in range(5):
        elf.write_object(f"{i}.o", "ipu2", sections[i::5])
    Path("lib.a").unlink(missing_ok=True)
    subprocess.run(["llvm-ar", "rc", "lib.a", "1.o", "2.o"], check=True)
    tiles = [{"tiles": str(tile), "objects": rng.sample(["3.o", "4.o"], 2),
              "codelets": [name_of(s) for s in rng.choices(sections, k=rng.randrange(5))],
              "defsym": {"ROWS": rng.randrange(3)}} for tile in range(150)]
    Path("tiles.json").write_text(json.dumps({"format": 1, "tiles": tiles}))
    common = ["0.o", "lib.a", "--icf=all", "--supervisor-stack=64", "--worker-stack=64"]
    outputs = set()
    for threads in (1, 2, 7):
        link(*common, "--tiles=tiles.json", f"-j{threads}", "-o", "all.a", "-Map=map",
             "--stack-json=stack", "--report=report")
        outputs.add(tuple(Path(name).read_bytes() for name in ("all.a", "map", "stack", "report")))
    assert len(outputs) == 1
    link(*common, "--tiles=tiles.json", "--out-dir=out")
    for tile in rng.sample(tiles, 12):
        link(*common, *tile["objects"], *(f"--codelet={name}" for name in tile["codelets"]),
             f"--defsym=ROWS={tile['defsym']['ROWS']}", "-o", "a.elf")
        assert Path("a.elf").read_bytes() == Path(f"out/t_{tile['tiles']}.elf").read_bytes()


for check, seeds in ((placement, 100), (least_padding, 100), (tiles_equal_single_links, 3)):
    for seed in range(seeds):
        print(check.__name__, "seed", seed, flush=True)
        check(Random(seed))
