"""The tile's number formats, worked out from their fields with no library's help."""

import math
from dataclasses import dataclass

INV, DIV0, OFLO = 1, 2, 4
NAN = math.nan


@dataclass(frozen=True)
class Format:
    bits: int
    fraction: int
    bias: int
    largest: float
    nan: int

    @property
    def least_exponent(self):
        return 1 - self.bias

    @property
    def sign(self):
        return 1 << self.bits - 1

    def fields(self, code):
        return divmod(code % self.sign, 1 << self.fraction)

    def value(self, code):
        exponent, fraction = self.fields(code)
        if self.bits == 8 and code == self.nan:
            return NAN
        if self.bits > 8 and exponent == 2 * self.bias + 1:
            size = NAN if fraction else math.inf
        elif exponent:
            size = math.ldexp(1 + fraction / 2**self.fraction, exponent - self.bias)
        else:
            size = 0.0 if self.bits == 32 else fraction * self.spacing(0)
        return -size if code & self.sign else size

    def signals(self, code):
        quiet = self.bits > 8 and code >> self.fraction - 1 & 1
        return math.isnan(self.value(code)) and not quiet

    def spacing(self, x):
        exponent = math.frexp(x)[1] - 1 if x else self.least_exponent
        return 2.0 ** (max(exponent, self.least_exponent) - self.fraction)

    def nearest(self, x):
        """Ties go to even. The exponent has no upper bound."""
        if not math.isfinite(x):
            return x
        return math.copysign(round(x / self.spacing(x)) * self.spacing(x), x)

    def dither(self, x, noise):
        if not math.isfinite(x) or x == 0:
            return x
        below = max(0, self.least_exponent - (math.frexp(x)[1] - 1))
        if below > self.fraction + 1:
            return math.copysign(0, x)
        steps = 2 ** ((23 if self.bits == 16 else 10) - self.fraction + below)
        size = math.floor(abs(x) / self.spacing(x) + noise % steps / steps) * self.spacing(x)
        return math.copysign(size, x)

    def code(self, x):
        """The bits of a value that the format has."""
        if math.isnan(x):
            return self.nan
        sign = self.sign if math.copysign(1, x) < 0 and (x or self.bits > 8) else 0
        if math.isinf(x):
            return sign | 2 * self.bias + 1 << self.fraction
        exponent = round(math.log2(self.spacing(x))) + self.fraction - self.least_exponent
        return sign | (exponent << self.fraction) + int(abs(x) / self.spacing(x))


F32 = Format(32, 23, 127, (2 - 2**-23) * 2.0**127, 0x7FD9C07E)
F16 = Format(16, 10, 15, 65504, 0x7ECE)
F8 = [Format(8, 2, 16, 57344, 0x80), Format(8, 3, 8, 240, 0x80)]


def single(x):
    """Rounds to f32, which overflows to infinity and has no denormals."""
    x = F32.nearest(x)
    if abs(x) > F32.largest:
        return math.copysign(math.inf, x)
    return math.copysign(0, x) if abs(x) < 2.0**-126 else x


def split(value, bits, count):
    return [value >> bits * i & (1 << bits) - 1 for i in range(count)]


def join(elements, bits):
    return sum(e % (1 << bits) << bits * i for i, e in enumerate(elements))


def signed(value, bits=32):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def rotate(x, by):
    return (x << by | x >> 64 - by) % 2**64


def draw(state):
    """Returns xoroshiro128aox's next two outputs, and its state after them."""
    s0, s1 = split(state, 64, 2)
    outputs = []
    for _ in range(2):
        outputs.append(s0 ^ s1 ^ (rotate(s0 & s1, 1) | rotate(s0 & s1, 2)))
        s0, s1 = rotate(s0, 55) ^ s0 ^ s1 ^ (s0 ^ s1) << 14 & 2**64 - 1, rotate(s0 ^ s1, 36)
    return outputs, join([s0, s1], 64)
