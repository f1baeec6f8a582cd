"""What resembles an item, a family or a vector."""

from dataclasses import replace
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import record
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Sought(NamedTuple):
    """A stored item, or else a vector, among the items of a space and size."""

    space_id: int
    size: int
    item_id: int | None = None
    embedding: str | None = None


def find_item(connection: Connection, item_id: int) -> Sought | None:
    return record(connection, Sought, SQL["find_item"], item_id=item_id)


def find_window(connection: Connection, space_id: int, text: str) -> Sought | None:
    """The corpus's first window with this text, preferring its exact letter case, or None."""
    return record(
        connection, Sought, SQL["find_window"], space_id=space_id, text=text, size=len(text.split())
    )


def nearest(connection: Connection, sought: Sought, **options: object) -> Rows:
    rows = fetch(connection, SQL["nearest"], **sought._asdict(), **options)
    return replace(rows, brief=["window_id", "similarity", "text", "book", "chapter"])


def pattern_centroid(connection: Connection, pattern_id: int) -> str:
    """The mean of the vectors of its members' sentences."""
    return str(scalar(connection, SQL["pattern_centroid"], pattern_id=pattern_id))


def passages(connection: Connection, embedding: str, topic: str | None, limit: int) -> Rows:
    rows = fetch(connection, SQL["passages"], embedding=embedding, topic=topic, limit=limit)
    return replace(rows, brief=["similarity", "text", "book", "chapter"])
