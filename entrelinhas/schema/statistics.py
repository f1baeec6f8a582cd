"""Keeps the planner's statistics current.

Autovacuum comes up to a minute late, and never analyses a table that has had fewer than 50 changes.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from psycopg import sql
from psycopg.errors import LockNotAvailable

from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
# Being a share, it has a growing table analysed ever more rarely, and one of a few rows at every change.
STALE_SHARE = 0.2


def refresh_statistics(connection: Connection, tables: Collection[str] | None = None) -> None:
    """Analyses those of the tables whose statistics are missing or stale. Call it after the commit.

    A table that another session has locked is left for the next call.
    """
    connection.execute(SQL["publish_changes"])
    stale = []
    with _without_waiting(connection):
        chosen = {"tables": None if tables is None else list(tables), "share": STALE_SHARE}
        stale = connection.execute(SQL["stale"], chosen).fetchall()
    for (table,) in stale:
        with _without_waiting(connection):
            connection.execute(sql.SQL(SQL["analyse"]).format(table=sql.Identifier(table)))


@contextmanager
def _without_waiting(connection: Connection) -> Iterator[None]:
    with suppress(LockNotAvailable), connection.transaction():
        connection.execute(SQL["refuse_to_wait"])
        yield
