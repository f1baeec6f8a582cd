import sys

import pytest

from entrelinhas.errors import InputError
from entrelinhas.schema.files import store_folder
from entrelinhas.schema.tables import metadata
from tests.service_support import write_essays
from tests.support import value, write


def contents(workspace):
    query = "SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM \"{}\" t"
    return {
        name: value(workspace, query.format(name)) for name in metadata.tables.keys() - {"worker", "batch"}
    }


@pytest.fixture
def backup(mined, tmp_path):
    mined.ingest_essays(write_essays(tmp_path / "a.csv", range(3)))
    store_folder(
        mined.session().connection, "model", 1, write(tmp_path / "model" / "weights", "\0pesos").parent
    )
    mined.db_backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_restored_database_has_every_row_and_goes_on_working(mined, workspace, backup, tmp_path):
    workspace.db_restore(backup)
    assert contents(workspace) == contents(mined)
    assert workspace.ingest_essays(write_essays(tmp_path / "a.csv", range(5))).added[0] == 2
    assert workspace.patterns().equals(mined.patterns())
    assert sys.platform == "win32" or backup.stat().st_mode & 0o077 == 0


def test_nothing_is_overwritten_unasked(mined, workspace, backup, tmp_path):
    workspace.ingest_essays(write_essays(tmp_path / "b.csv", [9]))
    with pytest.raises(InputError, match="--replace"):
        workspace.db_backup(backup)
    with pytest.raises(InputError, match="--replace"):
        workspace.db_restore(backup)
    assert value(workspace, "SELECT source_key FROM essays") == "9"
    workspace.db_restore(backup, replace=True)
    assert contents(workspace) == contents(mined)


@pytest.mark.parametrize("damage", ["cut", "flipped"])
def test_a_damaged_backup_changes_nothing(mined, backup, damage):
    data, before = backup.read_bytes(), contents(mined)
    middle = len(data) // 2
    backup.write_bytes(data[:middle] + (b"" if damage == "cut" else bytes(50) + data[middle + 50 :]))
    with pytest.raises(InputError, match="damaged"):
        mined.db_restore(backup, replace=True)
    assert contents(mined) == before


def test_a_restore_does_not_silently_take_a_teachers_saved_comments(workspace, tmp_path):
    workspace.db_backup(tmp_path / "empty.zip")
    workspace.comments_save("Releia a tese.")
    with pytest.raises(InputError, match="already has data"):
        workspace.db_restore(tmp_path / "empty.zip")
    assert len(workspace.comments_saved()) == 1
