import itertools

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import entrelinhas
from entrelinhas.errors import DatabaseError, InputError
from tests.service_support import psql, write_essays
from tests.support import value

NUMBERS = itertools.count()


@pytest.fixture
def plain(databases, tmp_path):
    """A workspace on an empty database, whose role has no rights; and the administrator's connection."""
    url, role = databases.create(copy_of="dbname=template0"), f"school_{next(NUMBERS)}"
    databases.admin.execute(f"CREATE ROLE {role} LOGIN")
    with (
        psycopg.connect(url, autocommit=True) as admin,
        entrelinhas.open(tmp_path, make_conninfo(url, user=role)) as workspace,
    ):
        yield workspace, admin
    databases.drop(url)


def test_the_sql_that_the_messages_ask_for_is_all_that_a_plain_role_needs(plain, tmp_path):
    workspace, admin = plain
    for expected in ("CREATE EXTENSION vector", "CREATE SCHEMA entrelinhas"):
        with pytest.raises(DatabaseError, match=expected) as caught:
            workspace.status()
        admin.execute(str(caught.value).rpartition(": ")[2])
    assert workspace.ingest_essays(write_essays(tmp_path / "essays.csv", range(3))).added[0] == 3
    assert psql(workspace.db_url(), "SELECT count(*) FROM essays").stdout == "3\n"
    assert value(workspace, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == 0
    with pytest.raises(DatabaseError, match="CREATE ROLE guest"):
        workspace.db_reader("guest")
    admin.execute("CREATE ROLE guest LOGIN")
    assert psql(workspace.db_reader("guest"), "SELECT count(*) FROM essays").stdout == "3\n"
    with pytest.raises(InputError, match="can change"):
        workspace.db_reader(conninfo_to_dict(workspace.settings.database_url)["user"])


def test_a_database_of_a_newer_release_is_refused_untouched(workspace):
    workspace.sql("UPDATE alembic_version SET version_num = '9999'", write=True)
    url = workspace.settings.database_url
    workspace.close()
    with pytest.raises(DatabaseError, match=r"newer Entrelinhas.*Upgrade"):
        workspace.status()
    assert psql(url, "TABLE entrelinhas.alembic_version").stdout == "9999\n"


@pytest.mark.parametrize("password", ["segredo", "x@segredo", "segredo/x", "segredo%zz", "x segredo"])
def test_no_message_shows_the_password(tmp_path, password):
    # The folder holds no socket, so nothing is contacted.
    with pytest.raises(DatabaseError) as caught:
        entrelinhas.open(tmp_path, f"postgresql://ana:{password}@/escola?host={tmp_path}").status()
    assert "segredo" not in str(caught.value)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM model",
        "COMMIT; DELETE FROM model",
        "WITH gone AS (DELETE FROM model RETURNING 1) SELECT count(*) FROM gone",
        "DO 'BEGIN DELETE FROM model; END'",
    ],
)
def test_sql_is_read_only_unless_told_otherwise(workspace, statement):
    with pytest.raises(InputError):
        workspace.sql(statement)
    assert workspace.sql("DELETE FROM model", write=True).status[0] == "DELETE 3"
