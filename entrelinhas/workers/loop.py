"""The loop that serves every stage."""

import logging
import os
import socket
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import psycopg
from psycopg.types.json import Jsonb

from entrelinhas.errors import DatabaseError, MachineError
from entrelinhas.schema.database import WORK_CHANNEL, Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.batches import run_batch, still_pending
from entrelinhas.workers.context import Context
from entrelinhas.workers.faults import CONFLICTS, cause_of, is_machine_fault, is_out_of_memory
from entrelinhas.workers.progress import Tally
from entrelinhas.workers.stages import STAGES, Stage

log = logging.getLogger(__name__)

SQL = Statements(__file__)
IDLE_SECONDS = 2.0
BUSY_SECONDS = 0.2
PAUSE_SECONDS = 30
LONGEST_TURN_SECONDS = 30
RECONNECT_SECONDS = 120


def is_pending(connection: Connection, *names: str) -> bool:
    return bool(names) and bool(scalar(connection, SQL["is_pending"], stages=list(names)))


def are_done(stage: str, ids: list[int]) -> Callable[[Connection], bool]:
    """A goal for a worker that is to stop at these rows, whatever else is pending."""
    left = list(ids)

    def check(connection: Connection) -> bool:
        while left and not still_pending(connection, stage, left[-500:]):
            del left[-500:]
        return not left

    return check


@dataclass
class _Lane:
    """How a stage is going on this worker."""

    stage: Stage
    batch_size: int
    batch_seconds: float = 0.0
    paused_until: float = 0.0


class Worker:
    def __init__(self, context: Context, tally: Tally, names: Collection[str] | None, follow: bool) -> None:
        self._context, self._tally, self._follow = context, tally, follow
        self._lanes = [_Lane(each, each.batch_size) for each in STAGES if names is None or each.name in names]
        self._faults: dict[str, str] = {}
        self._signed_in: Connection | None = None
        self._id = 0

    def run(self, until: Callable[[Connection], bool] | None = None) -> None:
        """Gives each stage a turn. Unless it follows, it returns once nothing is pending with any worker."""
        connection = self._context.connection
        try:
            while not self._context.stopping.is_set():
                try:
                    self._sign_in(connection)
                    if (until and until(connection)) or not self._go_round(connection):
                        return
                except CONFLICTS:
                    continue
                except Exception as error:
                    if connection.closed:
                        connection = self._reconnect(connection)
                    elif self._follow and is_machine_fault(error):
                        log.warning("%s", cause_of(error))
                        self._context.stopping.wait(PAUSE_SECONDS)
                    else:
                        raise
        finally:
            with suppress(psycopg.Error):
                connection.execute(SQL["sign_out"], {"id": self._id})
                connection.execute("UNLISTEN *")

    def _go_round(self, connection: Connection) -> bool:
        """Returns whether to go on."""
        # This round answers every call so far.
        list(connection.notifies(timeout=0))
        awake = [lane for lane in self._lanes if lane.paused_until <= time.monotonic()]
        pending = [lane for lane in awake if is_pending(connection, lane.stage.name)]
        # Turns are equally long, so that essays do not get one quick batch for each whole novel.
        turn = min(max((lane.batch_seconds for lane in pending), default=0), LONGEST_TURN_SECONDS)
        if sum(self._take_turn(connection, lane, turn) for lane in pending):
            return True
        is_busy = any(not lane.stage.is_leased for lane in pending)
        if is_busy or self._follow:
            list(connection.notifies(timeout=BUSY_SECONDS if is_busy else IDLE_SECONDS, stop_after=1))
        return is_busy or self._follow

    def _take_turn(self, connection: Connection, lane: _Lane, seconds: float) -> bool:
        end, has_worked = time.monotonic() + seconds, False
        while not self._context.stopping.is_set() and not is_pending(connection, *lane.stage.waits_for):
            started = time.monotonic()
            try:
                if not run_batch(self._context, lane.stage, lane.batch_size, self._tally):
                    break
            except Exception as error:
                if connection.closed or isinstance(error, CONFLICTS):
                    raise
                self._survive(connection, lane, error)
                return True
            if self._faults.pop(lane.stage.name, None):
                self._report_faults(connection)
            lane.batch_seconds, has_worked = time.monotonic() - started, True
            if time.monotonic() + lane.batch_seconds > end:
                break
        return has_worked

    def _survive(self, connection: Connection, lane: _Lane, error: Exception) -> None:
        """The rows of the batch stay pending, with nothing held against them."""
        name = lane.stage.name
        if is_out_of_memory(error) and lane.batch_size > 1:
            lane.batch_size //= 2
            log.warning("Memory ran out, so the stage %s now takes %d rows at a time.", name, lane.batch_size)
        elif self._follow:
            cause = cause_of(error)
            if self._faults.get(name) != cause:
                log.warning("The stage %s cannot run here, and will keep trying. %s", name, cause)
            self._faults[name], lane.paused_until = cause, time.monotonic() + PAUSE_SECONDS
            lane.batch_size = lane.stage.batch_size
            self._report_faults(connection)
        elif is_machine_fault(error) and not isinstance(error, MachineError):
            raise MachineError(
                f"This machine cannot do the stage {name} ({cause_of(error)}). Its rows stay pending: "
                "mend that, or use another machine, and run `entrelinhas work`."
            ) from error
        else:
            raise error

    def _sign_in(self, connection: Connection) -> None:
        if connection is not self._signed_in:
            stages = [lane.stage.name for lane in self._lanes]
            self._id = scalar(
                connection, SQL["sign_in"], host=socket.gethostname(), pid=os.getpid(), stages=stages
            )
            connection.execute(f"LISTEN {WORK_CHANNEL}")
            self._signed_in = connection

    def _report_faults(self, connection: Connection) -> None:
        connection.execute(SQL["report_faults"], {"id": self._id, "faults": Jsonb(self._faults)})

    def _reconnect(self, lost: Connection) -> Connection:
        log.warning("The connection to the database was lost. Connecting again.")
        deadline = time.monotonic() + RECONNECT_SECONDS
        while not self._context.stopping.wait(BUSY_SECONDS):
            try:
                return self._context.connection
            except (DatabaseError, psycopg.OperationalError):
                if not self._follow and time.monotonic() > deadline:
                    raise
                self._context.stopping.wait(1)
        return lost
