"""What a stage is, and how each kind finds its pending rows and locks them for a worker."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import ClassVar, Literal

from psycopg import sql

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
LAST_ID = 2**31 - 1
NEARBY_BATCHES = 64

Resource = Literal["cores", "encoders"]


def is_pending(connection: Connection, *names: str) -> bool:
    return bool(names) and bool(scalar(connection, SQL["is_pending"], stages=list(names)))


@dataclass(frozen=True)
class Stage:
    """It takes rows in the order of their ids, and holds them by row locks."""

    name: str
    label: str
    table: str
    """Where its rows are."""
    writes: tuple[str, ...]
    """The tables whose statistics it makes stale."""
    batch_size: int = 1
    """What a worker starts with. Batches of several rows grow while they are quick."""
    waits_for: tuple[str, ...] = ()
    """A job over a whole topic would only be done again if it ran before these were finished."""
    shared_among: Resource | None = None
    """A long backlog of it is handed to helper processes, as many as this resource can keep busy."""
    long_from: int | None = None
    """So many rows are a long backlog untimed, so the leader need not run the model and keep its memory."""

    is_leased: ClassVar[bool] = False
    ordered_by: ClassVar[tuple[str, ...]] = ()

    @property
    def module(self) -> ModuleType:
        """It has `process(context, ids)` and may have `prepare(context)`. Importing it may take seconds."""
        return import_module(f"{__package__}.{self.name}")

    def prepare(self, context: Context) -> None:
        """Loads and records models, outside any claim."""
        if hasattr(self.module, "prepare"):
            self.module.prepare(context)

    def count_pending(self, connection: Connection) -> int:
        return int(scalar(connection, SQL["count_pending"], stage=self.name))

    def still_pending(self, connection: Connection, ids: list[int]) -> list[int]:
        return self._ids(connection, SQL["still_pending"], ids=ids)

    def next_rows(self, connection: Connection, size: int, last_id: int = 0) -> list[int]:
        """The next rows that no worker has locked, suspects apart."""
        return self._ids(connection, SQL["next_rows"], limit=size, first=0, last=LAST_ID)

    def next_suspect(self, connection: Connection) -> list[int]:
        """One row, if there is any, that a worker died holding and that no other has taken since."""
        suspects = self._ids(connection, SQL["suspects"])
        pending = set(suspects and self.still_pending(connection, suspects))
        return [id_ for id_ in suspects if id_ in pending][:1]

    def claim(self, connection: Connection, ids: list[int]) -> list[int]:
        """Locks, until the transaction ends, those of the rows that are still free and pending."""
        # The lock's snapshot is older than the lock: another worker may have finished a row in between.
        return self.still_pending(connection, self._lock(connection, ids))

    def _lock(self, connection: Connection, ids: list[int]) -> list[int]:
        return self._ids(connection, SQL["lock"], ids=ids)

    def _ids(self, connection: Connection, statement: str, **parameters: object) -> list[int]:
        key = f"{self.table}_id"
        composed = sql.SQL(statement).format(
            table=sql.Identifier(self.table),
            key=sql.Identifier(key),
            order=sql.SQL(", ").join(sql.Identifier("subject", column) for column in (*self.ordered_by, key)),
        )
        return [id_ for (id_,) in connection.execute(composed, parameters | {"stage": self.name})]


class TurnStage(Stage):
    """A row's turn is its place in the load that it came in, so a small load passes a large one."""

    ordered_by = ("turn",)


class EssayStage(TurnStage):
    """Pending essays have an index of their own, which serves a backlog of any length."""

    def still_pending(self, connection: Connection, ids: list[int]) -> list[int]:
        return self._ids(connection, SQL["essays_still_pending"], ids=ids)

    def next_rows(self, connection: Connection, size: int, last_id: int = 0) -> list[int]:
        return self._ids(connection, SQL["next_essays"], limit=size)


class SentenceStage(Stage):
    """No index lists the pending sentences, so it looks first just after the last one that it did."""

    def next_rows(self, connection: Connection, size: int, last_id: int = 0) -> list[int]:
        last = last_id + NEARBY_BATCHES * size
        nearby = self._ids(connection, SQL["next_rows"], limit=size, first=last_id, last=last)
        return nearby if len(nearby) == size else super().next_rows(connection, size)


class LeasedStage(Stage):
    """A long job is held by an advisory lock: hours under a row lock would keep Postgres from vacuuming."""

    is_leased = True

    def next_rows(self, connection: Connection, size: int, last_id: int = 0) -> list[int]:
        return self._ids(connection, SQL["next_unleased"], limit=size)

    def _lock(self, connection: Connection, ids: list[int]) -> list[int]:
        return self._ids(connection, SQL["lease"], ids=ids)
