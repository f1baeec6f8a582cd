"""A book's chapters."""

from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Start(NamedTuple):
    start_offset: int
    part: str | None
    chapter: str | None


def chapters(connection: Connection, book_id: int) -> Rows:
    return fetch(connection, SQL["chapters"], book_id=book_id)


def starts(connection: Connection, book_id: int) -> list[Start]:
    return records(connection, Start, SQL["starts"], book_id=book_id)


def sentences_with(connection: Connection, book_id: int, words: str) -> list[int]:
    """Their offsets."""
    return [at for (at,) in connection.execute(SQL["sentences_with"], {"book_id": book_id, "words": words})]


def is_corrected(connection: Connection, book_id: int) -> bool:
    return bool(scalar(connection, SQL["is_corrected"], book_id=book_id))


def text(connection: Connection, book_id: int) -> str:
    return str(scalar(connection, SQL["text"], book_id=book_id))
