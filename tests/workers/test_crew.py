import json
import os
import signal
import subprocess
import sys

import psutil
import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st

import entrelinhas
from entrelinhas.errors import UsageError
from entrelinhas.workers.runtime import child, leader, placement
from entrelinhas.workers.runtime.placement import GB, Machine, plan_placements
from tests import light
from tests.service_support import start_light, story_part, wait_until
from tests.support import Shell, rows, value, write
from tests.workers.support import BLOCKED, TIMES, grading

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")


def with_workers(workspace, count):
    settings = workspace.settings.model_dump() | {"workers": count}
    return entrelinhas.open(**settings)


def work(workspace):
    return Shell(workspace, "tests.light")("work", "--format", "json")


def make_fatal(workspace, ids):
    workspace.sql("UPDATE essay SET class_name = 'fatal' WHERE essay_id = ANY(%s)", [list(ids)], write=True)


def machine(cores, memory, gpus):
    return Machine(cores, memory * GB, {f"cuda:{number}": size * GB for number, size in enumerate(gpus)})


def has_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def gate(loaded):
    """Keeps workers in mid-batch until it is closed."""
    with psycopg.connect(loaded.db_url(), autocommit=True) as connection:
        connection.execute("SELECT pg_advisory_lock(1)")
        yield connection


@pytest.fixture
def start_two(loaded, gate):
    """Starts a command with two helpers, and returns it and them once both are in mid-batch."""
    started = []

    def start(*arguments):
        started.append(process := start_light(with_workers(loaded, 2), "work", *arguments))
        wait_until(lambda: value(loaded, BLOCKED) == 2, process)
        return process, psutil.Process(process.pid).children()

    yield start
    for process in started:
        process.kill()


def test_one_command_works_on_each_device_and_counts_for_all(loaded, gate, start_two):
    process, helpers = start_two("--format", "json")
    wait_until(lambda: grading(loaded).workers == 2)
    gate.close()
    assert json.loads(process.communicate()[0]) == [{"stage": "grade", "done": 100, "failed": 0}]
    assert process.returncode == 0
    assert rows(loaded, TIMES) == [("1", 100)]
    assert rows(loaded, "SELECT DISTINCT metadata ->> 'device' FROM essay ORDER BY 1") == [
        ("cpu:0",),
        ("cpu:1",),
    ]
    assert all(map(has_gone, helpers))


def test_helpers_die_with_their_leader_and_no_row_is_blamed(loaded, gate, start_two):
    process, helpers = start_two()
    process.kill()
    wait_until(lambda: all(map(has_gone, helpers)))
    gate.close()
    assert work(loaded).returncode == 0
    assert rows(loaded, TIMES) == [("1", 100)]
    assert value(loaded, "SELECT count(*) FROM failure") == 0


def test_a_killed_helper_is_replaced(loaded, gate, start_two):
    process, helpers = start_two()
    helpers[0].kill()
    gate.close()
    assert "another takes its place" in process.communicate()[1]
    assert process.returncode == 0
    assert rows(loaded, TIMES) == [("1", 100)]


@needs_signals
def test_sigterm_lets_the_helpers_finish_their_batches(loaded, gate, start_two):
    process, helpers = start_two("--follow")
    process.send_signal(signal.SIGTERM)
    gate.close()
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 0
    assert all(map(has_gone, helpers))
    assert grading(loaded).done >= 32
    assert value(loaded, "SELECT count(*) FROM worker") == 0


@pytest.mark.parametrize(("seconds", "is_shared"), [(0, True), (3600, False)])
def test_by_default_only_a_long_backlog_is_shared_out(loaded, monkeypatch, seconds, is_shared):
    monkeypatch.delenv("ENTRELINHAS_WORKERS")
    monkeypatch.setitem(sys.modules, "entrelinhas.workers.stages.grade", light)
    monkeypatch.setattr(child, "COMMAND", light.HELPER)
    monkeypatch.setattr(placement, "survey", lambda _: Machine(8, 8 * GB, {}))
    monkeypatch.setattr(leader, "LONG_BACKLOG_SECONDS", seconds)
    with with_workers(loaded, None) as workspace:
        assert workspace.work().done.tolist() == [100]
    assert rows(loaded, TIMES) == [("1", 100)]
    assert (value(loaded, "SELECT count(DISTINCT metadata -> 'pid') FROM essay") > 1) == is_shared


def test_many_books_are_shared_out_before_any_is_timed(open_workspace, tmp_path, monkeypatch, caplog):
    monkeypatch.delenv("ENTRELINHAS_WORKERS")
    monkeypatch.setattr(placement, "survey", lambda _: Machine(2, 8 * GB, {}))
    monkeypatch.setattr(leader, "LONG_BACKLOG_SECONDS", 3600)
    caplog.set_level("INFO", "entrelinhas")
    texts = (f"A escrava contou {number} histórias ao senhor, e depois saiu. " * 30 for number in range(16))
    with with_workers(open_workspace(), None) as workspace:
        workspace.ingest_books([write(tmp_path / f"{at}.txt", text) for at, text in enumerate(texts)])
        assert workspace.work(stages="tag").done.tolist() == [16]
    assert "Starting 2 workers" in caplog.text


def test_helpers_mine_books_as_one_worker_does(open_workspace, tmp_path):
    books = [write(tmp_path / f"{number}.txt", story_part(number)) for number in range(3)]
    items = """SELECT sha256, start_offset, size, item.text, frame FROM item
        JOIN occurrence USING (occurrence_id) JOIN book USING (book_id) ORDER BY 1, 2, 3"""
    alone = open_workspace()
    alone.mine(books, "escravidao")
    with with_workers(open_workspace(), 2) as shared:
        shared.mine(books, "escravidao")
        assert rows(shared, items) == rows(alone, items) != []
        assert value(shared, "SELECT count(*) FROM backlog") == 0


def test_what_stops_every_helper_stops_the_command(loaded):
    loaded.sql("ALTER TABLE batch RENAME TO gone", write=True)
    result = work(with_workers(loaded, 2))
    assert (result.returncode, "Error: UndefinedTable" in result.stderr) == (1, True)
    assert value(loaded, "SELECT count(*) FROM failure") == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_a_row_that_kills_its_worker_is_set_aside_and_the_rest_are_done(loaded, workers):
    make_fatal(loaded, [7])
    if workers == 1:
        assert work(loaded).returncode not in (0, 1)
    result = work(with_workers(loaded, workers))
    assert (result.returncode, json.loads(result.stdout)) == (
        1,
        [{"stage": "grade", "done": 99, "failed": 1}],
    )
    assert rows(loaded, TIMES)[0] == ("1", 99)
    assert rows(loaded, "SELECT subject_id, attempts FROM failures") == [(7, 3)]
    assert "its worker died" in grading(loaded).errors
    loaded.retry()
    assert rows(loaded, "SELECT attempts, is_suspect FROM failure") == [(0, True)]
    loaded.sql("UPDATE essay SET class_name = NULL", write=True)
    assert work(loaded).returncode == 0
    assert rows(loaded, TIMES) == [("1", 100)]


def test_a_row_is_not_blamed_however_often_its_worker_is_killed_from_outside(loaded, gate):
    loaded.sql("DELETE FROM essay WHERE essay_id > 1", write=True)
    for _ in range(4):
        process = start_light(loaded, "work")
        wait_until(lambda: value(loaded, BLOCKED), process)
        process.kill()
        process.communicate()
        # Postgres notices that its client has gone only once it stops waiting.
        gate.execute("SELECT pg_advisory_unlock(1)")
        wait_until(lambda: not value(loaded, "SELECT count(*) FROM workers"))
        gate.execute("SELECT pg_advisory_lock(1)")
    assert rows(loaded, "SELECT attempts, is_suspect FROM failure") == [(0, True)]
    gate.close()
    assert work(loaded).returncode == 0
    assert rows(loaded, TIMES) == [("1", 1)]


@pytest.mark.parametrize(("workers", "essays"), [(1, 10), (2, 100)])
def test_a_machine_on_which_every_row_is_fatal_condemns_none(loaded, workers, essays):
    loaded.sql("DELETE FROM essay WHERE essay_id > %s", [essays], write=True)
    make_fatal(loaded, range(101))
    work(loaded)
    result = work(with_workers(loaded, workers))
    assert (result.returncode, "Error: Workers keep dying" in result.stderr) == (1, True)
    assert grading(loaded).pending == essays
    assert value(loaded, "SELECT sum(attempts) FROM failure") == 0


@pytest.mark.parametrize(
    ("cores", "memory", "gpus", "resource", "expected"),
    [
        (2, 16, [], "cores", [("cpu", 1)] * 2),
        (2, 16, [], "encoders", [("cpu", 2)]),
        (16, 64, [], "encoders", [("cpu", 4)] * 4),
        (15, 5, [], "encoders", [("cpu", 8), ("cpu", 7)]),
        (6, 64, [8], "cores", [("cpu", 1)] * 6),
        (1, 64, [80, 80], "encoders", [("cuda:0", 1), ("cuda:1", 1)]),
        (6, 64, [8, 12], "encoders", [("cuda:0", 2), ("cuda:1", 2), ("cuda:1", 2)]),
    ],
)
def test_placements_follow_the_cores_the_memory_and_the_gpus(cores, memory, gpus, resource, expected):
    assert plan_placements(machine(cores, memory, gpus), resource) == expected


@given(st.integers(1, 200), st.integers(0, 999), st.lists(st.integers(1, 140), min_size=1, max_size=8))
def test_placements_use_every_core_and_gpu_that_memory_allows(cores, memory, gpus):
    planned = plan_placements(machine(cores, memory, gpus), "encoders")
    devices = [each.device for each in planned]
    assert 1 <= len(planned) <= max(memory // 2, 1)
    assert sum(each.threads for each in planned) == max(cores, len(planned))
    assert all(devices.count(f"cuda:{number}") <= max(size // 4, 1) for number, size in enumerate(gpus))
    assert len(set(devices)) == min(len(gpus), max(memory // 2, 1))


def test_a_bad_number_of_workers_is_named():
    with pytest.raises(UsageError, match="ENTRELINHAS_WORKERS"):
        entrelinhas.open(workers=0)


def test_ctrl_c_does_not_break_a_helper_that_is_still_importing(tmp_path):
    write(tmp_path / "psycopg.py", "import signal, sys\nsignal.raise_signal(signal.SIGINT)\nsys.exit(7)")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    result = subprocess.run(child.COMMAND, env=environment, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (7, "")
