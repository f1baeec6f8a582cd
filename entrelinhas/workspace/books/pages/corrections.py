"""How a page corrects the characters."""

from collections.abc import Collection

from entrelinhas.workspace.session import LeaveToWorkers, Session


class WaitBeforeCorrecting(LeaveToWorkers):
    """A correction needs its book read since the last one. The page shows the work that follows it.

    So `PendingError` always means that nothing was changed.
    """

    def finish(self, session: Session, stages: Collection[str], only: list[int] | None) -> None:
        if "match" not in stages:
            super().finish(session, stages, only)
