"""Prints checks of tile/Layouts.h, in C or in assembly, from the layouts' names alone."""

import itertools
import random
import re
import sys

LAYOUTS = """ncdhw ndhwc nCdhw16c NCdhw16n16c nCdhw32c NCdhw32n16c NCdhw32n32c
gOdhwi16o gOIdhw16i16o gIOdhw16i16o""".split()


def walk(layout, sizes):
    """Yields the index in each slot of memory, the slots that pad a block included."""
    parts = re.findall(r"(\d*)(\D)", layout)
    block = {axis: int(lanes) for lanes, axis in parts if lanes}
    starts = [range(int(lanes)) if lanes else
              range(0, sizes[axis.lower()], block.get(axis.lower(), 1)) for lanes, axis in parts]
    for slot in itertools.product(*starts):
        index = dict.fromkeys(sizes, 0)
        for (_, axis), step in zip(parts, slot):
            index[axis.lower()] += step
        yield index


def cases():
    rng = random.Random(1)
    for layout, channels in itertools.product(LAYOUTS, [(33, 17), (16, 32), (5, 40)]):
        axes = "goidhw" if layout[0] == "g" else "ncdhw"
        sizes = dict(zip(axes, (2, *channels, *rng.sample([1, 2, 3], 3))[-len(axes):]))
        real = [(offset, index) for offset, index in enumerate(walk(layout, sizes))
                if all(index[axis] < sizes[axis] for axis in axes)]
        for offset, index in rng.sample(real, 20) + real[-1:]:
            # Sums show that each argument is parenthesised.
            arguments = [f"{index[a]}+0" for a in axes] + [f"{sizes[a] - 1}+1" for a in axes[1:]]
            yield f"LAYOUT_OFFSET_{layout}({', '.join(arguments)})", offset


print("#include <tile/Layouts.h>")
if sys.argv[1] == "c":
    print("#include <assert.h>")
    for call, offset in cases():
        print(f'static_assert(2 * {call} == {2 * offset}, "");')
else:
    print(".macro SAME before got want\n.if \\got != \\want\n.err\n.endif\n.endm")
    for call, offset in cases():
        print(f"SAME 1 {call} {offset}")
