"""Clears deleted essays out of Postgres's files, its statistics and its write-ahead log."""

import time

from psycopg.errors import LockNotAvailable

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
TABLES = [
    *("essay", "essay_file", "student", "student_alias", "doubt"),
    *("human_grade", "comment", "score", "mark", "reason", "failure", "source_run"),
]
# A table is closed to all while it is rewritten, which past this size would take minutes.
MOST_BYTES = 1 << 30
PATIENCE_SECONDS = 20


def scrub(connection: Connection, is_embedded: bool) -> bool:
    """Returns whether the tables were rewritten. Another's server keeps its catalogue and its log."""
    tables = ", ".join(TABLES)
    if is_embedded:
        # ANALYZE keeps the old sample of a table that is now empty.
        connection.execute(SQL["forget_samples"], {"tables": TABLES})
    connection.execute(f"ANALYZE {tables}")
    if scalar(connection, SQL["size"], tables=TABLES) > MOST_BYTES or not _outlast_older_work(connection):
        return False
    connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
    try:
        connection.execute(f"VACUUM FULL {tables}")
        if is_embedded:
            for statement in ("VACUUM FULL pg_statistic", "SELECT pg_switch_wal()", "CHECKPOINT"):
                connection.execute(statement)
    except LockNotAvailable:
        return False
    finally:
        connection.execute("SET lock_timeout = 0")
    return True


def _outlast_older_work(connection: Connection) -> bool:
    """A rewrite keeps the deleted rows that an open transaction could still see."""
    now, deadline = scalar(connection, SQL["transaction_id"]), time.monotonic() + PATIENCE_SECONDS
    while (is_held := scalar(connection, SQL["has_older_work"], now=now)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return not is_held
