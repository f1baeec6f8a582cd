"""Finds pending rows, and locks them for a worker."""

from psycopg import sql

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.stages import Stage

SQL = Statements(__file__)
ANY_ID = (0, 2**31 - 1)
NEARBY_BATCHES = 64


def is_pending(connection: Connection, *names: str) -> bool:
    return bool(names) and bool(scalar(connection, SQL["is_pending"], stages=list(names)))


def count_pending(connection: Connection, stage: Stage) -> int:
    return int(scalar(connection, SQL["count_pending"], stage=stage.name))


def still_pending(connection: Connection, stage: str, ids: list[int]) -> list[int]:
    name = "essays_still_pending" if stage == "grade" else "still_pending"
    return _ids(connection, SQL[name], stage=stage, ids=ids)


def next_rows(connection: Connection, stage: Stage, size: int, last_id: int = 0) -> list[int]:
    """The next rows that no worker has locked, suspects apart."""
    if stage.is_leased:
        return _ids(connection, SQL["next_unleased"], stage=stage.name, limit=size)
    statement = _about(stage, "next_essays" if stage.name == "grade" else "next_rows")

    def between(first: int, last: int) -> list[int]:
        return _ids(connection, statement, stage=stage.name, limit=size, first=first, last=last)

    # No index lists the pending sentences, so looking among all of them would cost more with each book.
    if stage.table == "sentence" and len(nearby := between(last_id, last_id + NEARBY_BATCHES * size)) == size:
        return nearby
    return between(*ANY_ID)


def next_suspect(connection: Connection, stage: Stage) -> list[int]:
    """One row, if there is any, that a worker died holding and that no other has taken since."""
    suspects = _ids(connection, SQL["suspects"], stage=stage.name)
    pending = set(suspects and still_pending(connection, stage.name, suspects))
    return [id_ for id_ in suspects if id_ in pending][:1]


def claim(connection: Connection, stage: Stage, ids: list[int]) -> list[int]:
    """Locks, until the transaction ends, those of the rows that are still free and pending."""
    statement = _about(stage, "lease" if stage.is_leased else "lock")
    locked = _ids(connection, statement, stage=stage.name, ids=ids)
    # The lock's snapshot is older than the lock: another worker may have finished a row in between.
    return still_pending(connection, stage.name, locked)


def _about(stage: Stage, name: str) -> sql.Composed:
    key = f"{stage.table}_id"
    # A row's turn is its place in the load that it came in, so a small load passes a large one.
    order = ["turn", key] if stage.table in ("essay", "book") else [key]
    return sql.SQL(SQL[name]).format(
        table=sql.Identifier(stage.table),
        key=sql.Identifier(key),
        order=sql.SQL(", ").join(sql.Identifier("subject", column) for column in order),
    )


def _ids(connection: Connection, statement: str | sql.Composed, **parameters: object) -> list[int]:
    return [id_ for (id_,) in connection.execute(statement, parameters)]
