"""Measured lines as Markdown tables."""

from collections.abc import Sequence

from .measure import Contender
from .workspace import Cost, Growth, Line, Race

HEADINGS = {
    Race: ["Work", "Tessera", "Peak memory", "Fastest peer", "Ratio", "Goal", "Other peers"],
    Cost: ["Work", "Plain", "Time", "Peak memory", "Cost"],
    Growth: ["Work at 1x", "1x", "10x", "100x", "100x over 10x"],
}


def contenders(line: Line) -> list[Contender]:
    if isinstance(line, Race):
        return [line.ours, *line.peers]
    return [line.plain, line.extra] if isinstance(line, Cost) else line.sizes


def time(contender: Contender) -> str:
    seconds = contender.seconds
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def memory(contender: Contender) -> str:
    return "-" if contender.peak_bytes is None else f"{contender.peak_bytes / 2**20:.1f} MiB"


def ratio(slow: Contender, fast: Contender) -> str:
    return f"{slow.seconds / fast.seconds:.3g}x"


def cells(line: Line) -> list[str]:
    if isinstance(line, Cost):
        return [line.work, time(line.plain), time(line.extra), memory(line.extra),
                ratio(line.extra, line.plain)]
    if isinstance(line, Growth):
        return [line.work, *(f"{time(size)}, {memory(size)}" for size in line.sizes),
                ratio(line.sizes[2], line.sizes[1])]
    peers = sorted(line.peers, key=lambda peer: peer.seconds)
    shown = [f"{peer.name} {time(peer)}" for peer in peers] or ["-"]
    return [line.work, time(line.ours), memory(line.ours), shown[0],
            ratio(peers[0], line.ours) if peers else "-", line.goal, ", ".join(shown[1:]) or "-"]


def tables(lines: Sequence[Line]) -> str:
    text = []
    for kind, headings in HEADINGS.items():
        if body := [cells(line) for line in lines if type(line) is kind]:
            rows = [headings, ["---"] * len(headings), *body]
            text.append("".join("| " + " | ".join(row) + " |\n" for row in rows))
    return "\n".join(text)
