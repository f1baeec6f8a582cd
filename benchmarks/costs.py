"""Measures whole commands, and prints what they cost in each of some workspaces as a Markdown table."""

import os
import re
import shlex
import sys
import tempfile
from contextlib import suppress
from subprocess import PIPE
from threading import Event, Thread
from typing import NamedTuple

import psutil

RUNS = 2
# A slower command is run once.
LONGEST_REPEATED = 1.5
# A process inherits its parent's peak memory, so a small one starts each command.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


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
        self._show(line, note, [measure(line, values) for values in self.workspaces])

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
    costs = [measure(line, values)]
    while len(costs) < RUNS and costs[0].seconds < LONGEST_REPEATED:
        costs.append(measure(line, values))
    return min(costs)


def measure(line, values):
    """The memory is that of the command's processes together. Postgres's is not in it."""
    if line.startswith("open()"):
        arguments = ["-c", f"import entrelinhas; entrelinhas.{line}"]
    else:
        arguments = ["-m", "entrelinhas", *(str(values.get(word, word)) for word in shlex.split(line))]
    environment, samples, ended = os.environ | {"ENTRELINHAS_HOME": str(values["HOME"])}, [], Event()
    if "CHECKOUT" in values:
        environment["PYTHONPATH"] = str(values["CHECKOUT"])
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", LAUNCHER, sys.executable, *arguments]
        launcher = psutil.Popen(command, cwd=folder, env=environment, stdout=PIPE, stderr=PIPE, text=True)
        Thread(target=_sample_memory, args=(launcher, samples, ended)).start()
        figures, messages = launcher.communicate()
        ended.set()
    if launcher.returncode:
        sys.exit(f"{line} failed:\n{messages}")
    seconds, kilobytes = map(float, figures.split())
    return Cost(seconds, max([kilobytes * 1024, *samples]) / 2**20)


def _sample_memory(launcher, samples, ended):
    """The kernel records the peak of one process alone. Shared pages are split among those that have them."""
    while not ended.wait(1):
        with suppress(psutil.Error):
            if len(processes := launcher.children(recursive=True)) > 1:
                samples.append(sum(each.memory_full_info().pss for each in processes))
