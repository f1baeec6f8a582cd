"""Views, functions and triggers follow their files, and what analysts built on them is kept."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import entrelinhas
from entrelinhas.errors import DatabaseError
from entrelinhas.schema.database import Database
from entrelinhas.schema.readers import SQL as READERS
from entrelinhas.schema.upgrades import history, revisions, scripts
from entrelinhas.schema.upgrades.migrate import change_tables
from tests.schema.conftest import OWNER
from tests.schema.shapes import whole_shape
from tests.service_support import wait_until
from tests.support import ROOT, rows, value

FIRST = """
CREATE OR REPLACE FUNCTION doubled(n integer) RETURNS integer IMMUTABLE RETURN n * 2;
CREATE OR REPLACE VIEW sample AS SELECT 1 AS a, 'x'::text AS b, doubled(1) AS c FROM workspace;
CREATE OR REPLACE TRIGGER sample AFTER DELETE ON topic EXECUTE FUNCTION announce_work();
"""
SETUP = (scripts.FOLDER / "1_setup" / "01_setup.sql").read_text(encoding="utf-8")


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Stands for a release whose schema/sql/ has this text, and has the workspace connect again."""

    def install_one(workspace, text, release="1.0"):
        folder = tmp_path_factory.mktemp("sql")
        (folder / "all.sql").write_text(f"{SETUP}\n-- A sample.{text}", encoding="utf-8")
        monkeypatch.setattr(scripts, "FOLDER", folder)
        monkeypatch.setattr(history, "release", lambda: release)
        workspace.close()
        workspace.sql("SELECT")

    return install_one


@pytest.fixture
def place(school, install):
    """A database of the first release, whose definitions have since given way to `FIRST`."""
    place = school("0001")
    install(place.workspace, FIRST)
    place.owner.execute(f"GRANT SELECT ON sample TO {place.analyst.info.user}")
    return place


def one(connection, query):
    return connection.execute(query).fetchone()


def test_what_the_files_no_longer_name_is_dropped_and_what_they_change_is_changed(place, install):
    ours = """SELECT relname FROM pg_class WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind = 'v'
        UNION SELECT proname FROM pg_proc WHERE pronamespace = 'entrelinhas'::regnamespace
        UNION SELECT tgname FROM pg_trigger WHERE tgrelid = 'topic'::regclass AND NOT tgisinternal"""
    assert {"sample", "doubled", "essays", "similar_windows"} & set(place.workspace.sql(ours).relname) == {
        "sample",
        "doubled",
    }
    place.owner.execute(
        "CREATE VIEW theirs AS SELECT 1; CREATE FUNCTION doubled(t text) RETURNS text RETURN t || t"
    )
    install(place.workspace, "\nCREATE OR REPLACE FUNCTION doubled(n integer) RETURNS text RETURN 'two';")
    assert {"sample", "theirs"} & set(place.workspace.sql(ours).relname) == {"theirs"}
    assert rows(place.workspace, "SELECT doubled(1), doubled('a'::text)") == [("two", "aa")]


def test_whatever_uses_a_view_or_a_function_that_keeps_its_shape_is_not_touched(place, install):
    place.analyst.execute("""
        CREATE VIEW own.plain AS SELECT c FROM sample;
        CREATE VIEW own.stacked AS TABLE own.plain;
        CREATE MATERIALIZED VIEW own.frozen AS SELECT c FROM sample;
        CREATE FUNCTION own.counted() RETURNS integer RETURN (SELECT doubled(c) FROM sample);
        CREATE TABLE own.checked (n integer DEFAULT doubled(5));
    """)
    place.owner.execute("CREATE VIEW beside AS SELECT c FROM sample")
    install(place.workspace, FIRST.replace("n * 2", "n + n + 1").replace("AS c", "AS c, 4 AS d"))
    assert one(place.analyst, "SELECT s.c, f.c, own.counted() FROM own.stacked s, own.frozen f") == (3, 2, 7)
    assert one(place.analyst, "INSERT INTO own.checked DEFAULT VALUES RETURNING n") == (11,)
    assert one(place.owner, "SELECT beside.c, d FROM beside, sample") == (3, 4)


def test_a_view_on_one_whose_columns_moved_is_kept_with_its_grants_comment_and_options(place, install):
    place.owner.execute("""
        CREATE VIEW beside WITH (security_barrier) AS SELECT c, b FROM sample;
        COMMENT ON VIEW beside IS 'Minha';
        GRANT SELECT ON beside TO PUBLIC;
        CREATE FUNCTION counted() RETURNS integer RETURN (SELECT c FROM sample);
    """)
    described = (
        "SELECT oid, relacl::text, reloptions, obj_description(oid) FROM pg_class WHERE relname = 'beside'"
    )
    before = one(place.owner, described)
    install(place.workspace, FIRST.replace("1 AS a", "0 AS z, 1 AS y").replace("doubled(1)", "doubled(2)"))
    assert one(place.analyst, "SELECT *, counted() FROM beside") == (4, "x", 4)
    assert one(place.owner, described) == before
    assert one(place.owner, "SELECT count(*) FROM pg_class WHERE relname LIKE 'set_aside%'") == (0,)


def test_what_cannot_be_kept_working_is_refused_by_name_and_nothing_changes(place, install):
    for role, made, old, new in [
        (place.owner, "VIEW mine AS SELECT b FROM sample", "AS b", "AS other"),
        (place.owner, "VIEW mine (x) AS SELECT y FROM sample s (x, y)", "1 AS a", "1 AS a, 'y' AS other"),
        (place.owner, "MATERIALIZED VIEW mine AS SELECT c FROM sample", "1 AS a,", ""),
        (place.owner, "TABLE mine (whole sample[])", "VIEW sample", "VIEW other"),
        (place.owner, "VIEW mine AS SELECT doubled(1)", "RETURNS integer", "RETURNS bigint"),
        (place.owner, "VIEW mine AS SELECT doubled(1)", "n integer", "n bigint"),
        (place.owner, "VIEW mine AS SELECT 1 AS a", "VIEW sample", "VIEW mine"),
        (place.analyst, "VIEW own.mine AS SELECT c FROM sample", "1 AS a,", ""),
    ]:
        role.execute(f"CREATE {made}")
        before = whole_shape(place.admin)
        with pytest.raises(DatabaseError, match=r"mine.*left untouched"):
            install(place.workspace, FIRST.replace(old, new))
        assert whole_shape(place.admin) == before
        role.execute(f"DROP {made.partition('mine')[0]}mine")


def test_a_migration_changes_a_column_under_our_view_but_not_under_theirs(
    place, install, tmp_path, monkeypatch
):
    text = "\nCREATE OR REPLACE VIEW sample AS SELECT topics_revision::integer AS a FROM workspace;"
    install(place.workspace, text)
    place.analyst.execute("CREATE VIEW own.on_ours AS TABLE sample")
    place.owner.execute("CREATE VIEW on_table AS SELECT topics_revision FROM workspace")
    monkeypatch.setattr(revisions, "VERSIONS", shutil.copytree(revisions.VERSIONS, tmp_path / "versions"))
    (revisions.VERSIONS / "9000_tables.py").write_text("def upgrade(): pass")
    (revisions.VERSIONS / "9000_data.sql").write_text(
        "ALTER TABLE workspace ALTER topics_revision TYPE bigint USING 7"
    )
    with pytest.raises(DatabaseError, match="on_table"):
        install(place.workspace, text)
    place.owner.execute("DROP VIEW on_table")
    install(place.workspace, text)
    assert one(place.analyst, "TABLE own.on_ours") == (7,)


def test_readers_go_on_reading_what_they_could_and_nothing_more_whoever_upgrades(school, tmp_path):
    place = school("0001")
    reader = place.analyst.info.user
    place.owner.execute(READERS["grant"].format(role=reader))
    place.owner.execute(f"REVOKE SELECT ON students, essays FROM {reader}")
    place.owner.execute(f"GRANT SELECT (essay_id) ON essays TO {reader} WITH GRANT OPTION")
    place.owner.execute("REVOKE EXECUTE ON FUNCTION similar_windows FROM PUBLIC")
    place.analyst.execute("CREATE VIEW own.grades AS SELECT * FROM essay_scores")
    as_reader = entrelinhas.open(tmp_path, make_conninfo(place.url, user=reader))
    with pytest.raises(DatabaseError, match=f"as the role {OWNER}"):
        as_reader.status()
    with entrelinhas.open(tmp_path, place.url) as as_admin:
        as_admin.status()
    with as_reader:
        assert value(as_reader, "SELECT count(*) FROM own.grades JOIN essays USING (essay_id)") == 39
    closed = """SELECT array_agg(relname::text ORDER BY relname) FROM pg_class
        WHERE relnamespace = 'entrelinhas'::regnamespace AND relkind IN ('r', 'v')
            AND NOT has_table_privilege(oid, 'SELECT')"""
    assert one(place.analyst, closed) == (["essays", "source", "students"],)
    assert one(
        place.analyst, "SELECT has_column_privilege('essays', 'essay_id', 'SELECT WITH GRANT OPTION')"
    )[0]
    with pytest.raises(psycopg.errors.InsufficientPrivilege):
        place.analyst.execute("SELECT similar_windows(1, 0.5)")
    owners = """SELECT DISTINCT relowner::regrole::text FROM pg_class
        WHERE relnamespace = 'entrelinhas'::regnamespace"""
    assert place.admin.execute(owners).fetchall() == [(OWNER,)]


def test_an_older_installation_refuses_the_views_of_a_newer_one(place, install):
    second = FIRST.replace("1 AS a", "2 AS a")
    install(place.workspace, second, "1.0")
    for text, release in [(FIRST, "1.0"), (FIRST.replace("1 AS a", "0 AS a"), "0.9.1")]:
        with pytest.raises(DatabaseError, match="newer Entrelinhas"):
            install(place.workspace, text, release)
    assert one(place.owner, "SELECT a FROM sample") == (2,)
    install(place.workspace, FIRST, "1.10rc1")
    with pytest.raises(DatabaseError, match="newer Entrelinhas"):
        install(place.workspace, second, "1.9")


def test_a_developer_can_go_back_as_the_message_says(place, install):
    install(place.workspace, FIRST.replace("1 AS a", "2 AS a"))
    with pytest.raises(DatabaseError, match="on purpose") as caught:
        install(place.workspace, FIRST)
    place.owner.execute(str(caught.value).rpartition(": ")[2])
    assert value(place.workspace, "SELECT a FROM sample") == 1


def test_two_commands_upgrade_once_and_wait_for_a_running_query(school, tmp_path):
    place = school("0001")
    place.admin.execute(f"ALTER DATABASE {place.admin.info.dbname} SET lock_timeout = '1ms'")
    waiting = "SELECT count(*) = 2 FROM pg_locks WHERE NOT granted"
    with ThreadPoolExecutor() as pool, entrelinhas.open(tmp_path, place.url) as second:
        with place.admin.transaction():
            place.admin.execute("TABLE books")
            commands = [pool.submit(each.status) for each in (place.workspace, second)]
            wait_until(lambda: one(place.owner, waiting)[0])
        for command in commands:
            command.result()
    assert one(place.owner, "SELECT count(*) FROM schema_history") == (1,)


def test_a_change_that_loses_a_deadlock_is_undone_and_tried_again(workspace):
    endings = iter(["DO 'BEGIN RAISE deadlock_detected; END'", "SELECT"])
    with Database(workspace.settings).connect() as connection:
        change_tables(
            connection,
            lambda: connection.execute(f"INSERT INTO topic (name) VALUES ('mar'); {next(endings)}"),
        )
    assert rows(workspace, "SELECT name FROM topic") == [("mar",)]


def test_a_backup_and_its_restore_import_neither_sqlalchemy_nor_alembic(workspace, tmp_path):
    script = """if True:
        import sys, entrelinhas
        with entrelinhas.open(database_url=sys.argv[1]) as workspace:
            workspace.db_backup(sys.argv[2]), workspace.db_restore(sys.argv[2])
        print({"sqlalchemy", "alembic"} & set(sys.modules))
    """
    command = [sys.executable, "-c", script, workspace.settings.database_url, tmp_path / "backup.zip"]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "set()\n"
