import os
import pickle
import subprocess
from contextlib import suppress

import psycopg
import pytest

import entrelinhas
from entrelinhas.schema.database import Database
from entrelinhas.schema.faults import DiskFullError, database_error
from tests.service_support import start_light, wait_until, write_essays
from tests.support import Shell, value

FULL = "The disk that holds .* is full"


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own."""
    (folder := tmp_path / "disk").mkdir()
    try:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=128m", "tmpfs", folder], check=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("this user cannot mount a tmpfs")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    with suppress(OSError), (disk / "ballast").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(1 << 20))


def test_a_first_start_names_the_full_disk(disk):
    fill(disk)
    os.truncate(disk / "ballast", 120 << 20)
    with pytest.raises(DiskFullError, match=FULL):
        entrelinhas.open(disk / "home").status()


def test_a_load_a_start_and_a_worker_name_the_full_disk_and_all_go_on_once_there_is_room(disk, tmp_path):
    with entrelinhas.open(disk / "home") as workspace:
        workspace.ingest_essays(write_essays(tmp_path / "essays.csv", range(3)))
        worker = start_light(workspace, "work", "--follow")
        try:
            wait_until(lambda: not value(workspace, "SELECT count(*) FROM essay WHERE is_pending"), worker)
            fill(disk)
            # The next write needs a new file of the log, for want of which Postgres crashes.
            workspace.sql("SELECT pg_switch_wal()")
            with pytest.raises(DiskFullError, match=FULL):
                workspace.ingest_essays(write_essays(tmp_path / "essays.csv", range(6)))
            assert any("is full" in line for line in worker.stderr)
            started = Shell(workspace)("status")
            assert (started.returncode, f"{disk / 'home'} is full" in started.stderr) == (1, True)

            (disk / "ballast").unlink()
            workspace.ingest_essays(tmp_path / "essays.csv")
            with Database(workspace.settings).connect() as connection:
                assert list(connection.notifies(timeout=0)) == []
            wait_until(
                lambda: value(workspace, "SELECT count(*) FROM essay WHERE NOT is_pending") == 6, worker
            )
        finally:
            worker.terminate()
            worker.communicate()
            workspace.db_stop()


def test_another_servers_full_disk_is_named_and_its_other_faults_are_not_taken_for_one(workspace):
    with Database(workspace.settings).connect() as connection:
        with pytest.raises(DiskFullError, match="server's disk is full") as full:
            connection.execute("DO 'BEGIN RAISE disk_full; END'")
        with pytest.raises(psycopg.errors.DivisionByZero) as wrong:
            connection.execute("SELECT 1 / 0")
        connection.close()
        with pytest.raises(psycopg.OperationalError) as lost:
            connection.execute("SELECT")
    assert str(pickle.loads(pickle.dumps(full.value))) == str(full.value)
    assert str(database_error(wrong.value)) == "The database said: division by zero"
    assert "connection to the database was lost" in str(database_error(lost.value))
