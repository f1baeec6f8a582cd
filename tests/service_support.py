"""What the tests of the database, the workers and ingest share."""

import csv
import io
import socket
import subprocess
import time
from unittest import mock

from entrelinhas.ingest import changes, sources
from entrelinhas.schema.binaries import installed_binaries
from tests.support import STORY, Shell, write

THEME = "O lixo nas cidades brasileiras"


def essay_text(number):
    """Model-written, and different for each number."""
    return f"O lixo cresce na cidade {number}, e a coleta não chega.\nÉ preciso educação, não só multa."


def write_table(path, rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return write(path, text.getvalue(), encoding)


def write_essays(path, numbers):
    return write_table(path, [("id", "tema", "redação"), *((n, THEME, essay_text(n)) for n in numbers)])


def story_part(number, parts=3):
    paragraphs = [line for line in STORY.read_text(encoding="utf-8").splitlines() if line]
    return "\n".join(paragraphs[number::parts])


def wait_until(condition, *processes):
    """The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline
        for process in processes:
            assert process.poll() is None, process.communicate()
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def psql(url, query):
    command = [installed_binaries() / "psql", "--no-psqlrc", "--no-password", "-At", url, "-c", query]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def start_light(workspace, *arguments):
    """The real command line, with the grading stage of `tests.light`."""
    return Shell(workspace, "tests.light").start(*arguments)


def run_sources(workspace, while_settling=lambda: None):
    """Runs every source now, without the wait for files to settle."""
    workspace.sql("UPDATE source SET next_run_at = now()", write=True)
    with mock.patch.object(changes, "time", mock.Mock(sleep=lambda _: while_settling())):
        for source_id in sources.due_sources(workspace.session().connection):
            sources.run_source(workspace.session().connection, source_id)
            workspace.session().connection.execute("SELECT pg_advisory_unlock_all()")
