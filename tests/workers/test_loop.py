import signal
import sys
import threading
from types import SimpleNamespace

import psycopg
import pytest

from entrelinhas.errors import MachineError, ModelError
from entrelinhas.workers.runtime import lanes, loop
from tests import light
from tests.service_support import start_light, wait_until, write_essays
from tests.support import STORY, rows, value
from tests.workers.support import BLOCKED, TIMES, grading


@pytest.fixture
def grade_with(monkeypatch):
    """Runs a function on each batch's ids before the light stage."""

    def install(before):
        def process(context, ids):
            before(ids)
            light.process(context, ids)

        monkeypatch.setitem(sys.modules, "entrelinhas.workers.stages.grade", SimpleNamespace(process=process))

    return install


def raising(error, when=lambda _: True):
    def before(ids):
        if when(ids):
            raise error

    return before


def test_killing_one_of_three_workers_in_mid_batch_loses_and_repeats_nothing(loaded):
    with psycopg.connect(loaded.db_url(), autocommit=True) as gate:
        gate.execute("SELECT pg_advisory_lock(1)")
        workers = [start_light(loaded, "work") for _ in range(3)]
        wait_until(lambda: value(loaded, BLOCKED) == 3, *workers)
        assert grading(loaded).workers == 3
        workers[0].kill()
    assert [worker.wait() for worker in workers[1:]] == [0, 0]
    assert rows(loaded, TIMES) == [("1", 100)]
    assert value(loaded, "SELECT count(*) FROM failure") == 0
    wait_until(lambda: grading(loaded).workers == 0)


def test_a_row_that_keeps_failing_is_set_aside_until_retry(loaded, grade_with):
    grade_with(raising(ValueError("odd row\nwith an essay's words"), lambda ids: 7 in ids))
    result = loaded.work()
    assert (result.done[0], result.failed[0], len(result.attrs["problems"])) == (99, 1, 1)
    status = grading(loaded)
    assert (status.pending, status.failed, status.errors) == (0, 1, "7: ValueError: odd row")
    grade_with(print)
    assert loaded.retry().queued.tolist() == [1]
    assert grading(loaded).time_left is not None
    loaded.work()
    assert rows(loaded, TIMES) == [("1", 100)]
    assert grading(loaded).per_minute > 0


@pytest.mark.parametrize(
    "error", [MemoryError(), RuntimeError("CUDA out of memory. Tried to allocate 2 GiB")]
)
def test_the_batch_is_halved_when_memory_runs_out(loaded, grade_with, error):
    grade_with(raising(error, lambda ids: len(ids) > 5))
    loaded.work()
    assert rows(loaded, TIMES) == [("1", 100)]
    assert 2 < value(loaded, "SELECT max(row_count) FROM batch") <= 5


@pytest.mark.parametrize(("quick", "sizes"), [(3600, [16, 32, 52]), (0, [16] * 6 + [4])])
def test_batches_grow_while_they_are_quick(loaded, grade_with, monkeypatch, quick, sizes):
    monkeypatch.setattr(lanes, "QUICK_SECONDS", quick)
    batches = []
    grade_with(batches.append)
    loaded.work()
    assert list(map(len, batches)) == sizes


@pytest.mark.parametrize(
    "error",
    [ModelError("No model."), OSError(28, "No space left"), psycopg.errors.DiskFull(), MemoryError()],
    ids=lambda error: type(error).__name__,
)
def test_a_fault_of_the_machine_is_not_held_against_the_rows(loaded, grade_with, error):
    grade_with(raising(error))
    with pytest.raises(MachineError):
        loaded.work()
    assert grading(loaded).pending == 100
    assert value(loaded, "SELECT count(*) FROM failure") == 0


def test_a_following_worker_reports_a_fault_and_resumes_when_it_is_mended(loaded, grade_with, monkeypatch):
    monkeypatch.setattr(loop, "PAUSE_SECONDS", 0.1)
    mended = threading.Event()
    grade_with(raising(ModelError("No model."), lambda _: not mended.is_set()))
    with type(loaded)(loaded.present, **loaded.settings.model_dump()) as other:
        thread = threading.Thread(target=other.work, args=[True])
        thread.start()
        try:
            wait_until(lambda: "No model." in str(grading(loaded).errors))
            mended.set()
            wait_until(lambda: grading(loaded).done == 100)
        finally:
            other.stop()
            thread.join()


def test_a_small_load_passes_a_large_backlog(loaded, grade_with, tmp_path):
    batches = []

    def before(ids):
        batches.append(ids)
        if len(batches) == 2:
            with type(loaded)(loaded.present, **loaded.settings.model_dump()) as other:
                other.ingest_essays(write_essays(tmp_path / "small.csv", range(200, 203)))

    grade_with(before)
    loaded.work()
    assert {101, 102, 103} <= set(batches[2])


def test_grade_returns_when_its_own_essays_are_done(loaded, grade_with, tmp_path):
    grade_with(print)
    loaded.grade(write_essays(tmp_path / "small.csv", [200]))
    assert value(loaded, "SELECT is_pending FROM essay WHERE source_key = '200'") is not True
    assert grading(loaded).pending > 50


def test_a_worker_does_only_its_stages(loaded, grade_with):
    grade_with(print)
    loaded.ingest_books(STORY)
    assert loaded.work(stages="grade").stage.tolist() == ["grade"]
    assert rows(loaded, "SELECT DISTINCT stage FROM backlog") == [("tag",)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
@pytest.mark.parametrize("is_stuck", [False, True])
def test_sigterm_stops_a_worker_cleanly(loaded, is_stuck):
    with psycopg.connect(loaded.db_url(), autocommit=True) as gate:
        gate.execute("SELECT pg_advisory_lock(%s)", [1 if is_stuck else 2])
        worker = start_light(loaded, "work", "--follow")
        wait_until(lambda: value(loaded, BLOCKED) or not grading(loaded).pending, worker)
        worker.send_signal(signal.SIGTERM)
        assert "Traceback" not in worker.communicate()[1]
    assert worker.returncode == 0
    assert rows(loaded, TIMES) == [(None if is_stuck else "1", 100)]
