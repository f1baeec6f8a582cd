"""Mines the 89-book library in a new workspace, stage by stage, and then adds one more book.

python -m benchmarks.library HOME
"""

import resource
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path

import entrelinhas
from benchmarks.support import DATA, FIVE, run_command, seconds
from entrelinhas.workers.stages import MINING

home = sys.argv[1]
with tempfile.TemporaryDirectory() as folder:
    with tarfile.open(DATA / "books/library.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    steps = {
        "ingest": ("ingest", "books", Path(folder), "--metadata", DATA / "books/library.csv"),
        "topic": ("topic", "add", "escravidao"),
        **{stage: ("work", "--stage", stage) for stage in (*MINING, "count") if stage != "activate"},
    }
    for name, arguments in steps.items():
        print(f"{name}: {seconds(partial(run_command, home, *arguments)):.0f} s", flush=True)
print(f"Peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20:.2f} GB")

with entrelinhas.open(home) as workspace:
    sizes = """SELECT sum(word_count) AS words, (SELECT count(*) FROM occurrences) AS occurrences,
        pg_size_pretty(pg_database_size(current_database())) AS database FROM books"""
    print(workspace.sql(sizes).to_string(index=False))
    workspace.ingest_books(FIVE / "ursula.txt")
    print(f"One more book: {seconds(lambda: print(workspace.work().to_string(index=False))):.0f} s")
