"""A query ends on the server when whoever asked for it is stopped."""

import signal
import threading
import time

import pytest

from tests.service_support import wait_until
from tests.support import value

# Longer than `wait_until` waits.
ENDLESS = "SELECT pg_sleep(3600)"
SLEEPERS = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
ENDINGS = [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -signal.SIGKILL)]


@pytest.fixture
def is_running(databases):
    return lambda: databases.admin.execute(SLEEPERS).fetchone()[0] > 0


def interrupt_when(condition):
    def wait_and_interrupt():
        wait_until(condition)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    threading.Thread(target=wait_and_interrupt, daemon=True).start()


@pytest.fixture
def endless_view(workspace):
    workspace.sql(f"CREATE VIEW endless AS SELECT 1 AS one FROM ({ENDLESS}) slept", write=True)
    workspace.sql("COMMENT ON VIEW endless IS 'DuckDB copies only commented views.'", write=True)
    return "SELECT * FROM endless"


@pytest.mark.parametrize("engine", ["postgres", "duckdb"])
@pytest.mark.parametrize(("ending", "status"), ENDINGS)
def test_ending_the_command_ends_its_query(shell, endless_view, is_running, engine, ending, status):
    process = shell.start("sql", endless_view, "--engine", engine)
    wait_until(is_running, process)
    process.send_signal(ending)
    _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (status, "")
    wait_until(lambda: not is_running())


def test_an_interrupted_write_is_undone_and_the_workspace_still_answers(workspace, is_running):
    interrupt_when(is_running)
    with pytest.raises(KeyboardInterrupt):
        workspace.sql(f"WITH added AS (INSERT INTO topic (name) VALUES ('x')) {ENDLESS}", write=True)
    assert not is_running()
    assert value(workspace, "SELECT count(*) FROM topic") == 0
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_an_interrupt_stops_duckdbs_copy_and_its_own_work(workspace, endless_view, is_running):
    interrupt_when(is_running)
    with pytest.raises(KeyboardInterrupt):
        workspace.sql(endless_view, engine="duckdb")
    assert not is_running()
    busy = time.process_time() + 1
    interrupt_when(lambda: time.process_time() > busy)
    with pytest.raises(KeyboardInterrupt):
        workspace.sql("SELECT sum(hash(n)) FROM range(1e15::bigint) numbers (n)", engine="duckdb")
    assert len(workspace.sql("FROM prompts", engine="duckdb")) == 0


def test_a_programs_own_handler_of_sigterm_is_left_alone(workspace):
    previous = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    try:
        assert value(workspace, "SELECT 1") == 1
        assert signal.getsignal(signal.SIGTERM) == signal.SIG_IGN
    finally:
        signal.signal(signal.SIGTERM, previous)
