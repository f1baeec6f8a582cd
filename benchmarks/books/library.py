"""Mines the 89-book library in a new workspace, times its queries, and adds one more book.

python -m benchmarks.books.library HOME [OTHER_CHECKOUT]

The other checkout, if one is given, then mines the library too.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.books.novels import QUERIES, describe, largest_family, unpack_library
from benchmarks.costs import Table
from benchmarks.support import DATA, FIVE, scratch_home

MINE = "mine NOVELS --metadata METADATA --topic escravidao"

values = {
    "HOME": Path(sys.argv[1]).resolve(),
    "ANOTHER": FIVE / "ursula.txt",
    "METADATA": DATA / "books/library.csv",
}
table = Table("Command", {"89 books": values})
with tempfile.TemporaryDirectory() as folder:
    values["NOVELS"] = unpack_library(Path(folder))
    table.step(MINE)
    print(describe(values["HOME"]))
    values |= largest_family(values["HOME"])
    table.queries(QUERIES)
    table.step("mine ANOTHER", "one more novel")
    for checkout in sys.argv[2:]:
        with scratch_home() as home:
            Table("Command", {checkout: values | {"HOME": home, "CHECKOUT": Path(checkout).resolve()}}).step(
                MINE
            )
