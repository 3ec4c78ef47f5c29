"""What each floating-point instruction should do."""

import math
import operator
import re
from decimal import Decimal

from formats import DIV0, F8, F16, F32, INV, NAN, OFLO, draw, join, signed, single, split

ESR, NANOO = 1 << 19, 1 << 20
COMPARISONS = {"cmp" + n: getattr(operator, n) for n in "eq ne lt le gt ge".split()}
ROUNDINGS = {1: math.ceil, 2: math.floor, 3: math.trunc, 4: lambda x: int(abs(x) + 0.5)}


def divide(x, y):
    if y:
        return x / y
    return NAN if x == 0 or x != x else math.copysign(math.inf, x) * math.copysign(1, y)


def precisely(function, x):
    return float(function(Decimal(x)))


def power(x, base):
    return x if x == math.inf else precisely(lambda d: (d * base).exp(), max(-200, min(x, 200)))


def logarithm(x, base):
    return NAN if x < 0 else precisely(lambda d: d.ln() / base, x)


def root(x):
    return NAN if x < 0 else precisely(Decimal.sqrt, x)


def tanh(x):
    if abs(x) < 1e-9:
        return x
    return precisely(lambda d: 1 - 2 / ((2 * d).exp() + 1), max(-30, min(x, 30)))


ARITHMETIC = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": divide,
    "absadd": lambda x, y: abs(x) + abs(y),
}
ELEMENTARY = {
    "exp": lambda x: power(x, 1), "exp2": lambda x: power(x, Decimal(2).ln()),
    "ln": lambda x: logarithm(x, 1), "log2": lambda x: logarithm(x, Decimal(2).ln()),
    "sigm": lambda x: 1 / (1 + power(-x, 1)), "tanh": tanh, "sqrt": root,
    "oox": lambda x: divide(1, x), "oorx": lambda x: divide(1, root(x)),
}


class FloatUnit:
    """Runs one instruction: reads `old` and `operands`, and updates `new`."""

    def __init__(self, mnemonic, operands, old, new):
        self.operands, self.old, self.new = operands, old, new
        bits, lanes, self.name = re.fullmatch(r"f(32|16|8)(?:v(\d))?(.*)", mnemonic).groups()
        self.lanes = int(lanes or 1)
        self.quarter = F8[old.formats >> 1]
        self.format = {"32": F32, "16": F16, "8": self.quarter}[bits]
        self.scale = 2.0 ** signed(old.scale, 6)
        self.sums = [F32.value(code) for code in old.acc]

    def run(self):
        """Returns the bits of operand a."""
        for names, method in [(ARITHMETIC, self.arithmetic), (ELEMENTARY, self.elementary),
                              (COMPARISONS, self.compare)]:
            if self.name in names:
                return method(names[self.name])
        if self.name != "clamp" and self.name.endswith(("amp", "slic")):
            return self.matrix()
        return getattr(self, "do_" + self.name)()

    # Operands and results

    def flag(self, flags, condition=True):
        self.new.status |= flags if condition else 0

    def codes(self, operand, format=None, count=None):
        return split(self.operands[operand], (format or self.format).bits, count or self.lanes)

    def number(self, code, format, raw=False):
        refused = format is F16 and not raw and math.isinf(format.value(code))
        self.flag(INV, refused or format.signals(code))
        return NAN if refused else format.value(code)

    def read(self, operand, format=None, count=None, raw=False):
        format = format or self.format
        return [self.number(c, format, raw) for c in self.codes(operand, format, count)]

    def random(self):
        outputs, self.new.random = draw(self.old.random)
        return outputs

    def dither(self, values, format):
        if not self.old.control & ESR:
            return values
        low, high = self.random()
        return [format.dither(single(x), r0 | r1 << format.bits) for x, r0, r1
                in zip(values, split(low, format.bits, 8), split(high, 8, 8))]

    def narrow(self, x, format):
        if format is F32:
            self.flag(OFLO, math.isfinite(x) and math.isinf(single(x)))
            return F32.code(single(x))
        x, to_nan = format.nearest(x), self.old.control & NANOO
        if abs(x) > format.largest:
            self.flag(OFLO | (INV if to_nan else 0), math.isfinite(x))
            x = NAN if to_nan else math.copysign(format.largest, x)
        return format.code(x)

    def write(self, values, format=None, stochastic=False):
        format = format or self.format
        if stochastic and format is not F32:
            values = self.dither(values, format)
        return join([self.narrow(x, format) for x in values], format.bits)

    def apply(self, function, *inputs):
        if any(map(math.isnan, inputs)):
            return NAN
        result = function(*inputs)
        self.flag(INV, math.isnan(result))
        self.flag(DIV0, math.isinf(result) and all(map(math.isfinite, inputs)))
        return result

    # Element by element

    def arithmetic(self, function):
        return self.write([self.apply(function, x, y) for x, y in zip(self.read(1), self.read(2))],
                          stochastic=True)

    def elementary(self, function):
        return self.write([self.apply(function, x) for x in self.read(1)])

    def do_sum(self):
        x = self.read(1)
        return self.write(list(map(operator.add, x[::2], x[1::2])), F32)

    def compare(self, relation):
        x, y = self.read(1, raw=True), self.read(2, raw=True)
        self.flag(INV, any(map(math.isnan, x + y)))
        return join([-relation(p, q) for p, q in zip(x, y)], self.format.bits)

    def pick(self, choose, first, second):
        f = self.format
        x, y = self.number(first, f, raw=True), self.number(second, f, raw=True)
        if f.signals(first) or f.signals(second):
            return f.nan
        if x != x and y != y:
            return first
        return f.code(choose((v for v in (x, y) if v == v), key=lambda v: (v, math.copysign(1, v))))

    def pick_each(self, choose, firsts, seconds):
        return join([self.pick(choose, *pair) for pair in zip(firsts, seconds)], self.format.bits)

    def do_max(self):
        return self.pick_each(max, self.codes(1), self.codes(2))

    def do_min(self):
        return self.pick_each(min, self.codes(1), self.codes(2))

    def do_absmax(self):
        sizes = [[c % self.format.sign for c in self.codes(i)] for i in (1, 2)]
        return self.pick_each(max, *(sizes if self.lanes == 1 else sizes[::-1]))

    def do_maxc(self):
        return self.pick_each(max, self.codes(1)[::2], self.codes(1)[1::2])

    def do_clamp(self):
        low, high = self.read(2, count=2, raw=True)
        f = self.format
        return join([f.nan if any(map(math.isnan, (x, low, high))) else
                     f.code(high) if x > high else self.pick(max, f.code(x), f.code(low))
                     for x in self.read(1, raw=True)], f.bits)

    def do_class(self):
        def classify(code):
            x = self.format.value(code)
            if math.isnan(x):
                return 1 if self.format.signals(code) else 2
            negative, positive = ((3, 8) if math.isinf(x) else (5, 6) if x == 0 else
                                  (4, 7) if self.format.fields(code)[0] else (9, 10))
            return negative if code & self.format.sign else positive
        return join(map(classify, self.codes(1)), 8)

    def do_grand(self):
        return self.write([(sum(split(r, 5, 12)) - 186) / 32 for r in self.random()])

    def do_rmask(self):
        bits, chance = self.format.bits, self.operands[2]
        return join([code if chance >> 16 & 1 or r % 65536 < chance % 65536 else 0
                     for code, r in zip(self.codes(1), split(self.random()[0], bits, 4))], bits)

    # Conversions

    def do_tof32(self):
        return self.write(self.read(1, raw=True), F32)

    def do_tof16(self):
        x = self.read(1)
        if self.format is not F32:
            return self.write([v * self.scale for v in x], F16)
        self.flag(INV, any(map(math.isinf, x)))
        halves = self.write([NAN if math.isinf(v) else v for v in x], F16, stochastic=True)
        return halves if self.lanes > 1 else join([halves] * 2, 16)

    def do_tof8(self):
        result = self.write([v * self.scale for v in self.read(1)], self.quarter, stochastic=True)
        return result if self.lanes > 2 else join([result] * 2, 16)

    def do_fromi32(self):
        return self.write([signed(self.operands[1])])

    def do_fromui32(self):
        return self.write([self.operands[1]])

    def integer(self, least):
        [x] = self.read(1)
        fits = math.isfinite(x) and 0 <= round(x) - least < 2**32
        self.flag(INV, not fits)
        return round(x) if fits else least

    def do_toi32(self):
        return self.integer(-2**31)

    def do_toui32(self):
        return self.integer(0)

    def do_int(self):
        [x] = self.read(1)
        rounding = ROUNDINGS.get(self.operands[2] % 8, round)
        return self.write([math.copysign(rounding(x), x) if math.isfinite(x) else x])

    def do_sufromui(self):
        n = 2**self.format.bits
        return self.write([(2 * code - (n - 1)) / (2 * n) for code in self.codes(1)])

    # Accumulators

    def set_sum(self, index, *terms):
        self.new.acc[index] = F32.code(single(sum(map(single, terms), -0.0)))

    def read_out(self, indices, format=None):
        format = format or self.format
        values = [self.sums[i] for i in indices]
        self.flag(OFLO | (INV if format is F16 else 0), any(map(math.isinf, values)))
        if format is F16:
            values = [NAN if math.isinf(v) else v for v in values]
        return self.write(values, format, stochastic=True)

    def product(self, x, y):
        return self.apply(operator.mul, x, y)

    def gather(self, terms):
        for i, term in enumerate(terms):
            self.set_sum(2 * i, self.sums[2 * i], term)

    def do_acc(self):
        self.gather(self.read(0))

    def do_sqacc(self):
        self.gather([x * x for x in self.read(0)])

    def do_absacc(self):
        self.sums = list(map(abs, self.sums))
        self.gather(map(abs, self.read(0)))

    def do_cmac(self):
        products = list(map(operator.mul, self.read(0), self.read(1)))
        self.gather(map(operator.add, products[::2], products[1::2]))

    def do_mac(self):
        self.gather(map(self.product, self.read(0), self.read(1)))

    def do_aop(self):
        self.gather([self.product(x, y) for y in self.read(1) for x in self.read(0)])

    def do_mix(self):
        p, q = (self.number(code, F16) for code in split(self.old.tas, 16, 2))
        for i, (x, y) in enumerate(zip(self.read(1), self.read(2))):
            self.set_sum(2 * i, p * x + q * y)
        return self.do_gacc()

    def do_axpy(self):
        for i, (x, y) in enumerate(zip(self.read(1), self.read(2))):
            self.set_sum(2 * i, self.product(self.number(self.old.tas, F32), x), y)
        return self.read_out([0, 2])

    def do_gacc(self):
        return self.read_out([0, 2, 4, 6])

    def do_gina(self):
        n = self.operands[2] % 2 + (self.operands[2] >> 1 & 1) * (len(self.sums) - 16)
        self.new.acc[n:n + 16:2] = self.old.acc[n + 4:n + 16:2] + list(map(F32.code, self.read(1)))
        return self.read_out([n, n + 2])

    def do_istacc(self):
        phase, acc = self.operands[3] % 2, self.old.acc
        self.new.acc[2 * phase:16:4] = [join(p, 16) for p in zip(self.codes(1), self.codes(2))]
        if phase == 0:
            self.new.acc[1:4:2] = acc[5:8:2]
        return join(acc[1:4:2], 32)

    def do_stacc(self):
        phase, acc = self.operands[1] % 2, self.old.acc
        if phase == 0:
            self.new.acc[1:12:2] = acc[4:16:2]
        else:
            self.new.acc[1:8:2] = acc[5:12:2]
        return join(acc[phase:4:2], 32)

    # AMP and SLIC

    def matrix(self):
        engines, phase, column = self.operands[3]
        is_amp, scalar = self.name.endswith("amp"), self.format is F32
        sets = 2 if self.name[4] == "v" else 1
        partial, output = (F32 if letter == "s" else F16 for letter in self.name[0:3:2])
        entering = self.read(2, partial, 2 if scalar else 2 * sets)
        for s in range(sets):
            k = (phase - s) % (8 if is_amp else 2) if scalar else phase
            for u in range(8 * s, 8 * s + 2 * engines):
                weight = self.old.weights[4 * u + (k >> scalar if is_amp else column)]
                term = self.scalar_term(weight, s, k) if scalar else self.dot(weight)
                new = entering[u % 2 + (0 if scalar else 2 * s)]
                is_last = u % 8 // 2 == engines - 1
                self.step_unit(u, term, new if is_last else None, is_amp, k, scalar and k % 2)
        if scalar and sets == 2:
            [b] = self.codes(1)
            self.new.tas = b if F32.fields(b)[0] else b & F32.sign
            first = 16 * (phase % 2) + (is_amp and phase >= 2)
        else:
            first = int(is_amp and phase > 0)
        return self.read_out([first + n for n in (0, 2, 16, 18)][:len(entering)], output)

    def scalar_term(self, weight, s, k):
        x = self.number(self.old.tas if s else self.operands[1], F32)
        return self.product(x, self.number(split(weight, 32, 2)[k % 2], F32))

    def dot(self, weight):
        f, scale = (F16, 1) if self.format is F16 else (F8[self.old.formats % 2], self.scale)
        weights = [self.number(code, f) for code in split(weight, f.bits, self.lanes)]
        return sum((w * x * scale for w, x in zip(weights, self.read(1))), -0.0)

    def step_unit(self, u, term, entering, is_amp, phase, holds):
        even, odd = 2 * u, 2 * u + 1
        if holds:
            return self.set_sum(even, self.sums[even], term)
        above = (odd if is_amp and phase else even) + 4
        arriving = self.old.acc[above] if entering is None else F32.code(entering)
        if is_amp:
            self.set_sum(even, self.sums[even if phase else odd], term)
            self.new.acc[odd] = arriving
        else:
            self.set_sum(even, F32.value(arriving), term)
