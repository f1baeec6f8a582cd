"""Starts and watches helper processes, and judges their deaths.

A worker that has vanished may have been killed from outside, so its rows only become suspects. A suspect is
blamed when a helper dies with that row alone while its leader lives.
"""

import logging
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from entrelinhas.errors import MachineError
from entrelinhas.schema.database import Connection
from entrelinhas.settings import Settings
from entrelinhas.workers.runtime import batches
from entrelinhas.workers.runtime.child import Child
from entrelinhas.workers.runtime.orders import Orders
from entrelinhas.workers.runtime.placement import Placement
from entrelinhas.workers.runtime.progress import Tally
from entrelinhas.workers.runtime.signals import GRACE_SECONDS
from entrelinhas.workers.stages import BY_NAME

log = logging.getLogger(__name__)

TOO_MANY_KILLERS = 3
"""When so many different rows are fatal and none has been done, the machine is at fault."""


class Crew:
    def __init__(self, settings: Settings, tally: Tally) -> None:
        self._settings, self._tally = settings, tally
        self._children: list[Child] = []
        self._exits = threading.Event()
        self._killers: dict[str, set[int]] = defaultdict(set)

    @property
    def pids(self) -> list[int]:
        return [child.pid for child in self._children]

    def does(self, stage: str) -> bool:
        return any(stage in each.orders.stages and not each.orders.only_suspects for each in self._children)

    def tries_suspects(self, stage: str) -> bool:
        return any(stage in child.orders.stages for child in self._children)

    def recruit(self, orders: Orders, placements: Sequence[Placement | None] = (None,)) -> None:
        if devices := sorted({placement.device for placement in placements if placement}):
            log.info("Starting %d workers on %s.", len(placements), ", ".join(devices))
        for placement in placements:
            self._start(orders, placement)

    def wait(self, seconds: float) -> None:
        """Returns early when a helper exits."""
        self._exits.wait(seconds)
        self._exits.clear()

    def listen(self, connection: Connection) -> Iterator[tuple[str, MachineError]]:
        """Acts on the helpers' reports. Yields each stage that no helper can do, with the reason."""
        for child in list(self._children):
            if (status := self._read_reports(connection, child)) is None:
                continue
            self._children.remove(child)
            fault = child.fault if child.has_ended else self._handle_death(connection, child, status)
            colleagues = [other for other in self._children if other.orders == child.orders]
            if fault and colleagues:
                log.warning("One worker has stopped, and the others go on. %s", fault)
            elif fault:
                yield child.stage, MachineError(fault)
            elif child.has_ended:
                # Or one of them, with its share of the cores, might be left with the next backlog.
                for other in colleagues:
                    other.ask_to_stop()

    def dismiss(self, connection: Connection) -> None:
        """Their batches get a few seconds to finish."""
        children, self._children, deadline = self._children, [], time.monotonic() + GRACE_SECONDS
        try:
            for child in children:
                child.ask_to_stop()
            for child in children:
                child.wait(max(deadline - time.monotonic(), 0))
        finally:
            for child in children:
                child.kill()
        for child in children:
            child.wait()
        for child in children:
            self._read_reports(connection, child)

    def _start(self, orders: Orders, placement: Placement | None) -> Child:
        self._children.append(Child(self._settings, orders, placement, self._exits))
        return self._children[-1]

    def _read_reports(self, connection: Connection, child: Child) -> int | None:
        """Adds what a helper has done to the tally. Returns its exit status, once it has one."""
        while child.reports:
            stage = BY_NAME[child.stage]
            match child.reports.popleft():
                case ["pid", pid]:
                    child.pid = pid
                case ["begin", name, suspect]:
                    child.stage, child.suspect = name, suspect
                    self._tally.expect(BY_NAME[name], partial(BY_NAME[name].count_pending, connection))
                case ["advance", count]:
                    child.suspect, child.is_on_trial = None, False
                    self._tally.advance(stage, count)
                case ["set_aside", subject_id, cause]:
                    self._tally.set_aside(stage, subject_id, cause)
                case ["end", fault]:
                    child.has_ended, child.fault = True, fault
                case ["exit", status]:
                    return int(status)
        return None

    def _handle_death(self, connection: Connection, child: Child, status: int) -> str | None:
        """Replaces a helper that was killed or crashed, or returns why that would be of no use."""
        stage, cause = BY_NAME[child.stage], _describe(status)
        killers, has_done_none = self._killers[stage.name], not self._tally.done[stage.name]
        is_hopeless = child.is_on_trial
        if child.suspect is not None:
            killers.add(child.suspect)
            batches.blame(connection, stage, child.suspect, f"its worker died: {cause}", self._tally)
            is_hopeless = len(killers) >= TOO_MANY_KILLERS and has_done_none
        if is_hopeless:
            if has_done_none:
                batches.forgive(connection, stage, killers)
            return (
                f"Workers keep dying at the stage {stage.name} ({cause}), whichever rows they take. The rows "
                "stay pending. If memory is short, free some or set ENTRELINHAS_WORKERS=1."
            )
        log.warning("A worker died at the stage %s (%s), and another takes its place.", stage.name, cause)
        self._start(child.orders, child.placement).is_on_trial = child.suspect is None
        return None


def _describe(status: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-status).name
    return f"exit status {status}"
