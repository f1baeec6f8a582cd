"""Books, and the subcorpora that they form."""

from dataclasses import replace
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Facet(NamedTuple):
    book_id: int
    facet: str
    value: str


def books(connection: Connection, book_ids: list[int] | None = None) -> Rows:
    rows = fetch(connection, SQL["books"], book_ids=book_ids)
    return replace(rows, brief=["book_id", "title", "author", "year", "words", "movement"])


def facets(connection: Connection) -> list[Facet]:
    return records(connection, Facet, SQL["facets"])


def clusters(connection: Connection, mining_id: int) -> Rows:
    rows = fetch(connection, SQL["clusters"], mining_id=mining_id)
    return replace(rows, brief=["cluster", "title", "author", "silhouette", "movement"])
