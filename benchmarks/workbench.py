"""Times the workbench's pages and the essays report with 100,000 scored essays.

    python -m benchmarks.workbench HOME

HOME is a scratch workspace in which the five novels have been mined. The shipped examples are graded, and
then copied with synthetic students, dates and scores.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import requests

import entrelinhas
from entrelinhas.schema.statements import Statements
from entrelinhas.web.server import serving

SQL = Statements(__file__)
EXAMPLES = Path(entrelinhas.__file__).with_name("examples")
RUNS = 5


def fill(workspace):
    connection = workspace._connection
    if not connection.execute(SQL["is_filled"]).fetchone()[0]:
        workspace.grade(EXAMPLES / "essays.jsonl", collection="examples")
        with connection.transaction():
            connection.execute(SQL["fill"])
        connection.execute("VACUUM ANALYZE")


def time_pages(workspace):
    ids = workspace._connection.execute(SQL["ids"]).fetchone()
    quick = [
        "", "essays", "essays?review=true", "essays?class_name=Turma 77", "essays?search=estudante 4242",
        f"essays/{ids.essay_id}", "books", "topic", "topic?tab=map", f"patterns/{ids.pattern_id}",
        f"passages/{ids.occurrence_id}", "reports/essays", "reports/corpus", "reports/model",
    ]  # fmt: skip
    parts = [
        "topic", "topic?tab=distribution", "topic?tab=comparison", "topic?tab=map", "reports/corpus",
        f"patterns/{ids.pattern_id}", "reports/essays", "reports/essays?class_name=Turma 77", "reports/model",
    ]  # fmt: skip
    with serving(workspace.settings, port=0) as address, requests.Session() as browser:
        root = browser.get(address).url

        def milliseconds(path, is_part=False, after_change=False):
            times = []
            for _ in range(RUNS):
                if after_change:
                    workspace._connection.execute("SELECT pg_current_xact_id()")
                started = time.perf_counter()
                response = browser.get(root + path, headers={"X-Live": "live"} if is_part else {})
                times.append(1000 * (time.perf_counter() - started))
                assert response.ok, path
                assert 'role="alert"' not in response.text, path
                assert 'data-busy="later"' not in response.text, path
            return statistics.median(times)

        for path in quick:
            print(f"page /{path:40} {milliseconds(path):6.0f} ms")
        for path in parts:
            fresh, kept = milliseconds(path, True, True), milliseconds(path, True)
            print(f"figures /{path:37} {fresh:6.0f} ms after a change, {kept:4.0f} ms otherwise")


def time_report(home):
    with tempfile.TemporaryDirectory() as folder:
        file, times = Path(folder, "essays.html"), []
        for _ in range(3):
            started = time.perf_counter()
            command = [sys.executable, "-m", "entrelinhas", "--home", home, "report", "essays", "-o", file]
            subprocess.run(command, check=True, capture_output=True)
            times.append(time.perf_counter() - started)
        print(f"report essays: {statistics.median(times):.1f} s, {file.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    with entrelinhas.open(sys.argv[1]) as opened:
        fill(opened)
        time_pages(opened)
    time_report(sys.argv[1])
