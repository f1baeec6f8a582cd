"""What each earlier release stored comes up whole in this one."""

import json
import shutil
import zipfile
from collections import Counter

import psycopg
import pytest

from entrelinhas.errors import DatabaseError, InputError
from entrelinhas.schema.backup import MANIFEST
from entrelinhas.schema.upgrades import revisions
from scripts.released import last_released
from tests.schema.shapes import whole_shape
from tests.service_support import write_essays
from tests.support import rows, value
from tests.upgrade_support import REVISIONS, backup_of, upgraded  # noqa: F401

# Relations ("backlog") and columns ("model.settings") whose contents a later release changes on purpose.
CHANGED = {"backlog", "final_grades.annulled", "student.class_key"}
RELATIONS = """
SELECT relname::text, array_agg(attname::text ORDER BY attnum)
FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attnum > 0 AND NOT attisdropped
WHERE relnamespace = 'entrelinhas'::regnamespace AND relname NOT IN ('alembic_version', 'schema_history')
    AND (relkind = 'r' OR relkind = 'v' AND obj_description(c.oid, 'pg_class') NOT LIKE 'Internal:%')
GROUP BY relname
"""


def contents(connection, relations):
    """The rows of each table and public view, in the columns given."""
    found = {}
    for name, columns in relations.items():
        if name not in CHANGED:
            kept = ", ".join(f'r."{column}"' for column in columns if f"{name}.{column}" not in CHANGED)
            found[name] = Counter(connection.execute(f'SELECT ROW({kept})::text FROM "{name}" r'))
    return found


def relations_of(connection):
    return dict(connection.execute(RELATIONS).fetchall())


def everything(connection):
    return contents(connection, relations_of(connection)), whole_shape(connection)


def rewritten(backup, path, change):
    with zipfile.ZipFile(backup) as source, zipfile.ZipFile(path, "w") as archive:
        for name, data in change({name: source.read(name) for name in source.namelist()}).items():
            archive.writestr(name, data)
    return path


def test_the_last_release_has_left_its_backup():
    assert REVISIONS[-1] == last_released()


@pytest.mark.parametrize("way", ["live", "restored"])
@pytest.mark.parametrize("revision", REVISIONS)
def test_every_row_and_public_relation_comes_up_in_a_schema_like_a_fresh_one(
    school, workspace, tmp_path, revision, way
):
    earlier = school(revision)
    relations = relations_of(earlier.admin)
    before = contents(earlier.admin, relations)
    assert sum(map(bool, before.values())) > 70
    later = earlier if way == "live" else school("empty")
    later.workspace.status()
    if way == "restored":
        later.workspace.ingest_essays(write_essays(tmp_path / "lost.csv", range(3)))
        later.workspace.db_restore(backup_of(revision), replace=True)
    after = contents(later.admin, relations)
    assert [name for name in before if after[name] != before[name]] == []
    with psycopg.connect(workspace.db_url()) as fresh:
        assert whole_shape(later.admin) == whole_shape(fresh)
    assert value(later.workspace, "SELECT reltuples FROM pg_class WHERE oid = 'topic'::regclass") == 1
    assert later.workspace.ingest_essays(write_essays(tmp_path / "new.csv", range(3))).added[0] == 3


def test_a_database_is_not_upgraded_under_a_worker_of_the_earlier_release(school):
    place = school("0001")
    place.owner.execute("""
        WITH added AS (INSERT INTO worker (host, pid, stages) VALUES ('sala', 77, '{}') RETURNING worker_id)
        SELECT pg_advisory_lock(hashtext('entrelinhas.worker'), worker_id) FROM added""")
    with pytest.raises(DatabaseError, match="process 77 on sala"):
        place.workspace.status()
    place.owner.execute("SELECT pg_advisory_unlock_all()")
    assert len(place.workspace.scores()) == 39


def test_what_people_decided_is_still_shown(upgraded):  # noqa: F811
    assert rows(upgraded, "SELECT collection, essays FROM calibrations") == [("turmas", 35)]
    assert len(upgraded.scores()) == 39
    assert "Obediência" in set(upgraded.sql("TABLE pattern_labels").name)
    assert list(upgraded.analysis_list().name) == ["capítulo 1"]


def test_a_backup_that_cannot_be_restored_changes_nothing(school, tmp_path, monkeypatch):
    place = school("0001")
    place.workspace.status()
    place.owner.execute("SELECT setval(pg_get_serial_sequence('essay', 'essay_id'), 1000)")
    before, backup = everything(place.admin), backup_of("0001")

    def with_manifest(**changes):
        return lambda files: files | {MANIFEST: json.dumps(json.loads(files[MANIFEST]) | changes)}

    for change, message in [
        (with_manifest(revision="9999"), "newer Entrelinhas"),
        (with_manifest(tables={}), "does not fit"),
        (lambda files: files | {"score": files["score"][:-9]}, "damaged"),
    ]:
        with pytest.raises(InputError, match=message):
            place.workspace.db_restore(rewritten(backup, tmp_path / "bad.zip", change), replace=True)

    place.admin.execute(f"REVOKE TEMPORARY ON DATABASE {place.admin.info.dbname} FROM PUBLIC")
    with pytest.raises(DatabaseError, match="GRANT TEMPORARY") as caught:
        place.workspace.db_restore(backup, replace=True)
    place.admin.execute(str(caught.value).rpartition(": ")[2])

    monkeypatch.setattr(revisions, "VERSIONS", shutil.copytree(revisions.VERSIONS, tmp_path / "versions"))
    (revisions.VERSIONS / "0002_data.sql").write_text("SELECT 1 / 0;")
    with pytest.raises(DatabaseError, match="division by zero"):
        place.workspace.db_restore(backup, replace=True)
    assert everything(place.admin) == before
    assert place.owner.execute("SELECT nextval(pg_get_serial_sequence('essay', 'essay_id'))").fetchone() == (
        1001,
    )


def test_later_migrations_run_on_a_backups_rows_and_spare_what_analysts_made(school, tmp_path, monkeypatch):
    monkeypatch.setattr(revisions, "VERSIONS", shutil.copytree(revisions.VERSIONS, tmp_path / "versions"))
    (revisions.VERSIONS / "9000_tables.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        "def upgrade(): op.add_column('topic', sa.Column('shout', sa.Text(), server_default='100%: '))"
    )
    (revisions.VERSIONS / "9000_data.sql").write_text("UPDATE topic SET shout = shout || upper(name);")
    place = school("empty")
    place.workspace.status()
    place.owner.execute(f"GRANT SELECT ON topic, books TO {place.analyst.info.user}")
    place.owner.execute("CREATE TABLE notes AS SELECT 'minha' AS note")
    place.analyst.execute("CREATE VIEW own.mine AS SELECT shout, title FROM topic, books")
    place.workspace.db_restore(backup_of("0001"))
    assert place.analyst.execute("TABLE own.mine").fetchall() == [("100%: ESCRAVIDAO", "A Carta do Engenho")]
    assert value(place.workspace, "TABLE notes") == "minha"

    place.owner.execute("CREATE TABLE remarks (essay_id integer REFERENCES essay)")
    with pytest.raises(DatabaseError, match="remarks"):
        place.workspace.db_restore(backup_of("0001"), replace=True)
