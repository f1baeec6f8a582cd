"""What the benchmarks of books share."""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

DATA = Path(__file__).parents[2] / "shared" / "data"
FIVE = DATA / "books" / "five"


def novel_sentences(name, count):
    text = (FIVE / name).read_text(encoding="utf-8")
    return re.split(r"(?<=[.!?])\s+", text)[100 : 100 + count]


def seconds(function, repeats=1):
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return min(times)


def run_command(home, *arguments):
    command = [sys.executable, "-m", "entrelinhas", "--home", home, *arguments]
    subprocess.run(
        [str(each) for each in command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )


@contextmanager
def scratch_home():
    with tempfile.TemporaryDirectory() as home:
        try:
            yield Path(home)
        finally:
            run_command(home, "db", "stop")
