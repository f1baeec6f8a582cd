"""The worker that a command runs. It hands long backlogs, long jobs and suspect rows to helper processes."""

from collections.abc import Collection
from functools import partial

from entrelinhas.schema.database import Connection
from entrelinhas.workers.context import Context
from entrelinhas.workers.runtime.crew import Crew
from entrelinhas.workers.runtime.lanes import Lane
from entrelinhas.workers.runtime.loop import Worker
from entrelinhas.workers.runtime.orders import Orders
from entrelinhas.workers.runtime.placement import find_placements
from entrelinhas.workers.runtime.progress import Tally
from entrelinhas.workers.stages.stage import Resource

LONG_BACKLOG_SECONDS = 30
"""Helpers take about ten seconds to load their models, which a shorter backlog would not repay."""
WATCH_SECONDS = 1.0
GOAL_SLICE = 500


class Leader(Worker):
    def __init__(
        self,
        context: Context,
        tally: Tally,
        names: Collection[str] | None,
        follow: bool = False,
        only: list[int] | None = None,
    ) -> None:
        """With `only`, it returns as soon as those rows of its one stage are done."""
        super().__init__(context, tally, names, follow)
        self._goal = list(only) if only else None
        self._crew = Crew(context.settings, tally)
        self._unshareable: set[Resource] = set()

    def _is_finished(self, connection: Connection) -> bool:
        if self._goal is not None:
            (lane,) = self._lanes.values()
            while self._goal and not lane.stage.still_pending(connection, self._goal[-GOAL_SLICE:]):
                del self._goal[-GOAL_SLICE:]
        return self._goal == [] or super()._is_finished(connection)

    def _leave(self, connection: Connection) -> None:
        pids = self._crew.pids
        try:
            self._crew.dismiss(connection)
        finally:
            self._presence.forget_helpers(connection, pids)
            super()._leave(connection)

    def _own_lanes(self) -> list[Lane]:
        return [lane for name, lane in self._lanes.items() if not self._crew.does(name)]

    def _go_round(self, connection: Connection) -> bool:
        for name, error in self._crew.listen(connection):
            self._survive(self._lanes[name], error)
        return super()._go_round(connection)

    def _wait(self, connection: Connection, is_busy: bool) -> bool:
        if not self._crew.pids:
            return super()._wait(connection, is_busy)
        self._crew.wait(WATCH_SECONDS)
        return True

    def _run_batch(self, connection: Connection, lane: Lane) -> bool:
        stage, crew = lane.stage, self._crew
        if crew.does(stage.name) or self._share_out(connection, lane):
            return False
        if not crew.tries_suspects(stage.name) and stage.next_suspect(connection):
            crew.recruit(Orders([stage.name], only_suspects=True))
        if not (stage.is_leased and self._follow):
            return super()._run_batch(connection, lane)
        # In a service's own process, hours of training would hold up every essay.
        if stage.next_rows(connection, 1):
            lane.fault = None
            crew.recruit(Orders([stage.name]))
        return False

    def _share_out(self, connection: Connection, lane: Lane) -> bool:
        """Hands the stages that use this one's resource to as many helpers as fit, if that is worth it."""
        settings, resource = self._context.settings, lane.stage.shared_among
        if resource is None or resource in self._unshareable or settings.workers == 1 or lane.fault:
            return False
        lanes = [
            each for each in self._lanes.values() if each.stage.shared_among == resource and not each.fault
        ]
        # A stage that was at fault when the helpers started stays with this worker until they leave.
        if any(self._crew.does(each.stage.name) for each in lanes):
            return False
        if not settings.workers and not self._is_long(connection, lane):
            return False
        if len(placements := find_placements(settings, resource)) == 1:
            self._unshareable.add(resource)
            return False
        self._context.unload()
        orders = Orders([each.stage.name for each in lanes], follow=self._follow and bool(settings.workers))
        self._crew.recruit(orders, placements)
        for each in lanes:
            each.has_more = False
        return True

    def _is_long(self, connection: Connection, lane: Lane) -> bool:
        def seems_long() -> bool:
            rows = self._tally.left(lane.stage)
            return min(rows, len(self._goal or ()) or rows) * lane.row_seconds > LONG_BACKLOG_SECONDS

        if lane.stage.long_from and lane.stage.count_pending(connection) >= lane.stage.long_from:
            return True
        # The first batch's time includes loading the model.
        if lane.batches < 2 or not seems_long():
            return False
        # Workers on other machines may have done what was counted.
        self._tally.recount(lane.stage, partial(lane.stage.count_pending, connection))
        return seems_long()
