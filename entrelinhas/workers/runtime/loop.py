"""The loop that serves every stage."""

import logging
import time
from collections.abc import Collection
from contextlib import suppress

import psycopg

from entrelinhas.errors import DatabaseError, MachineError
from entrelinhas.schema.database import Connection
from entrelinhas.schema.faults import DiskFullError
from entrelinhas.workers.context import Context
from entrelinhas.workers.runtime.batches import run_batch
from entrelinhas.workers.runtime.faults import CONFLICTS, cause_of, is_machine_fault, is_out_of_memory
from entrelinhas.workers.runtime.lanes import Lane
from entrelinhas.workers.runtime.presence import Presence
from entrelinhas.workers.runtime.progress import Tally
from entrelinhas.workers.stages import STAGES
from entrelinhas.workers.stages.stage import is_pending

log = logging.getLogger(__name__)

IDLE_SECONDS = 2.0
BUSY_SECONDS = 0.2
PAUSE_SECONDS = 30
SHORTEST_TURN_SECONDS, LONGEST_TURN_SECONDS = 3, 30
RECONNECT_SECONDS = 120


class Worker:
    def __init__(self, context: Context, tally: Tally, names: Collection[str] | None, follow: bool) -> None:
        self._context, self._tally, self._follow = context, tally, follow
        self._lanes = {each.name: Lane(each) for each in STAGES if names is None or each.name in names}
        self._presence = Presence()

    def run(self) -> None:
        """Gives each stage a turn. Unless it follows, it returns once nothing is pending with any worker."""
        connection = self._context.connection
        try:
            while not self._context.stopping.is_set():
                try:
                    self._presence.sign_in(connection, list(self._lanes))
                    if self._is_finished(connection) or not self._go_round(connection):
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
                self._leave(connection)

    def _is_finished(self, connection: Connection) -> bool:
        return self._context.stopping.is_set()

    def _leave(self, connection: Connection) -> None:
        self._presence.sign_out(connection)

    def _own_lanes(self) -> list[Lane]:
        return list(self._lanes.values())

    def _is_pending(self, connection: Connection, *names: str) -> bool:
        has_more = any(self._lanes[name].has_more for name in names if name in self._lanes)
        return has_more or is_pending(connection, *names)

    def _run_batch(self, connection: Connection, lane: Lane) -> bool:
        return run_batch(self._context, lane, self._presence, self._tally)

    def _go_round(self, connection: Connection) -> bool:
        """Returns whether to go on."""
        # This round answers every call so far.
        list(connection.notifies(timeout=0))
        awake = [lane for lane in self._own_lanes() if not lane.is_paused]
        pending = [lane for lane in awake if self._is_pending(connection, lane.stage.name)]
        # Turns are equally long, so that essays do not get one quick batch for each whole novel.
        slowest = max((lane.batch_seconds for lane in pending), default=0)
        turn = min(max(slowest, SHORTEST_TURN_SECONDS), LONGEST_TURN_SECONDS)
        has_worked = sum(self._take_turn(connection, lane, turn) for lane in pending)
        self._report(connection)
        return bool(has_worked) or self._wait(connection, any(not lane.stage.is_leased for lane in pending))

    def _wait(self, connection: Connection, is_busy: bool) -> bool:
        """`is_busy` says that other workers hold rows which may come back. Returns whether to go on."""
        if is_busy or self._follow:
            list(connection.notifies(timeout=BUSY_SECONDS if is_busy else IDLE_SECONDS, stop_after=1))
        return is_busy or self._follow

    def _take_turn(self, connection: Connection, lane: Lane, seconds: float) -> bool:
        end, has_worked, lane.has_more = time.monotonic() + seconds, False, False
        while not self._is_finished(connection) and not self._is_pending(connection, *lane.stage.waits_for):
            self._presence.release_dead_workers(connection)
            lane.has_more = False
            try:
                if not self._run_batch(connection, lane):
                    break
            except Exception as error:
                if connection.closed or isinstance(error, CONFLICTS):
                    raise
                self._presence.note(connection)
                self._survive(lane, error)
                return True
            has_worked = True
            if time.monotonic() + lane.batch_seconds > end:
                break
        return has_worked

    def _survive(self, lane: Lane, error: Exception) -> None:
        """The rows of the batch stay pending, with nothing held against them."""
        name = lane.stage.name
        if is_out_of_memory(error) and lane.batch_size > 1:
            lane.halve()
            log.warning("Memory ran out, so the stage %s now takes %d rows at a time.", name, lane.batch_size)
        elif self._follow:
            if (cause := cause_of(error)) != lane.fault:
                log.warning("The stage %s cannot run here, and will keep trying. %s", name, cause)
            lane.pause(cause, PAUSE_SECONDS)
        elif is_machine_fault(error) and not isinstance(error, MachineError):
            raise MachineError(
                f"This machine cannot do the stage {name} ({cause_of(error)}). Its rows stay pending: "
                "mend that, or use another machine, and run `entrelinhas work`."
            ) from error
        else:
            raise error

    def _report(self, connection: Connection) -> None:
        lanes = self._own_lanes()
        faults = {lane.stage.name: lane.fault for lane in lanes if lane.fault}
        self._presence.report(connection, [lane.stage.name for lane in lanes], faults)

    def _reconnect(self, lost: Connection) -> Connection:
        log.warning("The connection to the database was lost. Connecting again.")
        deadline = time.monotonic() + RECONNECT_SECONDS
        while not self._context.stopping.wait(BUSY_SECONDS):
            try:
                return self._context.connection
            except (DatabaseError, psycopg.OperationalError) as error:
                if not self._follow and (isinstance(error, DiskFullError) or time.monotonic() > deadline):
                    raise
                self._context.stopping.wait(1)
        return lost
