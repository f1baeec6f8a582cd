"""Times every sensible join of two to four public relations, with the statistics that the work left.

    python -m benchmarks.joins FOLDER [novel library class network]

FOLDER keeps the workspaces, which are made where they are missing. The joins run on a copy of each database.
"""

import argparse
import statistics
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
import psycopg
from psycopg.conninfo import make_conninfo

from benchmarks.joins_generated import read_relations, sensible_joins
from benchmarks.joins_workspaces import WORKSPACES, kept_server
from entrelinhas.schema.database import Database, plan_for_analysts
from entrelinhas.schema.statements import Statements
from entrelinhas.settings import Settings

SQL = Statements(__file__)
SMALL_ROWS = 10_000
AIM_SECONDS = 1


class Timing(NamedTuple):
    seconds: float
    """Of the processor. A cursor's query runs in one process, so on an idle machine this is the wait."""
    rows: int | None
    """None where it was given up."""
    query: str


@contextmanager
def copy_of(server):
    """A connection to a copy, which takes any migration in place of the kept database."""
    with psycopg.connect(server.url(), dbname="template1", autocommit=True) as admin:
        admin.execute("DROP DATABASE IF EXISTS joins WITH (FORCE)")
        admin.execute("CREATE DATABASE joins TEMPLATE postgres STRATEGY file_copy")
        with Database(Settings(database_url=make_conninfo(server.url(), dbname="joins"))).connect() as copy:
            yield copy
        admin.execute("DROP DATABASE joins")


def run(connection, query):
    """Plans the query for all its rows, and stops once they are too many to be a small result."""
    server = psutil.Process(connection.info.backend_pid)
    started = sum(server.cpu_times())
    try:
        with connection.transaction():
            connection.execute(SQL["limits"])
            plan_for_analysts(connection)
            connection.execute(f"DECLARE joined NO SCROLL CURSOR FOR {query}")
            rows = connection.execute(f"MOVE {SMALL_ROWS + 1} IN joined").rowcount
    except psycopg.errors.QueryCanceled:
        rows = None
    return Timing(sum(server.cpu_times()) - started, rows, query)


def measure(connection, query):
    """A slow query gets a second run, in case the first met a cold cache."""
    first = run(connection, query)
    if first.seconds > AIM_SECONDS and first.rows is not None and first.rows <= SMALL_ROWS:
        return min(first, run(connection, query), key=lambda timing: timing.seconds)
    return first


def report(name, joins, timings):
    small = [each for each in timings if each.rows is None or each.rows <= SMALL_ROWS]
    slow = [each for each in small if each.seconds > AIM_SECONDS]
    for each in slow:
        print(
            f"{each.seconds:.1f} s, {'given up' if each.rows is None else f'{each.rows} rows'}: {each.query}"
        )
    times = [1000 * each.seconds for each in small]
    print(
        f"{name}: {len(joins):,} joins, {len(timings):,} queries, {len(small):,} small; "
        f"99% within {statistics.quantiles(times, n=100, method='inclusive')[-1]:.0f} ms, "
        f"slowest {max(times):.0f} ms; {len(slow)} over {AIM_SECONDS} s",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("workspaces", nargs="*", default=list(WORKSPACES))
    parser.add_argument("--no-statistics", action="store_true", help="forget all the statistics first")
    parser.add_argument("--one-in", type=int, default=1, help="time only every so many joins")
    parser.add_argument("--without", action="append", default=[], help="leave a relation out")
    options = parser.parse_args()
    for name in options.workspaces:
        with kept_server(options.folder, name) as server, copy_of(server) as connection:
            relations = [each for each in read_relations(connection) if each.name not in options.without]
            joins = sensible_joins(relations)[:: options.one_in]
            if options.no_statistics:
                connection.execute(SQL["forget_statistics"])
            report(name, joins, [measure(connection, query) for join in joins for query in join.queries()])


if __name__ == "__main__":
    main()
