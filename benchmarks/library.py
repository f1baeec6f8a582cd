"""Mines the 89-book library in a new workspace, stage by stage, times its queries, and adds one more book.

python -m benchmarks.library HOME
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.costs import Table
from benchmarks.novels import QUERIES, describe, largest_family, mine_in_stages, unpack_library
from benchmarks.support import FIVE

values = {"HOME": Path(sys.argv[1]).resolve(), "ANOTHER": FIVE / "ursula.txt"}
table = Table("Command", {"89 books": values})
with tempfile.TemporaryDirectory() as folder:
    values["NOVELS"] = unpack_library(Path(folder))
    mine_in_stages(table)
size = describe(values["HOME"])
values |= largest_family(values["HOME"])
table.queries(QUERIES)
table.step("mine ANOTHER", "one more novel")
print(f"\n{size}")
