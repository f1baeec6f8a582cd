"""Who is grading, and by which way through the essays she came to a page."""

from typing import Annotated, Any, NamedTuple
from urllib.parse import quote, unquote, urlencode

from fastapi import Depends
from fastapi.responses import Response

from entrelinhas.queries.grading.queue import Place, Queue, Show
from entrelinhas.web.essays.selection import Selected
from entrelinhas.web.page import Page, RequestedPage


class Way(NamedTuple):
    preceding: int | None
    following: int | None
    place: Place


class Visit:
    def __init__(self, page: RequestedPage, selection: Selected, queue: Show | None = None) -> None:
        """With no `queue`, she came from the list of essays."""
        self.page: Page = page
        self.selection, self.show = selection, queue
        self.grader = unquote(page.request.cookies.get("grader", ""))

    @property
    def queue(self) -> Queue:
        return Queue(self.selection, self.show or "all", self.grader)

    def url(self, path: str, **more: Any) -> str:
        """An address that keeps the filter and the queue."""
        kept = {**self.selection.given, "queue": self.show, **more}
        query = urlencode({name: value for name, value in kept.items() if value is not None})
        return f"{path}?{query}" if query else path

    def sign(self, grader: str) -> None:
        self.grader = self.page.workbench.grader_name(grader) or self.grader

    def go(self, path: str, **more: Any) -> Response:
        """Remembers her name."""
        return self.page.go(self.url(path, **more), grader=quote(self.grader))

    def way(self, essay_id: int = 0) -> Way:
        place = self.page.workbench.queue_place(self.queue, essay_id)
        if self.show is None:
            # The list has the newest first.
            return Way(place.after, place.before, place)
        # Those that she skipped come round again.
        return Way(place.before, place.after or (place.first if self.show == "todo" else None), place)


Visiting = Annotated[Visit, Depends()]
