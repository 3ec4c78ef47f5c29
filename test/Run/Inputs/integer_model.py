"""What each integer, memory and branch instruction should do."""

import re

from formats import join, signed, split


def elements(bits, order):
    """A permutation, written as the source of each element from the lowest up."""
    def permute(b, d=0):
        sources = {"b": split(b, bits, 4), "d": split(d, bits, 4)}
        return join([sources[name[0]][int(name[1])] for name in order.split()], bits)
    return permute


INTEGER = {
    "abs": lambda b: 0 if b == 2**31 else abs(signed(b)),
    "add": lambda b, d: b + d,
    "sub": lambda b, d: b - d,
    "mul": lambda b, d: b * d,
    "max": lambda b, d: max(signed(b), signed(d)),
    "min": lambda b, d: min(signed(b), signed(d)),
    "cmpeq": lambda b, d: b == d,
    "cmpne": lambda b, d: b != d,
    "cmpslt": lambda b, d: signed(b) < signed(d),
    "cmpult": lambda b, d: b < d,
    "shl": lambda b, d: b * 2**(d % 32),
    "shr": lambda b, d: b // 2**(d % 32),
    "shrs": lambda b, d: signed(b) // 2**(d % 32),
    "setzi": lambda b: b,
    "atom": lambda b: b,
    "and": lambda b, d: b & d,
    "andc": lambda b, d: b & ~d,
    "or": lambda b, d: b | d,
    "xor": lambda b, d: b ^ d,
    "xnor": lambda b, d: ~(b ^ d),
    "not": lambda b: ~b,
    "popc": lambda b: f"{b:b}".count("1"),
    "clz": lambda b: 32 - b.bit_length(),
    "cms": lambda b: len(re.match(r"0+|1+", f"{b:032b}")[0]) - 1,
    "bitrev8": lambda b: join([int(f"{x:08b}"[::-1], 2) for x in split(b, 8, 4)], 8),
    "roll8l": elements(8, "b3 d0 d1 d2"),
    "roll8r": elements(8, "b1 b2 b3 d0"),
    "shuf8x8lo": elements(8, "b0 d0 b1 d1"),
    "shuf8x8hi": elements(8, "b2 d2 b3 d3"),
    "sort8x8lo": elements(8, "b0 b2 d0 d2"),
    "sort8x8hi": elements(8, "b1 b3 d1 d3"),
    "sort8": elements(8, "b0 b2 b1 b3"),
    "swap8": elements(8, "b1 b0 b3 b2"),
    "roll16": elements(16, "b1 d0"),
    "sort4x16lo": elements(16, "b0 d0"),
    "sort4x16hi": elements(16, "b1 d1"),
    "roll32": elements(32, "b1 d0"),
    "sort4x32lo": elements(32, "b0 d0"),
    "sort4x32hi": elements(32, "b1 d1"),
    "tapack": lambda b, d, e: pack([b, d, e]),
}
INTEGER.update({name + "64": INTEGER[name] for name in ["and", "andc", "or", "not"]})

CONDITIONS = {
    "z": lambda a: a == 0, "nz": lambda a: a != 0, "nzdec": lambda a: a != 0,
    "neg": lambda a: signed(a) < 0, "pos": lambda a: signed(a) >= 0,
}

# For each of the three packed addresses, what is transferred there and the operand it concerns.
PACED = {
    "ld2x64pace": [("ld64", 0), ("ld64", 1), None],
    "ld64a32pace": [("ld64", 0), ("ld32", 1), None],
    "ld64b16pace": [("ld64", 0), ("ldb16", 1), None],
    "ldst64pace": [("ld64", 0), None, ("st64", 1)],
    "ld2xst64pace": [("ld64", 0), ("ld64", 0), ("st64", 1)],
    "st64pace": [None, None, ("st64", 0)],
}


def pack(addresses):
    p0, p1, p2 = (p % 2**21 for p in addresses)
    return join([p0 + (p2 % 2**11 << 21), p1 + (p2 >> 11 << 21)], 32)


def size_of(transfer):
    return int(re.search(r"\d+", transfer)[0]) // 8


class MemoryUnit:
    """Runs a load or a store. It first aims the instruction, by choosing its address operands."""

    def __init__(self, arena, operands, rng):
        self.arena, self.operands, self.rng = arena, operands, rng

    def transfer(self, name, address, data=0):
        size = size_of(name)
        if name.startswith("st"):
            return self.arena.write(address, size, data)
        value = self.arena.read(address, size)
        if name.startswith("ldb"):
            return join([value] * (4 // size), 8 * size)
        return signed(value, 8 * size) % 2**32 if name.startswith("lds") else value

    def aim(self, operand, offset, name, element=None):
        """Sets an operand so that it and the offset add up to a valid address."""
        address = self.arena.choose(size_of(name), name.startswith("st"), element)
        self.operands[operand] = (address - offset) % 2**32
        return address

    def run(self, mnemonic):
        """Returns the new values of the operands that are written, by position."""
        if mnemonic in PACED:
            return self.paced(PACED[mnemonic])
        if mnemonic.startswith("ldd16"):
            return self.with_delta(mnemonic)
        return getattr(self, mnemonic, lambda: self.single(mnemonic))()

    def single(self, mnemonic):
        name, (a, _, d, e) = mnemonic.removesuffix("step"), self.operands
        offset = size_of(name) * e
        if name == mnemonic:
            return {0: self.transfer(name, self.aim(1, d + offset, name), a)}
        return {0: self.transfer(name, self.aim(1, d, name), a), 2: d + offset}

    def stm32(self):
        a, _, d = self.operands
        return {0: self.transfer("st32", self.aim(1, 4 * d, "st32"), a)}

    def stm32step(self):
        a, _, d = self.operands
        address = self.aim(1, 0, "st32")
        return {0: self.transfer("st32", address, a), 1: address + 4 * d}

    def with_delta(self, mnemonic):
        paired = "v2" in mnemonic
        data = {"b16": "ldb16", "a32": "ld32", "a64": "ld64"}[mnemonic[-3:]]
        deltas = "ld32" if paired else "ldz16"
        at = self.aim(2, split(self.operands[3], 16, 2)[paired], data, 0)
        following = self.aim(1, 0, deltas, 1)
        return {0: self.transfer(data, at), 1: following + size_of(deltas),
                3: self.transfer(deltas, following)}

    def ld64a32(self):
        sparse = self.transfer("ld32", self.aim(2, self.operands[3] % 2**16, "ld32", 0))
        dense = self.aim(1, 0, "ld64", 1)
        return {0: sparse << 32 | self.transfer("ld64", dense) << 64, 1: dense + 8}

    def ldb16b16(self):
        first, second = (self.arena.choose(2, False, element) for element in (0, 1))
        # The halves of d wrap by themselves, so sometimes one is about to.
        base = max(first, second) - self.rng.choice([0xFFFE, 0x9000])
        upper, lower, minis = first - base, second - base, self.operands[3]
        self.operands[1:3] = base, join([lower, upper], 16)
        return {0: join([self.transfer("ldb16", at) for at in (first, second)], 32),
                2: join([lower + 2 * (minis % 16 + 1), upper + 2], 16), 3: minis >> 4}

    def paced(self, transfers):
        pair, (strides, selectors) = len(self.operands) - 3, self.operands[-2:]
        steps = [1] + [signed(field, 10) for field in split(strides, 10, 3)]
        before = [self.rng.getrandbits(21) for _ in transfers]
        after, loaded = list(before), {}
        for i, used in enumerate(transfers):
            if not used:
                continue
            name, operand = used
            before[i] = self.arena.choose(size_of(name), name.startswith("st"), i)
            after[i] = before[i] + size_of(name) * steps[selectors % 4]
            selectors //= 4
            value = self.transfer(name, before[i], self.operands[operand])
            loaded.setdefault(operand, []).append(value or 0)
        self.operands[pair] = pack(before) | self.rng.getrandbits(1) << 63
        return {**{i: join(values, 64) for i, values in loaded.items()}, pair: pack(after)}
