"""Claims a batch of rows, and stores its results in the transaction that holds the claim."""

import time
from collections.abc import Callable
from functools import partial
from importlib import import_module

from psycopg import sql

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.faults import cause_of, is_machine_fault
from entrelinhas.workers.progress import Tally
from entrelinhas.workers.stages import Stage

SQL = Statements(__file__)
ATTEMPTS = 3
ANALYSE_AFTER = {
    "tag": "book, sentence, word, lexeme, book_lexeme",
    "match": "occurrence",
    "embed": "item",
    "grade": "essay, score",
}


def run_batch(context: Context, stage: Stage, size: int, tally: Tally) -> bool:
    """Returns whether there was a row to claim."""
    connection = context.connection
    tally.expect(stage, lambda: scalar(connection, SQL["count_pending"], stage=stage.name))
    module = import_module(f"entrelinhas.workers.{stage.name}")
    if hasattr(module, "prepare"):
        module.prepare(context)
    started = time.monotonic()
    with connection.transaction():
        if not (ids := _claim(connection, stage, size)):
            return False
        done = _process(connection, stage, ids, partial(module.process, context), tally)
        connection.execute(
            SQL["finish"], {"stage": stage.name, "ids": done, "seconds": time.monotonic() - started}
        )
    tally.advance(stage, len(done))
    if done and stage.name in ANALYSE_AFTER and tally.has_doubled(stage):
        # The next stage runs before autovacuum would, and plans badly on a table that it thinks is empty.
        connection.execute(f"ANALYZE (SKIP_LOCKED) {ANALYSE_AFTER[stage.name]}")
    return True


def still_pending(connection: Connection, stage: str, ids: list[int]) -> list[int]:
    return [id_ for (id_,) in connection.execute(SQL["still_pending"], {"stage": stage, "ids": ids})]


def _claim(connection: Connection, stage: Stage, size: int) -> list[int]:
    key = f"{stage.table}_id"
    # A row's turn is its place in the load that it came in, so a small load passes a large one.
    order = ["turn", key] if stage.table in ("essay", "book") else [key]
    name = "lease" if stage.is_leased else "claim_essay" if stage.name == "grade" else "claim"
    statement = sql.SQL(SQL[name]).format(
        table=sql.Identifier(stage.table),
        key=sql.Identifier(key),
        order=sql.SQL(", ").join(sql.Identifier("subject", column) for column in order),
    )
    claimed = [id_ for (id_,) in connection.execute(statement, {"stage": stage.name, "limit": size})]
    # The claim's snapshot is older than its locks: another worker may have finished a row in between.
    return still_pending(connection, stage.name, claimed)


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
    if scalar(connection, SQL["record_failure"], stage=stage.name, id=ids[0], error=cause, attempts=ATTEMPTS):
        tally.set_aside(stage, ids[0], cause)
    return []
