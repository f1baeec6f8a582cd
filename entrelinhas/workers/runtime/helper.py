"""A worker in a process that another worker starts and watches. It reports in lines of JSON."""

import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import closing
from typing import TextIO

from entrelinhas.schema.database import Connection, Database
from entrelinhas.settings import Settings
from entrelinhas.workers.context import Context
from entrelinhas.workers.runtime.batches import run_batch
from entrelinhas.workers.runtime.faults import cause_of
from entrelinhas.workers.runtime.lanes import Lane
from entrelinhas.workers.runtime.loop import Worker
from entrelinhas.workers.runtime.orders import Orders
from entrelinhas.workers.runtime.progress import Tally
from entrelinhas.workers.runtime.signals import stop_on_signals
from entrelinhas.workers.stages.stage import Stage


class Reports(Tally):
    """Tells the leader, which keeps the counts and draws the bars."""

    def __init__(self, channel: TextIO) -> None:
        super().__init__()
        self._channel = channel

    def send(self, *report: object) -> None:
        try:
            print(json.dumps(report), file=self._channel, flush=True)
        except OSError:  # The leader has died. Windows does not call that a broken pipe.
            os._exit(1)

    def expect(self, stage: Stage, count_pending: Callable[[], int]) -> None:
        self.send("begin", stage.name, None)

    def begin(self, stage: Stage, ids: list[int], is_suspect: bool) -> None:
        if is_suspect:
            self.send("begin", stage.name, ids[0])

    def advance(self, stage: Stage, count: int) -> None:
        self.done[stage.name] += count
        self.send("advance", count)

    def set_aside(self, stage: Stage, subject_id: int, cause: str) -> None:
        self.send("set_aside", subject_id, cause)


class Helper(Worker):
    def __init__(self, context: Context, reports: Reports, orders: Orders) -> None:
        super().__init__(context, reports, orders.stages, orders.follow)
        self._only_suspects = orders.only_suspects

    def _is_finished(self, connection: Connection) -> bool:
        return super()._is_finished(connection) or (
            self._only_suspects and not any(each.stage.next_suspect(connection) for each in self._own_lanes())
        )

    def _run_batch(self, connection: Connection, lane: Lane) -> bool:
        # Ordinary rows go first: on a machine where they too are fatal, no suspect is blamed.
        has_worked = not self._only_suspects and super()._run_batch(connection, lane)
        if self._context.stopping.is_set() or not lane.stage.next_suspect(connection):
            return has_worked
        return run_batch(self._context, lane, self._presence, self._tally, is_suspect=True) or has_worked


def main() -> None:
    reports = Reports(os.fdopen(os.dup(1), "w", encoding="utf-8"))
    # In a virtual environment on Windows, the process that the leader started is only a launcher.
    reports.send("pid", os.getpid())
    # Whatever a library prints must not pass for a report.
    os.dup2(2, 1)
    # On Windows, loading numpy hangs while another thread waits on standard input.
    orders = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    settings, fault = Settings(), None
    with closing(Context(settings, Database(settings))) as context, stop_on_signals(context.stopping):
        threading.Thread(target=_obey, args=[orders, context.stopping], daemon=True).start()
        try:
            Helper(context, reports, Orders(*json.loads(sys.argv[-1]))).run()
        except Exception as error:
            fault = cause_of(error)
    reports.send("end", fault)


def _obey(orders: int, stopping: threading.Event) -> None:
    """The leader writes to ask for a stop. The pipe closes when it dies, however it dies."""
    while os.read(orders, 1):
        stopping.set()
    os._exit(1)
