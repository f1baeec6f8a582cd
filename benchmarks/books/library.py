"""Mines the 89-book library in a new workspace, stage by stage, times its queries, and adds one more book.

python -m benchmarks.books.library HOME [--at-once]

--at-once only mines it, with one command, in which the stages overlap.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.books.novels import QUERIES, describe, largest_family, mine_in_stages, unpack_library
from benchmarks.costs import Table
from benchmarks.support import DATA, FIVE

values = {"HOME": Path(sys.argv[1]).resolve(), "ANOTHER": FIVE / "ursula.txt"}
table = Table("Command", {"89 books": values})
with tempfile.TemporaryDirectory() as folder:
    values["NOVELS"] = unpack_library(Path(folder))
    if "--at-once" in sys.argv:
        values["METADATA"] = DATA / "books/library.csv"
        table.step("mine NOVELS --metadata METADATA --topic escravidao")
        sys.exit()
    mine_in_stages(table)
size = describe(values["HOME"])
values |= largest_family(values["HOME"])
table.queries(QUERIES)
table.step("mine ANOTHER", "one more novel")
print(f"\n{size}")
