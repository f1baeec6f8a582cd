"""Times claims and `status` with a thousand scored essays and with a million, and weighs an essay.

    python -m benchmarks.backlog [ESSAYS]

Some real essays are graded by the real grader, and copied by SQL. The 10,000 copies that are weighed have a
student, evidence, marks, reasons and phrases each; the rest have their text and scores. A million take 4 GB.
"""

import logging
import statistics
import sys
from functools import partial

from psycopg import sql

import entrelinhas
from benchmarks.essays import corpus as essay_corpus
from benchmarks.support import load_essays, run_command, scratch_home, seconds
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.stages import BY_NAME
from entrelinhas.workers.stages.stage import is_pending

SQL = Statements(__file__)
ORIGINALS = 60
FEW, WEIGHED = 1000, 10_000
STAGE = BY_NAME["grade"]


class Copies:
    def __init__(self, connection):
        self._connection = connection
        self.count = ORIGINALS

    def add_scored(self, total, is_whole):
        rows = self._add(total, is_pending=False, has_students=is_whole)
        self._copy("score", rows, {} if is_whole else {"evidence": "'{}'"})
        if is_whole:
            for table in ("wording", "mark", "reason"):
                self._copy(table, rows, {})

    def add_pending(self, count):
        return self._add(self.count + count, is_pending=True, has_students=False)

    def _add(self, total, is_pending, has_students):
        rows = {"first": self.count + 1, "last": total, "originals": ORIGINALS}
        if has_students:
            self._connection.execute(SQL["students"], rows)
        self._connection.execute(SQL["essays"], rows | {"is_pending": is_pending})
        self.count = total
        return rows

    def _copy(self, table, rows, changes):
        columns = [name for (name,) in self._connection.execute(SQL["columns"], {"table": table})]
        values = [(changes | {"essay_id": "n"}).get(name, f"o.{name}") for name in columns]
        parts = {"table": table, "columns": ", ".join(columns), "values": ", ".join(values)}
        statement = sql.SQL(SQL["results"]).format(**{name: sql.SQL(text) for name, text in parts.items()})
        self._connection.execute(statement, rows)


def claim_batch(connection):
    """All that a worker asks before it grades a batch, or finds that there is none."""
    is_pending(connection, STAGE.name)
    STAGE.next_suspect(connection)
    with connection.transaction(force_rollback=True):
        STAGE.claim(connection, STAGE.next_rows(connection, STAGE.batch_size))


def measure(connection, home, case):
    claim = statistics.median(seconds(partial(claim_batch, connection)) for _ in range(21))
    status = seconds(partial(run_command, home, "status"), 3)
    print(f"{case:62} {claim * 1000:6.1f} ms {status:7.2f} s", flush=True)


def measure_all(connection, home, copies, pending):
    """The cases with "just" come before any vacuum, so their statistics are stale."""
    scored = f"{copies.count:,} scored"
    connection.execute("VACUUM ANALYZE essay, score")
    measure(connection, home, f"{scored}, none pending")
    rows = copies.add_pending(pending)
    measure(connection, home, f"{scored}, {pending:,} just loaded")
    connection.execute("VACUUM ANALYZE essay")
    measure(connection, home, f"{scored}, {pending:,} pending")
    connection.execute(SQL["set_pending"], rows | {"is_pending": False})
    measure(connection, home, f"{scored}, {pending:,} just done")


def weigh(connection, copies):
    before = dict(connection.execute(SQL["sizes"]).fetchall())
    copies.add_scored(copies.count + WEIGHED, is_whole=True)
    grown = {name: (size - before[name]) // WEIGHED for name, size in connection.execute(SQL["sizes"])}
    (length,) = connection.execute("SELECT avg(length(text)) FROM essay").fetchone()
    shares = ", ".join(f"{name} {size:,}" for name, size in grown.items() if size)
    return f"An essay of {length:,.0f} characters takes {sum(grown.values()):,} bytes with indexes: {shares}."


def main(essays=1_000_000):
    logging.disable()
    with scratch_home() as home, entrelinhas.open(home, workers=1) as workspace:
        rows = [row for row in essay_corpus.load() if row.source == "brasil-escola"]
        load_essays(workspace, home / "essays.jsonl", rows[:: len(rows) // ORIGINALS][:ORIGINALS])
        workspace.work()
        workspace.close()
        connection = workspace.session().connection
        # Or it would run at a moment of its own choosing, in the midst of a measurement.
        connection.execute("ALTER TABLE essay SET (autovacuum_enabled = false)")
        copies = Copies(connection)
        print(f"{'':62} {'claim':>9} {'status':>9}")
        copies.add_scored(FEW, is_whole=False)
        measure_all(connection, home, copies, FEW // 4)
        weight = weigh(connection, copies)
        copies.add_scored(essays, is_whole=False)
        measure_all(connection, home, copies, essays // 4)
    print(weight)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
