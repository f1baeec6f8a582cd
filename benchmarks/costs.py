"""Measures whole commands, and prints what they cost in each of some workspaces as a Markdown table."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from threading import Event, Thread
from typing import NamedTuple

import psutil

RUNS = 2
# A slower command is run once.
LONGEST_REPEATED = 1.5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Table:
    """In a line, each capitalised word stands for the value that a workspace has under that name."""

    def __init__(self, title, workspaces, only=""):
        """`workspaces` has the values for each column's heading, HOME among them."""
        self.workspaces, self._only = list(workspaces.values()), only
        ratio = ["Time ratio", "Memory ratio"] * (len(workspaces) == 2)
        print(f"\n{_row(title, *workspaces, *ratio)}\n|{'---|' * (1 + len(workspaces) + len(ratio))}")

    def step(self, line, note=""):
        """A command that changes the workspaces. The later lines need it, so it always runs."""
        self._show(line, note, [_measure(line, values) for values in self.workspaces])

    def queries(self, lines):
        for line in filter(re.compile(self._only).search, lines):
            self._show(line, "", [_best(line, values) for values in self.workspaces])

    def _show(self, line, note, costs):
        cells = [
            f"{cost.seconds:.{2 if cost.seconds < 10 else 0}f} s, {cost.megabytes:,.0f} MB" for cost in costs
        ]
        if len(costs) == 2:
            cells += [f"{large / usual:.1f}" for usual, large in zip(*costs, strict=True)]
        print(_row(f"`{line}`{note and f', {note}'}", *cells), flush=True)


def _row(*cells):
    return f"| {' | '.join(cells)} |"


def _best(line, values):
    costs = [_measure(line, values)]
    while len(costs) < RUNS and costs[0].seconds < LONGEST_REPEATED:
        costs.append(_measure(line, values))
    return min(costs)


def _measure(line, values):
    """The memory is that of the command's processes together. Postgres's is not in it."""
    if line.startswith("open()"):
        arguments = ["-c", f"import entrelinhas; entrelinhas.{line}"]
    else:
        arguments = ["-m", "entrelinhas", *(str(values.get(word, word)) for word in shlex.split(line))]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as messages:
        environment = os.environ | {"ENTRELINHAS_HOME": str(values["HOME"])}
        started = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *arguments],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=messages,
        )
        samples, ended = [], Event()
        Thread(target=_sample_memory, args=(psutil.Process(process.pid), samples, ended)).start()
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        if process.returncode:
            messages.seek(0)
            sys.exit(f"{line} failed:\n{messages.read()}")
    return Cost(seconds, max([usage.ru_maxrss * 1024, *samples]) / 2**20)


def _sample_memory(process, samples, ended):
    """The kernel records the peak of one process alone. Shared pages are split among those that have them."""
    while not ended.wait(1):
        with suppress(psutil.Error):
            if children := process.children(recursive=True):
                samples.append(sum(each.memory_full_info().pss for each in (process, *children)))
