import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import entrelinhas
from entrelinhas.errors import DatabaseError
from entrelinhas.schema import binaries
from entrelinhas.schema.binaries import installed_binaries, is_root
from entrelinhas.schema.programs import UNASSIGNED_ID
from tests.service_support import free_port, psql, start_light, wait_until, write_essays
from tests.support import STORY, Shell, value


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """A workspace with its own server, first started by two commands at once."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    with entrelinhas.open(closed / "Redações da turma" / "3º ano") as workspace:
        try:
            commands = [
                Shell(workspace).start("sql", "SELECT lower('É') AS e", "--format=json") for _ in "ab"
            ]
            workspace.first_answers = [command.communicate() for command in commands]
            yield workspace
        finally:
            workspace.db_stop()


def test_two_first_commands_at_once_share_a_server_under_a_closed_folder_with_accents(own):
    for answer, messages in own.first_answers:
        assert json.loads(answer) == [{"e": "é"}], messages
    assert own.settings.home.parents[1].stat().st_mode & 0o777 == 0o700


def test_the_server_is_durable_and_not_on_the_network(own):
    assert value(own, "SHOW fsync") == "on"
    assert value(own, "SHOW listen_addresses") == ""


def test_psql_accepts_the_url(own):
    assert psql(Shell(own)("db", "url").stdout.strip(), "SELECT count(*) FROM books").stdout == "0\n"


def test_a_reader_can_only_read_and_needs_its_password_on_an_open_port(own):
    url = own.db_reader("analyst", port=free_port())
    assert "host=localhost" in url
    assert psql(url, "SELECT count(*) FROM similar_windows(1, 0.5), essay_scores, sources").returncode == 0
    for forbidden in ("DELETE FROM essay", "CREATE TABLE mine ()", "SELECT location FROM source"):
        assert "permission denied" in psql(url, forbidden).stderr
    assert "authentication failed" in psql(url.replace("password=", "password=x"), "SELECT").stderr
    assert "authentication failed" in psql(url.replace("analyst@", "entrelinhas@"), "SELECT").stderr
    own.db_reader("analyst", port=0)
    assert psql(url, "SELECT").returncode != 0


def test_the_data_of_another_major_is_refused_untouched(own):
    own.db_stop()
    data = own.settings.home / "postgres"
    written = (data / "PG_VERSION").read_text()
    (data / "PG_VERSION").write_text("17\n")
    before = {path: path.stat().st_mtime_ns for path in data.rglob("*")}
    with pytest.raises(DatabaseError, match=r"Postgres 17.*db backup.*db restore"):
        own.status()
    assert before == {path: path.stat().st_mtime_ns for path in data.rglob("*")}
    (data / "PG_VERSION").write_text(written)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_worker_outlives_a_killed_server(own, tmp_path):
    worker = start_light(own, "work", "--follow")
    try:
        wait_until(lambda: value(own, "SELECT count(*) FROM workers"), worker)
        own.close()
        os.kill(
            int((own.settings.home / "postgres" / "postmaster.pid").read_text().split()[0]), signal.SIGKILL
        )
        own.ingest_essays(write_essays(tmp_path / "essays.csv", range(20)))
        wait_until(lambda: value(own, "SELECT count(*) FROM essay WHERE NOT is_pending") == 20, worker)
    finally:
        worker.terminate()
        worker.communicate()


@pytest.mark.skipif(not is_root(), reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_can_start_it():
    # The interpreter may lie where only root can read, so the modules are loaded before root is dropped.
    script = """if True:
        import encodings.ascii, os, sys, filelock, psutil, psycopg
        from entrelinhas.schema import binaries, embedded
        server = embedded.EmbeddedServer(embedded.Settings(home=sys.argv[1], postgres_bin=sys.argv[2]))
        os.setgroups([]), os.setgid(1), os.setuid(1)
        server.start()
        print(psycopg.connect(server.url()).execute("SELECT 1").fetchone(), server.stop())
    """
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, 1, 1)
        home = Path(folder, "área de trabalho")
        command = [sys.executable, "-c", script, home, installed_binaries()]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.stdout == "(1,) True\n", result.stderr
        assert (home / "postgres").stat().st_uid == 1


@pytest.mark.skipif(not is_root(), reason="only root runs the server as another user")
def test_root_runs_the_server_under_an_id_of_its_own_even_in_a_copied_workspace(tmp_path):
    with entrelinhas.open(tmp_path / "first") as first:
        first.topic_add("escravidao")
        first.db_stop()
    shutil.copytree(tmp_path / "first", tmp_path / "copy")
    with entrelinhas.open(tmp_path / "copy") as copy:
        groups = len(copy.topic_list())
        copy.db_stop()
    assert groups == 7
    assert {(tmp_path / name / "postgres").stat().st_uid for name in ("first", "copy")} == {UNASSIGNED_ID}


def test_the_postgres_that_windows_gets_reads_accents_and_mines_a_book(tmp_path, tiny_bert, monkeypatch):
    monkeypatch.setattr(binaries, "POSTGRES_MAJOR", 16)
    with entrelinhas.open(tmp_path / "home", book_encoder=str(tiny_bert)) as workspace:
        try:
            assert value(workspace, "SHOW server_version").startswith("16.")
            assert value(workspace, "SELECT lower('É') = 'é' AND 'ção' ~ '^[[:alpha:]]+$' AND 'Z' < 'a'")
            assert len(workspace.mine(STORY, "escravidao")) > 0
            workspace.embed_passages()
            workspace.work()
            assert len(workspace.passages("a carta do senhor", limit=3)) == 3
        finally:
            workspace.db_stop()


def test_a_system_without_a_build_is_not_told_to_connect(monkeypatch, tmp_path):
    monkeypatch.setattr(binaries, "POSTGRES_MAJOR", 99)
    with pytest.raises(DatabaseError, match="It has none for this system"):
        binaries._install(tmp_path)
