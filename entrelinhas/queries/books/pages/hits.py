"""The places behind a count: those of a query, a sketch, a character or some occurrences."""

from typing import NamedTuple

from entrelinhas.queries.books.sketches import Side
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Hit(NamedTuple):
    book_id: int
    sentence_id: int
    position: int
    length: int
    along: float = 0
    """The share of the book's sentences that come before it."""
    value: str | None = None
    """What it is counted under: its wording, its author, its speaker."""
    filler_position: int | None = None
    character_id: int | None = None


class Piece(NamedTuple):
    value: str
    book_id: int
    words: int


def of_query(connection: Connection, **parameters: object) -> list[Hit]:
    return records(connection, Hit, SQL["of_query"], **parameters)


def of_sketch(
    connection: Connection, side: Side, relation: str, filler: str, classes: str | None
) -> list[Hit]:
    chosen = {"relation": relation, "filler": filler, "classes": classes}
    return records(connection, Hit, SQL["of_sketch"], **side._asdict(), **chosen)


def of_node(connection: Connection, side: Side) -> list[Hit]:
    return records(connection, Hit, SQL["of_node"], **side._asdict())


def of_characters(connection: Connection, character_ids: list[int], scope: str | None) -> list[Hit]:
    """Each mention's value is its speaker, "unknown" or "narration"."""
    return records(connection, Hit, SQL["of_characters"], character_ids=character_ids, scope=scope)


def of_windows(connection: Connection, window_ids: list[int]) -> list[Hit]:
    return records(connection, Hit, SQL["of_windows"], window_ids=window_ids)


def pieces(connection: Connection, facet: str, book_ids: list[int] | None, scope: str | None) -> list[Piece]:
    return records(connection, Piece, SQL["pieces"], facet=facet, book_ids=book_ids, scope=scope)


def accented(connection: Connection, word: str, bare: str) -> str | None:
    """`word` if the books have it, or else their commonest word that is `bare` without its accents."""
    found: str | None = scalar(connection, SQL["accented"], word=word, bare=bare)
    return found
