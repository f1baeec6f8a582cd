"""A workspace is copied or moved with a postmaster.pid that names some other process."""

import shutil
import subprocess
import sys

import psutil
import pytest

import entrelinhas
from entrelinhas.errors import DatabaseError
from tests.service_support import free_port
from tests.support import value

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it uses cp, and moves an open folder")

STARTED = "SELECT pg_postmaster_start_time()"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with entrelinhas.open(tmp_path_factory.mktemp("original")) as workspace:
        try:
            workspace.db_reader("analyst", port=free_port())
            workspace.topic_add("escravidao")
            yield workspace
        finally:
            workspace.db_stop()


@pytest.fixture
def copy(original, tmp_path):
    """Made while the original's server runs."""
    original.sql("CHECKPOINT")
    subprocess.run(["cp", "-a", original.settings.home, tmp_path / "copy"], check=True)
    with entrelinhas.open(tmp_path / "copy") as workspace:
        yield workspace
        workspace.db_stop()


def pid_file(workspace):
    return workspace.settings.home / "postgres" / "postmaster.pid"


def test_a_copy_works_beside_its_original_and_leaves_it_its_port(original, copy, caplog):
    started, port = value(original, STARTED), int(value(original, "SHOW port"))
    assert not copy.db_stop().was_running[0]
    copy.topic_add("mar", {"mar": ["mar"]})
    assert f"port {port}" in caplog.text
    assert "localhost" not in copy.db_reader("analyst")
    assert [value(each, "SELECT count(*) FROM topic") for each in (original, copy)] == [1, 2]
    with pytest.raises(DatabaseError, match="Try another"):
        copy.db_reader("analyst", port=port)
    assert value(original, STARTED) == started


def test_a_stale_file_gets_no_process_signalled_even_one_of_the_same_user_in_the_same_folder(copy):
    data, rest = pid_file(copy).parent, pid_file(copy).read_text().partition("\n")[2]
    account = {"user": data.stat().st_uid, "group": data.stat().st_gid}
    with subprocess.Popen(["cat"], cwd=data, stdin=subprocess.PIPE, **account) as bystander:
        for written in (f"{bystander.pid}\n{rest}", ""):
            pid_file(copy).write_text(written)
            assert not copy.db_stop().was_running[0]
            pid_file(copy).write_text(written)
            assert value(copy, "SELECT count(*) FROM topic") == 1
            copy.db_stop()
    assert bystander.returncode == 0


def test_a_folder_moved_under_its_server_gets_a_new_one_and_its_old_name_gets_another(copy, tmp_path):
    copy.sql("CHECKPOINT")
    first = psutil.Process(int(pid_file(copy).read_text().split()[0]))
    copy.close()
    shutil.move(copy.settings.home, tmp_path / "moved")
    subprocess.run(["cp", "-a", tmp_path / "moved", copy.settings.home], check=True)
    copy.topic_remove("escravidao")
    assert first.is_running()
    assert first.status() != psutil.STATUS_ZOMBIE
    with entrelinhas.open(tmp_path / "moved") as moved:
        assert value(moved, "SELECT count(*) FROM topic") == 1
        assert moved.db_stop().was_running[0]
