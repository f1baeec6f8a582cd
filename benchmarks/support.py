"""What the benchmarks share."""

import json
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

DATA = Path(__file__).parents[2] / "shared" / "data"
FIVE = DATA / "books" / "five"


def novel_sentences(name, count):
    text = (FIVE / name).read_text(encoding="utf-8")
    return re.split(r"(?<=[.!?])\s+", text)[100 : 100 + count]


def load_essays(workspace, path, rows):
    """Loads rows of the essay corpus through a file."""
    records = (
        {"id": row.key, "essay": row.essay.text, "title": row.essay.title, "prompt": row.essay.prompt_title}
        for row in rows
    )
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    workspace.ingest_essays(path)


def seconds(function, repeats=1):
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return min(times)


def kept_neighbours(found, expected):
    """The share of each expected vector's ten nearest that are also among its ten nearest as found."""

    def nearest(vectors):
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.argsort(np.eye(len(unit)) * 3 - unit @ unit.T, kind="stable")[:, :10]

    return (nearest(found)[:, :, None] == nearest(expected)[:, None]).any(2).mean()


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
