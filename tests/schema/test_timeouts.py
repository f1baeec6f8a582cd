"""A host's limits on sessions would fail the same long batch, migration or backup at every try."""

import pytest

from entrelinhas.queries.snapshot import snapshot
from entrelinhas.schema.database import Database
from tests.support import rows

LIMITS = """SELECT name, setting FROM pg_settings
    WHERE name LIKE '%timeout' AND context = 'user' AND name !~ '^(tcp|wal)_'"""


@pytest.fixture
def limits(databases, workspace):
    """Every limit that this Postgres knows, as it should read in our sessions."""
    names = [name for name, _ in databases.admin.execute(LIMITS)]
    assert len(names) >= 4
    database = workspace.sql("SELECT current_database() AS name").name[0]
    for name in names:
        databases.admin.execute(f"ALTER DATABASE {database} SET {name} = '1h'")
    databases.admin.execute(f"ALTER DATABASE {database} SET default_transaction_isolation = serializable")
    workspace.close()
    return [(name, "0") for name in names]


def test_our_sessions_have_no_time_limit(workspace, limits):
    assert rows(workspace, LIMITS) == limits
    assert rows(workspace, "SHOW transaction_isolation") == [("read committed",)]


def test_neither_has_the_session_that_feeds_duckdb(workspace, limits):
    with Database(workspace.settings).connect() as connection, snapshot(connection) as taken:
        taken.load("limits", LIMITS)
        assert taken.duck.table("limits").fetchall() == limits
