"""What the tests of the database, the workers and ingest share."""

import csv
import io
import os
import socket
import subprocess
import sys
import time

from entrelinhas.schema.binaries import installed_binaries
from tests.support import ROOT, STORY, write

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
    settings = workspace.settings.model_dump(exclude_none=True)
    environment = os.environ | {f"ENTRELINHAS_{name.upper()}": str(each) for name, each in settings.items()}
    command = [sys.executable, "-m", "tests.light", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, cwd=ROOT, encoding="utf-8", **pipes)
