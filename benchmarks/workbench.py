"""Times the workbench's pages with 100,000 scored essays.

    python -m benchmarks.workbench HOME

HOME is a scratch workspace in which the five novels have been mined. The synthetic essays are added to it.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

import requests

import entrelinhas
from benchmarks import synthetic
from benchmarks.support import run_command
from entrelinhas.schema.statements import Statements
from entrelinhas.web.server import serving

SQL = Statements(__file__)
RUNS = 5


def fill(home):
    synthetic.grade_examples(home)
    with tempfile.TemporaryDirectory() as folder:
        path = synthetic.write_essays(Path(folder, "essays.csv"), 100_000, graded_one_in=50)
        run_command(home, "ingest", "essays", path, "--collection", synthetic.COLLECTION)
    synthetic.score(home)


def time_pages(workspace):
    ids = workspace.session().connection.execute(SQL["ids"]).fetchone()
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
                    workspace.session().connection.execute("SELECT pg_current_xact_id()")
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


if __name__ == "__main__":
    with entrelinhas.open(sys.argv[1]) as opened:
        if not opened.session().connection.execute(SQL["is_filled"]).fetchone()[0]:
            fill(sys.argv[1])
        time_pages(opened)
