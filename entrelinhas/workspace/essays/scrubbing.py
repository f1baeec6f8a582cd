"""Clears deleted essays out of Postgres's files, its statistics and its write-ahead log."""

import time

from psycopg import sql
from psycopg.errors import LockNotAvailable

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
TABLES = [
    *("essay", "essay_file", "student", "student_alias", "doubt"),
    *("human_grade", "comment", "score", "mark", "reason", "failure", "source_run", "upload"),
]
# A table is closed to all while it is rewritten, which past this size would take minutes.
MOST_BYTES = 1 << 30
PATIENCE_SECONDS = 20


def scrub(connection: Connection, is_embedded: bool) -> bool:
    """Returns whether the tables were rewritten. Another's server keeps its catalogue and its log."""
    tables = sql.SQL(", ").join(map(sql.Identifier, TABLES))
    if is_embedded:
        # ANALYZE keeps the old sample of a table that is now empty.
        connection.execute(SQL["forget_samples"], {"tables": TABLES})
    connection.execute(sql.SQL(SQL["analyse"]).format(tables=tables))
    if scalar(connection, SQL["size"], tables=TABLES) > MOST_BYTES or not _outlast_older_work(connection):
        return False
    connection.execute(SQL["wait_for_locks"], {"time": f"{PATIENCE_SECONDS}s"})
    try:
        connection.execute(sql.SQL(SQL["rewrite"]).format(tables=tables))
        if is_embedded:
            for step in ("rewrite_samples", "start_new_log", "recycle_log"):
                connection.execute(SQL[step])
    except LockNotAvailable:
        return False
    finally:
        connection.execute(SQL["wait_for_locks"], {"time": "0"})
    return True


def _outlast_older_work(connection: Connection) -> bool:
    """A rewrite keeps the deleted rows that an open transaction could still see."""
    now, deadline = scalar(connection, SQL["transaction_id"]), time.monotonic() + PATIENCE_SECONDS
    while (is_held := scalar(connection, SQL["has_older_work"], now=now)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return not is_held
