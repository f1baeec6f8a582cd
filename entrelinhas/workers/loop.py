"""The claim loop that serves every stage."""

import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from importlib import import_module

import psycopg
from psycopg import errors, sql

from entrelinhas.errors import DatabaseError, MachineError
from entrelinhas.schema.database import WORK_CHANNEL, Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.progress import Tally
from entrelinhas.workers.stages import STAGES, Stage

log = logging.getLogger(__name__)

SQL = Statements(__file__)
ATTEMPTS = 3
IDLE_SECONDS = 5.0
BUSY_SECONDS = 0.2
RECONNECT_SECONDS = 120
ANALYSE_AFTER = {
    "tag": "book, sentence, word, lexeme",
    "match": "occurrence",
    "embed": "item",
    "grade": "essay, score",
}

# The rows are not to blame for these: the claim is given up, and they stay pending.
CONFLICTS = (errors.DeadlockDetected, errors.SerializationFailure)
MACHINE_FAULTS = (
    MachineError,
    OSError,
    errors.DiskFull,
    errors.InsufficientPrivilege,
    errors.ReadOnlySqlTransaction,
)


def work(context: Context, tally: Tally, names: Collection[str] | None = None, follow: bool = False) -> None:
    """Gives each stage a batch in turn. Returns once nothing is pending, with any worker."""
    stages = [stage for stage in STAGES if names is None or stage.name in names]
    while True:
        connection = context.connection
        try:
            pending = [stage for stage in stages if is_pending(connection, stage.name)]
            if sum(_run_batch(context, stage, tally) for stage in pending):
                continue
            if any(not stage.is_leased for stage in pending):
                time.sleep(BUSY_SECONDS)
            elif follow:
                _wait_for_work(connection)
            else:
                return
        except CONFLICTS:
            continue
        except psycopg.Error:
            if not connection.closed:
                raise
            _reconnect(context)


def is_pending(connection: Connection, *names: str) -> bool:
    return bool(names) and bool(scalar(connection, SQL["is_pending"], stages=list(names)))


def _run_batch(context: Context, stage: Stage, tally: Tally) -> bool:
    """Claims a batch, and stores its results in the same transaction. Returns whether there was one."""
    connection = context.connection
    if is_pending(connection, *stage.waits_for):
        return False
    tally.expect(stage, lambda: scalar(connection, SQL["count_pending"], stage=stage.name))
    module = import_module(f"entrelinhas.workers.{stage.name}")
    if hasattr(module, "prepare"):
        module.prepare(context)
    with connection.transaction():
        ids = _claim(connection, stage)
        done = (
            _process(connection, stage, ids, lambda some: module.process(context, some), tally) if ids else []
        )
        connection.execute(SQL["forget_failures"], {"stage": stage.name, "ids": done})
    tally.advance(stage, len(done))
    if done and stage.name in ANALYSE_AFTER and tally.has_doubled(stage):
        # The next stage runs before autovacuum would, and plans badly on a table that it thinks is empty.
        connection.execute(f"ANALYZE (SKIP_LOCKED) {ANALYSE_AFTER[stage.name]}")
    return bool(ids)


def _claim(connection: Connection, stage: Stage) -> list[int]:
    statement = sql.SQL(SQL["lease" if stage.is_leased else "claim"]).format(
        table=sql.Identifier(stage.table), key=sql.Identifier(f"{stage.table}_id")
    )
    claimed = [
        id_ for (id_,) in connection.execute(statement, {"stage": stage.name, "limit": stage.batch_size})
    ]
    # The claim's snapshot is older than its locks: another worker may have finished a row in between.
    return [id_ for (id_,) in connection.execute(SQL["still_pending"], {"stage": stage.name, "ids": claimed})]


def _process(
    connection: Connection, stage: Stage, ids: list[int], process: Callable[[list[int]], None], tally: Tally
) -> list[int]:
    """Returns the ids that succeeded. A failed batch is tried again row by row."""
    try:
        with connection.transaction():
            process(ids)
        return ids
    except (*CONFLICTS, *MACHINE_FAULTS):
        raise
    except Exception as error:
        if connection.closed:
            raise
        cause = f"{type(error).__name__}: {error}".partition("\n")[0][:500]
    if len(ids) > 1:
        return [done for id_ in ids for done in _process(connection, stage, [id_], process, tally)]
    if scalar(connection, SQL["record_failure"], stage=stage.name, id=ids[0], error=cause, attempts=ATTEMPTS):
        tally.set_aside(stage, ids[0], cause)
    return []


def _wait_for_work(connection: Connection) -> None:
    connection.execute(f"LISTEN {WORK_CHANNEL}")
    for _ in connection.notifies(timeout=IDLE_SECONDS, stop_after=1):
        pass


def _reconnect(context: Context) -> None:
    log.warning("The connection to the database was lost. Connecting again.")
    deadline = time.monotonic() + RECONNECT_SECONDS
    while time.monotonic() < deadline:
        with suppress(DatabaseError, psycopg.OperationalError):
            if not context.connection.closed:
                return
        time.sleep(1)
