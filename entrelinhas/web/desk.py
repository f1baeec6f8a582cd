"""The workspace, as one request uses it."""

import time
from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import Depends, Request

from entrelinhas.errors import EntrelinhasError, InputError
from entrelinhas.ingest.essays.loader import EssayLoader
from entrelinhas.ingest.file import File
from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries import workbench
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import WORK_CHANNEL
from entrelinhas.workers.claims import is_pending
from entrelinhas.workspace import Workspace

ESSAY_FILTERS = dict.fromkeys(("essay_id", "before", "collection", "class_name", "search")) | {
    "review": False
}


class PendingError(EntrelinhasError):
    """The answer needs work that the workers have yet to do."""


class NotFoundError(InputError):
    """An address names something that is not there."""


class Desk(Workspace[Rows]):
    """It never runs a model: it wakes the workers, and the page waits for them."""

    patience = 0.0
    """How many seconds to wait here instead. A download has no page on which to show progress."""

    def records(self, query: str, /, **parameters: object) -> list[dict[str, Any]]:
        return workbench.records(self._connection, query, **parameters)

    def essay_list(self, limit: int, **filters: object) -> list[dict[str, Any]]:
        return self.records("essays", **ESSAY_FILTERS | filters, limit=limit)

    def essay(self, essay_id: int) -> dict[str, Any]:
        if not (found := self.essay_list(1, essay_id=essay_id)):
            raise NotFoundError(
                f"There is no essay {essay_id}. It may have been removed, or replaced by a new text."
            )
        return found[0]

    def load_essays(self, loader: EssayLoader, files: list[File]) -> Outcome:
        return loader.load(self._connection, files)

    def _catch_up(self, *stages: str, only: list[int] | None = None) -> None:
        deadline = time.monotonic() + self.patience
        while is_pending(self._connection, *stages):
            self._connection.execute(f"NOTIFY {WORK_CHANNEL}")
            if time.monotonic() >= deadline:
                raise PendingError(
                    "This is still being computed. Try again in a moment.",
                    "Isto ainda está sendo calculado. Tente de novo daqui a pouco.",
                )
            time.sleep(0.5)

    def _note_backlog(self, *stages: str) -> None:
        """The pages show the backlog themselves."""

    def _announce(self, graph: Any, threshold: float | None) -> None:
        """The pages show the threshold themselves."""


def open_desk(request: Request) -> Iterator[Desk]:
    with Desk(lambda rows: rows, **request.app.state.settings.model_dump()) as desk:
        yield desk


OpenDesk = Annotated[Desk, Depends(open_desk)]
