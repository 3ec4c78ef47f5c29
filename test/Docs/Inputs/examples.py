"""Writes an example's inputs as NAME.bin, and prints the dump that they must give."""

import itertools
import operator
import random
import struct
import sys

random.seed(1)


def save(name, kind, values):
    with open(name + ".bin", "wb") as file:
        file.write(struct.pack(f"<{len(values)}{kind}", *values))


def sparse():
    matrix = {2: {3: 4.0, 0: -3.0, 1: 7.0}, 1: {}}
    vector = [3.0, -5.0, 11.0, 2.0]
    save("meta", "H", [len(matrix)] + [
        n for row, columns in matrix.items() for n in (row, len(columns), *columns)])
    save("weights", "f", [w for columns in matrix.values() for w in columns.values()])
    save("input", "f", vector)
    return "output", [sum(w * vector[c] for c, w in matrix.get(r, {}).items()) for r in range(4)]


def elementwise(operation, kind):
    code, function = {"add": (1, operator.add), "sub": (2, operator.sub),
                      "mul": (3, operator.mul), "max": (4, max)}[operation]
    type_code, letter, count = {"f16": (0x10, "e", 8), "f32": (0x20, "f", 4)}[kind]
    left, right = (random.sample(range(1, 40), count) for _ in range(2))
    save("state", "B", [code, type_code])
    save("left", letter, left)
    save("right", letter, right)
    return "result", list(map(function, left, right))


def reorder():
    samples, channels, places = 2, 20, 12
    return "output", [
        1 + (n * channels + block + lane) * places + place if block + lane < channels else 0
        for n, block, place, lane
        in itertools.product(range(samples), (0, 16), range(places), range(16))]


def ndrange():
    groups, size, offset = (4, 1, 3), (2, 2, 1), (7, 50, 900)
    save("state", "I", groups + size + offset)

    def walk(extent):
        return [index[::-1] for index in itertools.product(*map(range, extent[::-1]))]

    return "ids", [size[axis] * group[axis] + local[axis] + offset[axis]
                   for group in walk(groups) for local in walk(size) for axis in range(3)]


symbol, values = globals()[sys.argv[1]](*sys.argv[2:])
print(f"{symbol}:", *(f"{value:g}" for value in values))
