"""What the workbench's pages look up directly: a few rows each, found through indexes."""

from typing import Any

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.books.patterns import Pattern
from entrelinhas.queries.rows import fetch
from entrelinhas.queries.selection import EVERY_ESSAY, Selection
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)

Shown = dict[str, Any]
"""A row that only a template reads."""


def counts(connection: Connection) -> Shown:
    return fetch(connection, SQL["counts"]).records()[0]


def state(connection: Connection) -> str:
    return str(scalar(connection, SQL["state"]))


def essay_list(
    connection: Connection,
    limit: int,
    selection: Selection = EVERY_ESSAY,
    *,
    essay_id: int | None = None,
    before: int | None = None,
) -> list[Shown]:
    """The newest first."""
    query = selection.narrow(SQL["essays"])
    return fetch(
        connection, query, **selection._asdict(), limit=limit, essay_id=essay_id, before=before
    ).records()


def essay(connection: Connection, essay_id: int) -> Shown:
    if not (found := essay_list(connection, 1, essay_id=essay_id)):
        raise NotFoundError(
            f"There is no essay {essay_id}. It may have been removed, or replaced by a new text."
        )
    return found[0]


def family(connection: Connection, pattern: Pattern) -> Shown:
    return fetch(connection, SQL["family"], **pattern._asdict()).records()[0]
