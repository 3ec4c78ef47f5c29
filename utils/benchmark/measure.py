"""Runs contenders in turn, checks what they write, and times them."""

import os
import shutil
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]
Pipeline = Sequence[Command]

CORES = 2
MAX_RUNS = 50


class Failure(Exception):
    """A program failed, or wrote the wrong thing."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise Failure(message)


@dataclass
class Contender:
    """One way to do a piece of work.

    Its jobs run two at a time in an empty folder, job N with its standard output in `stdout.N`
    and its standard error in `stderr`. `check` is given that folder and raises Failure.
    """

    name: str
    jobs: Sequence[Pipeline]
    check: Callable[[Path], None]
    status: int = 0
    samples: list[float] = field(default_factory=list)
    peak_bytes: int | None = None

    @property
    def seconds(self) -> float:
        return statistics.median(self.samples)


def start(pipeline: Pipeline, output: int, errors: int) -> set[int]:
    pids, source = set(), None
    for i, command in enumerate(pipeline):
        reader, writer = os.pipe() if i + 1 < len(pipeline) else (None, os.dup(output))
        streams = [(writer, 1), (errors, 2)] + ([] if source is None else [(source, 0)])
        pids.add(os.posix_spawn(command[0], tuple(command), {"PATH": os.environ["PATH"]},
                                file_actions=[(os.POSIX_SPAWN_DUP2, *s) for s in streams]))
        os.close(writer)
        if source is not None:
            os.close(source)
        source = reader
    return pids


def run(jobs: Sequence[Pipeline], folder: Path, status: int = 0) -> float:
    """Runs the jobs in `folder`, made afresh, and returns the seconds that they took."""
    os.chdir(folder.parent)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    os.chdir(folder)
    waiting = list(enumerate(jobs))[::-1]
    running: list[set[int]] = []
    statuses = set()
    with open("stderr", "ab") as errors:
        began = time.perf_counter()
        while waiting or running:
            while waiting and len(running) < CORES:
                number, job = waiting.pop()
                with open(f"stdout.{number}", "wb", buffering=0) as output:
                    running.append(start(job, output.fileno(), errors.fileno()))
            pid, result = os.wait()
            statuses.add(os.waitstatus_to_exitcode(result))
            running = [pids - {pid} for pids in running if pids - {pid}]
        seconds = time.perf_counter() - began
    require(statuses == {status}, f"{jobs[0][-1][0]} exited with {sorted(statuses)}:\n"
            + (folder / "stderr").read_text(errors="replace")[:2000])
    return seconds


def compete(contenders: Sequence[Contender], folder: Path, budget: float,
            gnu_time: Path | None) -> None:
    """Checks each contender once, then times them in turn for about `budget` seconds each."""
    runs = []
    for contender in contenders:
        # A child of this process would inherit its peak memory, so GNU time stands between.
        probe = gnu_time and len(contender.jobs) == len(contender.jobs[0]) == 1
        jobs = contender.jobs
        if gnu_time and probe:
            jobs = [[[gnu_time, "-q", "-f%M", "-o", "peak", *jobs[0][0]]]]
        seconds = run(jobs, folder, contender.status)
        try:
            contender.check(folder)
        except Failure as failure:
            raise Failure(f"{contender.name}: {failure}") from None
        if probe:
            contender.peak_bytes = 1024 * int((folder / "peak").read_text())
        runs.append(min(MAX_RUNS, int(budget / seconds)))
        if not runs[-1]:
            contender.samples.append(seconds)
    for turn in range(max(runs)):
        for contender, count in zip(contenders, runs):
            if turn < count:
                contender.samples.append(run(contender.jobs, folder, contender.status))
