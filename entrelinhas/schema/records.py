"""Reads rows as named tuples whose fields have types."""

from typing import TypeVar

from psycopg.rows import class_row

from entrelinhas.schema.database import Connection

Record = TypeVar("Record")


def records(connection: Connection, kind: type[Record], query: str, /, **parameters: object) -> list[Record]:
    """The query's columns are exactly the fields of `kind`."""
    return connection.cursor(row_factory=class_row(kind)).execute(query, parameters or None).fetchall()


def record(connection: Connection, kind: type[Record], query: str, /, **parameters: object) -> Record | None:
    return next(iter(records(connection, kind, query, **parameters)), None)
