"""Runs an analyst's own SQL."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from entrelinhas.errors import InputError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection

Parameters = Sequence[Any] | Mapping[str, Any] | None


def run_sql(connection: Connection, query: str, parameters: Parameters, write: bool) -> Rows:
    cursor = connection.cursor(row_factory=tuple_row)
    try:
        # A pipeline takes one statement, so that a COMMIT cannot end the read-only transaction.
        with connection.transaction(force_rollback=not write), connection.pipeline():
            connection.execute("SET TRANSACTION READ WRITE" if write else "SET TRANSACTION READ ONLY")
            cursor.execute(query, parameters)
    except psycopg.errors.ReadOnlySqlTransaction as error:
        raise InputError(f"{error.diag.message_primary}. Pass --write to change the database.") from error
    except psycopg.Error as error:
        raise InputError(f"The query failed: {error}") from error
    if cursor.description is None:
        return Rows.one(status=cursor.statusmessage)
    return Rows(unique_names([column.name for column in cursor.description]), cursor.fetchall())


def unique_names(names: list[str]) -> list[str]:
    """Two columns of one name would be one key in JSON."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    return unique
