"""Finds the stored book that a text belongs to, and changes one without losing what is attached to it."""

from typing import Any

from psycopg.types.json import Jsonb

from entrelinhas.ingest.books.editions import SAME_BOOK, SAME_LENGTH, containment, resemblance
from entrelinhas.ingest.books.metadata import LAYOUT, Description
from entrelinhas.ingest.books.offsets import follow
from entrelinhas.ingest.cleaning import digest
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
FEWEST_RUNS = 100


def find_edition(connection: Connection, sketch: list[int], length: int) -> Any:
    """The stored book that is most like this text, if it is the same work."""
    if len(sketch) < FEWEST_RUNS:
        return None
    candidates = connection.execute(SQL["sharing"], {"sketch": sketch}).fetchall()
    for row in sorted(candidates, key=lambda row: -resemblance(sketch, row.sketch)):
        if resemblance(sketch, row.sketch) >= SAME_BOOK:
            other = scalar(connection, SQL["length"], book_id=row.book_id)
            if min(length, other) >= SAME_LENGTH * max(length, other):
                return row
    return None


def find_corrected(connection: Connection, source: str, text: str) -> Any:
    """The book from this path that the text corrects, extends or cuts. A path may be reused for another."""
    stored = connection.execute(SQL["from_source"], {"source": source})
    shares = [(containment(text, row.text), row.book_id, row) for row in stored]
    return max(shares)[-1] if shares and max(shares)[0] >= SAME_BOOK else None


def replace_text(connection: Connection, book_id: int, text: str, sketch: list[int]) -> None:
    """Rulings, senses, chapters and labels follow their passages. Those of a rewritten passage lapse."""
    old = scalar(connection, SQL["text"], book_id=book_id)
    offsets = [offset for (offset,) in connection.execute(SQL["anchors"], {"book_id": book_id})]
    moved = follow(old, text, offsets)
    changes = {"book_id": book_id, "sha256": digest(text), "old": list(moved), "new": list(moved.values())}
    connection.execute(SQL["move_anchors"], changes)
    connection.execute(SQL["move_labels"], changes)
    connection.execute(SQL["replace"], changes | {"text": text, "sketch": sketch})


def describe(connection: Connection, book_id: int, description: Description) -> None:
    """Sets the fields that the description names, and leaves the others."""
    extras = {name: value for name, value in description.items() if name not in LAYOUT.fields}
    connection.execute(
        SQL["describe"], {"book_id": book_id, "fields": Jsonb(description), "extras": Jsonb(extras)}
    )
