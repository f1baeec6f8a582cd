import re
import shutil

import pytest
import sqlalchemy
from sqlalchemy import Column, Integer, MetaData

from entrelinhas.schema.connection import open_connection, scalar
from entrelinhas.schema.database import SQL, Database
from entrelinhas.schema.tables import metadata
from entrelinhas.schema.upgrades import history, revisions, scripts
from entrelinhas.schema.upgrades.requirements import prepare_server
from entrelinhas.settings import Settings
from scripts import released, write_migration
from tests.schema.shapes import table_shapes


@pytest.fixture
def empty_url(databases):
    """Makes databases that have nothing in them."""
    made = []

    def make():
        made.append(databases.create(copy_of="dbname=template0"))
        return made[-1]

    yield make
    for url in made:
        databases.drop(url)


@pytest.fixture
def versions(tmp_path, monkeypatch):
    """A copy of the migrations, which takes their place."""
    copy = shutil.copytree(revisions.VERSIONS.parent, tmp_path / "migrations") / "versions"
    monkeypatch.setattr(revisions, "VERSIONS", copy)
    return copy


def test_released_migrations_are_as_they_were_released():
    assert released.altered_files() == []


def test_the_migrations_produce_the_declared_tables(workspace, empty_url):
    """If it fails, run `make migration`. Alembic misses checks and primary keys: write those by hand."""
    with open_connection(empty_url()) as declared, Database(workspace.settings).connect() as migrated:
        prepare_server(declared)
        declared.execute(SQL["configure_session"])
        engine = sqlalchemy.create_mock_engine(
            "postgresql+psycopg://",
            lambda statement, *_: declared.execute(str(statement.compile(dialect=engine.dialect))),
            paramstyle="named",
        )
        metadata.create_all(engine, checkfirst=False)
        assert table_shapes(migrated) == table_shapes(declared)


def test_no_migration_names_the_schema():
    """A restore runs them on temporary tables, and such a step would change the real ones."""
    files = revisions.VERSIONS.glob("[0-9]*_*.*")
    assert [path.name for path in files if re.search(r"\bentrelinhas\b", path.read_text("utf-8"))] == []


def test_all_that_the_sql_files_create_is_tracked(workspace):
    text = "".join(path.read_text(encoding="utf-8") for path in scripts.FOLDER.rglob("*.sql"))
    with Database(workspace.settings).connect() as connection:
        tracked = len(history.own_objects(connection))
        assert history.own_tables(connection) == metadata.tables.keys()
    assert tracked == len(metadata.tables) + len(re.findall("^CREATE ", text, re.MULTILINE))


def test_a_draft_leaves_released_files_alone_and_runs_the_steps_written_by_hand(
    versions, empty_url, monkeypatch
):
    released.release_draft()
    before = {path: path.read_bytes() for path in versions.glob("*.*")}
    draft = f"{int(released.last_released()) + 1:04}"
    with open_connection(empty_url()) as connection:
        assert write_migration.write_draft(connection) is None

    changed = MetaData(naming_convention=metadata.naming_convention)
    for table in metadata.tables.values():
        table.to_metadata(changed)
    changed.tables["workspace"].append_column(Column("answer", Integer))
    monkeypatch.setattr(write_migration, "metadata", changed)
    (versions / f"{draft}_tables.py").write_text("<<<<<<< left by a rebase")
    (versions / f"{draft}_before.sql").write_text("INSERT INTO workspace DEFAULT VALUES;")
    (versions / f"{draft}_data.sql").write_text("UPDATE workspace SET answer = 142 % 100;")
    with open_connection(empty_url()) as connection:
        write_migration.write_draft(connection)
    assert {path: path.read_bytes() for path in before} == before
    revisions._listed.cache_clear()
    with Database(Settings(database_url=empty_url())).connect() as connection:
        assert scalar(connection, "SELECT answer FROM workspace") == 42


@pytest.mark.parametrize("name", ["0001_tables.py", "0001_data.sql"])
def test_no_draft_is_written_on_an_altered_release(versions, name):
    (versions / name).write_text("")
    with pytest.raises(SystemExit, match=name):
        write_migration.write_draft(None)
