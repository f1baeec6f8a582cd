"""A worker's row in the table `worker`, through which others know that it lives, and what it died holding."""

import os
import socket
from collections.abc import Collection

from psycopg.types.json import Jsonb

from entrelinhas.schema.database import WORK_CHANNEL, Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Presence:
    def __init__(self) -> None:
        self._connection: Connection | None = None
        self._own: dict[str, object] = {"id": 0, "host": socket.gethostname(), "pid": os.getpid()}
        self._reported: tuple[list[str], dict[str, str]] = ([], {})

    def sign_in(self, connection: Connection, stages: list[str]) -> None:
        """Does nothing unless the connection is a new one."""
        if connection is not self._connection:
            # The rows that it held when it lost the last connection did not kill it.
            connection.execute(SQL["forget"], self._own)
            self._own["id"] = scalar(connection, SQL["sign_in"], **self._own, stages=stages)
            connection.execute(f"LISTEN {WORK_CHANNEL}")
            self._connection, self._reported = connection, (stages, {})
            self.release_dead_workers(connection)

    def sign_out(self, connection: Connection) -> None:
        connection.execute(SQL["forget"], self._own)
        connection.execute(SQL["unlock"], self._own)
        connection.execute("UNLISTEN *")

    def report(self, connection: Connection, stages: list[str], faults: dict[str, str]) -> None:
        if (stages, faults) != self._reported:
            connection.execute(SQL["report"], self._own | {"stages": stages, "faults": Jsonb(faults)})
            self._reported = stages, faults

    def note(self, connection: Connection, stage: str | None = None, ids: list[int] | None = None) -> None:
        """Records the rows that it is about to work on or, without any, that it has none."""
        connection.execute(SQL["note"], self._own | {"stage": stage, "ids": ids})

    def release_dead_workers(self, connection: Connection) -> None:
        """The rows that a worker died holding become suspects, with nothing counted against them."""
        connection.execute(SQL["release_dead_workers"], self._own)

    def forget_helpers(self, connection: Connection, pids: Collection[int]) -> None:
        """For those that this worker has stopped, so that their rows are not suspected."""
        connection.execute(SQL["forget_helpers"], self._own | {"pids": list(pids)})
