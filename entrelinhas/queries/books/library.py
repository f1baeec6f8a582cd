"""Books, and the subcorpora that they form."""

from typing import Any

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def books(connection: Connection, book_ids: list[int] | None = None) -> Rows:
    return fetch(connection, SQL["books"], book_ids=book_ids)


def facets(connection: Connection) -> list[Any]:
    """Every (book_id, facet, value)."""
    return connection.execute(SQL["facets"]).fetchall()


def clusters(connection: Connection, mining_id: int) -> Rows:
    return fetch(connection, SQL["clusters"], mining_id=mining_id)
