"""Runs an analyst's own SQL, and ends it when they stop waiting for it."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import count
from typing import Any

import psycopg
from psycopg.rows import tuple_row

from entrelinhas.errors import InputError
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection, plan_for_analysts
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
POLL_SECONDS = 0.1
Parameters = Sequence[Any] | Mapping[str, Any] | None


def run_sql(connection: Connection, query: str, parameters: Parameters, write: bool) -> Rows:
    cursor = connection.cursor(row_factory=tuple_row)
    try:
        # A pipeline takes one statement, so that a COMMIT cannot end the read-only transaction.
        with _exit_on_sigterm(), connection.transaction(force_rollback=not write), connection.pipeline():
            connection.execute("SET TRANSACTION READ WRITE" if write else "SET TRANSACTION READ ONLY")
            connection.execute(SQL["end_with_client"])
            plan_for_analysts(connection)
            cursor.execute(query, parameters)
    except psycopg.errors.ReadOnlySqlTransaction as error:
        raise InputError(f"{error.diag.message_primary}. Pass --write to change the database.") from error
    except psycopg.Error as error:
        raise InputError(f"The query failed: {error}") from error
    if cursor.description is None:
        return Rows.one(status=cursor.statusmessage)
    return Rows(unique_names([column.name for column in cursor.description]), cursor.fetchall())


def run_cancellably(work: Callable[[], Rows], cancel: Callable[[], None]) -> Rows:
    """For work inside a library's own code, where Python would not see Ctrl-C or SIGTERM until it ended."""
    with _exit_on_sigterm(), ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        try:
            while wait([running], POLL_SECONDS).not_done:
                pass
        finally:
            # Repeated, since a cancellation that falls between two statements is lost.
            while not running.done():
                cancel()
                wait([running], POLL_SECONDS)
        return running.result()


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """psycopg cancels its query on SystemExit, as on Ctrl-C. A program's own handler is left alone."""
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
    ):
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def unique_names(names: list[str]) -> list[str]:
    """Two columns of one name would be one key in JSON."""
    unique: list[str] = []
    for name in names:
        spares = (spare for number in count(2) if (spare := f"{name}_{number}") not in (*names, *unique))
        unique.append(next(spares) if name in unique else name)
    return unique
