"""What one operation works with, and the two ways in which it can get the results that it lacks."""

import logging
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Protocol

from entrelinhas.errors import PendingError
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import WORK_CHANNEL, Connection
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.settings import Settings
from entrelinhas.translation import Message
from entrelinhas.workers.context import Context
from entrelinhas.workers.stages import BY_NAME
from entrelinhas.workers.stages.stage import is_pending

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5


class Runner(Protocol):
    is_quiet: bool
    """Whether the caller shows the backlog and the thresholds itself."""

    def finish(self, session: "Session", stages: Collection[str], only: list[int] | None) -> None:
        """Returns once the stages, or with `only` those rows of the one stage, are done."""


@dataclass
class Session:
    context: Context
    runner: Runner
    problems: list[str] = field(default_factory=list)
    """What went wrong without stopping the operation."""

    @property
    def connection(self) -> Connection:
        return self.context.connection

    @property
    def settings(self) -> Settings:
        return self.context.settings

    def catch_up(self, *stages: str, only: list[int] | None = None) -> None:
        if _has_work(self.connection, stages, only):
            self.runner.finish(self, stages, only)

    def say(self, message: str, *values: object) -> None:
        """Tells whoever ran a command. A page has its own words for it."""
        if not self.runner.is_quiet:
            log.info(message, *values)

    def note_backlog(self, *stages: str) -> None:
        if not self.runner.is_quiet and is_pending(self.connection, *stages):
            log.warning("Some work is pending, so these results are incomplete. Run `entrelinhas work`.")

    def loaded(self, outcome: Outcome) -> Rows:
        """Ends a load, and sums it up."""
        refresh_statistics(self.connection)
        for problem in outcome.problems:
            log.warning("%s", problem)
        self.problems += outcome.problems
        if outcome.removed:
            log.warning(
                "Left out, because removed before: %d. Pass --force to `ingest` to load them.",
                outcome.removed,
            )
        counts = {name: getattr(outcome, name) for name in ("added", "updated", "unchanged")}
        return Rows.one(**counts, problems=len(outcome.problems))


class RunNow:
    """Does the work in this process, as a command does."""

    is_quiet = False

    def finish(self, session: Session, stages: Collection[str], only: list[int] | None) -> None:
        run_worker(session, stages, only=only)


@dataclass
class LeaveToWorkers:
    """Never runs a model: it wakes the workers, and raises `PendingError` if they take too long."""

    patience: float = 0
    """In seconds."""
    is_quiet = True

    def finish(self, session: Session, stages: Collection[str], only: list[int] | None) -> None:
        deadline = time.monotonic() + self.patience
        while _has_work(session.connection, stages, only):
            session.connection.execute(f"NOTIFY {WORK_CHANNEL}")
            if time.monotonic() >= deadline:
                raise PendingError(Message("This is still being computed. Try again in a moment."))
            time.sleep(POLL_SECONDS)


def run_worker(
    session: Session, stages: Collection[str], follow: bool = False, only: list[int] | None = None
) -> Rows:
    """Returns how many rows each stage did, and how many it set aside."""
    from entrelinhas.workers.runtime.leader import Leader
    from entrelinhas.workers.runtime.progress import Tally

    with Tally() as tally:
        Leader(session.context, tally, stages, follow, only).run()
    refresh_statistics(session.connection)
    session.problems += tally.problems
    names = dict.fromkeys([*tally.done, *tally.failed])
    return Rows(["stage", "done", "failed"], [(name, tally.done[name], tally.failed[name]) for name in names])


def _has_work(connection: Connection, stages: Collection[str], only: list[int] | None) -> bool:
    if only is None:
        return is_pending(connection, *stages)
    return any(BY_NAME[name].still_pending(connection, only) for name in stages)
