"""Counts what a worker does, and shows it on standard error."""

import logging
from collections import Counter
from collections.abc import Callable
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeRemainingColumn

from entrelinhas.workers.stages.stage import Stage

log = logging.getLogger(__name__)


class Tally:
    """Bars on a terminal or in a notebook; elsewhere a line per stage."""

    def __init__(self) -> None:
        self.done: Counter[str] = Counter()
        self.failed: Counter[str] = Counter()
        self.problems: list[str] = []
        self._expected: Counter[str] = Counter()
        self._tasks: dict[str, TaskID] = {}
        console = Console(stderr=True)
        self._bars = Progress(
            "{task.description}",
            BarColumn(),
            MofNCompleteColumn(),
            TimeRemainingColumn(elapsed_when_finished=True),
            console=console,
            disable=not (console.is_terminal or console.is_jupyter),
            redirect_stdout=False,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._tasks and not self._bars.disable:
            self._bars.stop()

    def expect(self, stage: Stage, count_pending: Callable[[], int]) -> None:
        """Counting a long backlog is slow, so it is counted again only when the last count is used up."""
        if self.left(stage) <= 0:
            self.recount(stage, count_pending)

    def left(self, stage: Stage) -> int:
        return self._expected[stage.name] - self.done[stage.name]

    def recount(self, stage: Stage, count_pending: Callable[[], int]) -> None:
        pending = count_pending()
        self._expected[stage.name] = self.done[stage.name] + pending
        if stage.name not in self._tasks:
            self._tasks[stage.name] = self._bars.add_task(stage.label)
            self._bars.start()
            if self._bars.disable:
                log.info("%s (%d to do)", stage.label, pending)
        self._bars.update(self._tasks[stage.name], total=self._expected[stage.name])

    def begin(self, stage: Stage, ids: list[int], is_suspect: bool) -> None:
        """Called once the rows are claimed. Only a helper has anyone to tell."""

    def advance(self, stage: Stage, count: int) -> None:
        self.done[stage.name] += count
        if stage.name in self._tasks:
            self._bars.advance(self._tasks[stage.name], count)

    def set_aside(self, stage: Stage, subject_id: int, cause: str) -> None:
        self.failed[stage.name] += 1
        self.problems.append(
            f"{stage.table} {subject_id} kept failing at the stage {stage.name} and was set aside ({cause}). "
            "`entrelinhas retry` queues it again."
        )
        log.warning("%s", self.problems[-1])
