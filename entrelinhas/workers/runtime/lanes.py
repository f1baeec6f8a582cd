"""How a stage is going on one worker."""

import time

from entrelinhas.workers.stages.stage import Stage

QUICK_SECONDS = 0.5
MOST_GROWTH = 8


class Lane:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.batches = 0
        self.batch_seconds = self.row_seconds = 0.0
        self.last_id = 0
        self.has_more = False
        """Whether its last batch was a full one, which saves asking if any row is pending."""
        self.fault: str | None = None
        self.batch_size = stage.batch_size
        self._may_grow = True
        self._paused_until = 0.0

    @property
    def is_paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def record(self, ids: list[int], seconds: float) -> None:
        """Quick batches grow, so that they suit the device, whichever it is."""
        self.batches, self.last_id, self.fault = self.batches + 1, ids[-1], None
        self.batch_seconds, self.row_seconds = seconds, seconds / len(ids)
        self.has_more = len(ids) == self.batch_size > 1
        if self.has_more and self._may_grow and seconds < QUICK_SECONDS:
            self.batch_size = min(2 * self.batch_size, MOST_GROWTH * self.stage.batch_size)

    def halve(self) -> None:
        self.batch_size, self._may_grow = self.batch_size // 2, False

    def pause(self, fault: str, seconds: float) -> None:
        self.fault, self._paused_until = fault, time.monotonic() + seconds
        self.batch_size, self._may_grow = self.stage.batch_size, True
