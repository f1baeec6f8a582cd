"""Hits in their whole sentences, with what is needed to cite them."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Passage(NamedTuple):
    book_id: int
    sentence_id: int
    position: int
    length: int
    text: str
    start: int
    """This and the next three count the sentence's characters."""
    stop: int
    filler_start: int | None
    filler_stop: int | None
    title: str
    author: str | None
    year: int | None
    part: str | None
    chapter: str | None
    is_speech: bool
    speaker: str | None


def quote(connection: Connection, hits: Sequence[Hit]) -> list[Passage]:
    columns = ("sentence_id", "position", "length", "filler_position")
    places = {name: [getattr(hit, name) for hit in hits] for name in columns}
    return records(connection, Passage, SQL["quote"], **places)
