"""Times the workbench's pages with 100,000 scored essays.

    python -m benchmarks.workbench HOME

HOME is a scratch workspace, to which the synthetic essays are added. If the five novels have been mined in
it, the pages on books are timed too.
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
FILTERS = ["", "?school={school}", "?class_id={class_id}", "?assignment_id={assignment_id}"]
ESSAY_PAGES = [
    "", *(page + each for page in ("essays", "queue", "gradebook", "essays/{essay_id}") for each in FILTERS),
    "essays?review=true", "essays?search=estudante 4242", "essays?unnamed=true", "essays/{essay_id}/edit",
    "students/{student_id}", "students/{student_id}/edit", "classes", "classes/{class_id}", "assignments",
    "assignments/{assignment_id}", "uploads", "calibration", "sheets?class_id={class_id}", "reports/essays",
    "reports/model",
]  # fmt: skip
ESSAY_PARTS = [
    *(f"reports/essays{each}" for each in FILTERS), "reports/model",
    "sheets?class_id={class_id}&assignment_id={assignment_id}",
]  # fmt: skip
BOOK_PAGES = [
    "books", "topic", "topic?tab=map", "patterns/{pattern_id}", "passages/{occurrence_id}", "reports/corpus",
]  # fmt: skip
BOOK_PARTS = [
    "topic", "topic?tab=distribution", "topic?tab=comparison", "topic?tab=map", "reports/corpus",
    "patterns/{pattern_id}",
]  # fmt: skip


def fill(home):
    synthetic.grade_examples(home)
    with tempfile.TemporaryDirectory() as folder:
        path = synthetic.write_essays(Path(folder, "essays.csv"), 100_000, graded_one_in=50)
        run_command(home, "ingest", "essays", path, "--collection", synthetic.COLLECTION)
    synthetic.score(home)


def time_pages(workspace):
    connection = workspace.session().connection
    ids, quick, parts = connection.execute(SQL["essay"]).fetchone()._asdict(), ESSAY_PAGES, ESSAY_PARTS
    if pattern := connection.execute(SQL["pattern"]).fetchone():
        ids, quick, parts = ids | pattern._asdict(), quick + BOOK_PAGES, parts + BOOK_PARTS
    with serving(workspace.settings, port=0) as address, requests.Session() as browser:
        root = browser.get(address).url

        def milliseconds(path, is_part=False, after_change=False):
            times = []
            for _ in range(RUNS):
                if after_change:
                    connection.execute("SELECT pg_current_xact_id()")
                started = time.perf_counter()
                response = browser.get(
                    root + path.format(**ids), headers={"X-Live": "live"} if is_part else {}
                )
                times.append(1000 * (time.perf_counter() - started))
                assert response.ok, path
                assert 'role="alert"' not in response.text, path
                assert 'data-busy="later"' not in response.text, path
            return statistics.median(times)

        for path in quick:
            print(f"page /{path:60} {milliseconds(path):6.0f} ms")
        for path in parts:
            fresh, kept = milliseconds(path, True, True), milliseconds(path, True)
            print(f"figures /{path:57} {fresh:6.0f} ms after a change, {kept:4.0f} ms otherwise")


if __name__ == "__main__":
    with entrelinhas.open(sys.argv[1]) as opened:
        if not opened.session().connection.execute(SQL["is_filled"]).fetchone()[0]:
            fill(sys.argv[1])
        time_pages(opened)
