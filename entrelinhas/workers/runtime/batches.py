"""Does a batch of rows, and stores its results in the transaction that holds the claim."""

import time
from collections.abc import Callable, Collection
from functools import partial

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.workers.context import Context
from entrelinhas.workers.runtime.faults import cause_of, is_machine_fault
from entrelinhas.workers.runtime.lanes import Lane
from entrelinhas.workers.runtime.presence import Presence
from entrelinhas.workers.runtime.progress import Tally
from entrelinhas.workers.stages.stage import Stage

SQL = Statements(__file__)
ATTEMPTS = 3


def run_batch(
    context: Context, lane: Lane, presence: Presence, tally: Tally, is_suspect: bool = False
) -> bool:
    """Does the next rows, or one suspect. Returns whether there was a row to claim."""
    connection, stage = context.connection, lane.stage
    tally.expect(stage, partial(stage.count_pending, connection))
    stage.prepare(context)
    started = time.monotonic()
    # Committed before the claim, since whatever the claim's transaction writes dies with the worker.
    with connection.transaction():
        chosen = (
            stage.next_suspect(connection)
            if is_suspect
            else stage.next_rows(connection, lane.batch_size, lane.last_id)
        )
        if not chosen:
            return False
        presence.note(connection, stage.name, chosen)
    with connection.transaction():
        if not (ids := stage.claim(connection, chosen)):
            presence.note(connection)
            return False
        tally.begin(stage, ids, is_suspect)
        done = _process(connection, stage, ids, partial(stage.module.process, context), tally)
        seconds = time.monotonic() - started
        connection.execute(SQL["finish"], {"stage": stage.name, "ids": done, "seconds": seconds})
        presence.note(connection)
    tally.advance(stage, len(done))
    lane.record(ids, seconds)
    refresh_statistics(connection, stage.writes)
    return True


def blame(connection: Connection, stage: Stage, id_: int, cause: str, tally: Tally) -> None:
    """Counts an attempt against a row that failed alone."""
    if scalar(connection, SQL["record_failure"], stage=stage.name, id=id_, error=cause, attempts=ATTEMPTS):
        tally.set_aside(stage, id_, cause)


def forgive(connection: Connection, stage: Stage, ids: Collection[int]) -> None:
    connection.execute(SQL["forgive"], {"stage": stage.name, "ids": list(ids)})


def _process(
    connection: Connection, stage: Stage, ids: list[int], process: Callable[[list[int]], None], tally: Tally
) -> list[int]:
    """Returns the ids that succeeded. A failed batch is tried again row by row."""
    try:
        with connection.transaction():
            process(ids)
        return ids
    except Exception as error:
        if connection.closed or is_machine_fault(error):
            raise
        cause = cause_of(error)
    if len(ids) > 1:
        return [done for id_ in ids for done in _process(connection, stage, [id_], process, tally)]
    blame(connection, stage, ids[0], cause, tally)
    return []
