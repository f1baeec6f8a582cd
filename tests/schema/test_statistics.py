"""The planner's statistics follow the rows, without waiting for autovacuum."""

import psycopg
import pytest

from entrelinhas.schema.database import Database, scalar
from entrelinhas.schema.statistics import refresh_statistics

ANALYSES = "SELECT relname, analyze_count FROM pg_stat_user_tables"


@pytest.fixture
def connection(workspace):
    with Database(workspace.settings).connect() as connection:
        connection.execute("ALTER TABLE topic SET (autovacuum_enabled = false)")
        # A wait for a lock fails the test instead of hanging it.
        connection.execute("SET statement_timeout = '30s'")
        refresh_statistics(connection)
        yield connection


@pytest.fixture
def other(workspace):
    with Database(workspace.settings).connect() as connection:
        yield connection


def add_topics(connection, count):
    connection.execute("INSERT INTO topic (name) SELECT random() FROM generate_series(1, %s)", [count])


def analysed_by_refresh(connection, tables=None):
    before = set(connection.execute(ANALYSES))
    refresh_statistics(connection, tables)
    return {name for name, _ in set(connection.execute(ANALYSES)) - before}


def believed_rows(connection, table):
    return scalar(connection, "SELECT reltuples FROM pg_class WHERE oid = %(table)s::regclass", table=table)


def test_small_and_empty_tables_are_analysed_once(connection):
    never = "SELECT relname FROM pg_stat_user_tables s JOIN pg_class USING (relname) WHERE reltuples < 0"
    assert connection.execute(never).fetchall() == []
    assert (believed_rows(connection, "model"), believed_rows(connection, "mining")) == (3, 0)
    assert analysed_by_refresh(connection) == set()


def test_each_change_to_a_small_table_is_seen_straight_after_its_commit(connection):
    for count in (1, 2, 3):
        add_topics(connection, 1)
        refresh_statistics(connection)
        assert believed_rows(connection, "topic") == count
    connection.execute("UPDATE topic SET name = 'renamed' WHERE topic_id = 1")
    assert analysed_by_refresh(connection) == {"topic"}
    connection.execute("DELETE FROM topic")
    assert analysed_by_refresh(connection) == {"topic"}
    assert believed_rows(connection, "topic") == 0
    assert analysed_by_refresh(connection) == set()


def test_a_large_table_is_analysed_only_when_a_good_share_of_it_has_changed(connection):
    add_topics(connection, 10_000)
    refresh_statistics(connection)
    analyses = 0
    for _ in range(30):
        add_topics(connection, 100)
        analyses += len(analysed_by_refresh(connection))
    assert analyses == 1


def test_growth_is_seen_after_the_counts_of_changes_are_lost(connection):
    add_topics(connection, 1000)
    connection.execute("SELECT pg_stat_force_next_flush()")
    connection.execute("SELECT pg_stat_reset()")
    assert analysed_by_refresh(connection) == {"topic"}


def test_only_the_named_tables_are_analysed(connection):
    add_topics(connection, 1)
    assert analysed_by_refresh(connection, []) == set()
    assert analysed_by_refresh(connection, {"book"}) == set()
    assert analysed_by_refresh(connection, ("book", "topic")) == {"topic"}
    with pytest.raises(psycopg.errors.UndefinedTable):
        refresh_statistics(connection, ["topik"])


@pytest.mark.parametrize(
    "lock",
    [
        "LOCK topic, book",
        "LOCK topic IN SHARE UPDATE EXCLUSIVE MODE",
        "ALTER INDEX topic_pkey SET TABLESPACE pg_default",
    ],
)
def test_a_locked_table_is_left_for_the_next_call(connection, other, lock):
    add_topics(connection, 1)
    connection.execute("UPDATE model SET revision = 'changed'")
    with other.transaction():
        other.execute(lock)
        assert analysed_by_refresh(connection) == {"model"}
    assert analysed_by_refresh(connection) == {"topic"}
    assert scalar(connection, "SHOW lock_timeout") == "0"


def test_a_session_that_may_not_write_analyses_nothing(connection):
    add_topics(connection, 1)
    connection.execute("SET default_transaction_read_only = on")
    assert analysed_by_refresh(connection) == set()
