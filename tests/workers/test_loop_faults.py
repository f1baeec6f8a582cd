import sys

import pytest
from psycopg.conninfo import make_conninfo

import entrelinhas
from benchmarks import faults
from tests.essays.school import use_tiny_grader
from tests.service_support import free_port, wait_until
from tests.support import STORY, Shell, rows, value, write


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_random_kills_leave_the_tables_of_an_undisturbed_run(tmp_path, monkeypatch):
    use_tiny_grader(faults.make_models(tmp_path), monkeypatch.setattr)
    kills, tables = faults.run(tmp_path, kills=4, seed=0)
    assert kills.total() == 4
    assert [name for name, (_, agrees) in tables.items() if not agrees] == []


def test_a_server_trains_a_model_that_a_worker_on_another_host_gets_over_tcp(tiny_bert, tmp_path):
    with entrelinhas.open(tmp_path / "database") as host:
        host.db_reader(port=(port := free_port()))
        host.sql("CREATE ROLE school LOGIN PASSWORD 'segredo'", write=True)
        host.session().connection.execute("CREATE DATABASE school OWNER school TEMPLATE template0")
        with entrelinhas.open(database_url=make_conninfo(host.db_url(), dbname="school")) as admin:
            admin.sql("DROP SCHEMA entrelinhas CASCADE", write=True)
        url = f"postgresql://school:segredo@127.0.0.1:{port}/school"
        user, one, other = (entrelinhas.open(tmp_path / name, url) for name in ("user", "one", "other"))
        processes = []
        try:
            user.models_use("book-encoder", str(tiny_bert))
            words = STORY.read_text(encoding="utf-8").split()
            user.mine([STORY, write(tmp_path / "b.txt", " ".join(words[::-1]))], "escravidao")
            before = rows(user, "SELECT embedding::text FROM windows")
            user.train_encoder()
            processes = [Shell(one).start("serve", "--stage", "train")]
            trained = wait_until(lambda: value(user, "SELECT model_id FROM trainings"), *processes)
            user.models_activate(trained)
            processes.append(Shell(other).start("work", "--follow"))
            wait_until(lambda: value(user, "SELECT active_model('book-encoder')") == trained, *processes)
            after = rows(user, "SELECT embedding::text FROM windows")
        finally:
            for process in processes:
                process.terminate()
            messages = "".join(process.communicate()[1] for process in processes)
            user.close()
            host.db_stop()
    assert len(after) == len(before) > 0
    assert set(after).isdisjoint(before)
    assert list((tmp_path / "other" / "models").iterdir())
    assert "segredo" not in messages
