"""A page's results, which are either shown or saved as a table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.reports.books import reading_tables
from entrelinhas.reports.books.citations import place_in_book
from entrelinhas.reports.books.marking import passage_runs
from entrelinhas.reports.books.wording import Wording
from entrelinhas.reports.tables import WRITERS
from entrelinhas.translation import Message
from entrelinhas.web.books.address import Address, in_the_book
from entrelinhas.web.downloads import PATIENCE, download
from entrelinhas.web.page import Page

T = TypeVar("T")

LINES = 50


class Results(NamedTuple):
    template: str
    values: dict[str, Any]
    name: Sequence[str]
    """The parts of the file's name."""
    table: Callable[[], Iterable[Mapping[str, object]]]
    """All the rows, of which the page may show only some."""


class Sheet(NamedTuple):
    number: int
    last: int


def answer(
    page: Page, asked: Address, frame: str, find: Callable[[], Results] | None, **values: Any
) -> Response:
    """`find` is None until the form says what to look for."""
    wording = Wording(page.language)
    if asked.file:
        if find is None:
            raise NotFoundError(Message("There is nothing to download yet."))
        page.workbench.wait_for_work(PATIENCE)
        results = find()
        saved = WRITERS[asked.file](reading_tables.table(results.table(), wording), page.language)
        name = (*results.name, wording.corpus(asked.conditions) if asked.conditions else None)
        return download(saved, asked.file, *(wording.say(part or "") for part in name))
    shared = {"asked": asked, "wording": wording, "shelf": page.workbench.shelf(), **values}

    def render(results: Results) -> Markup:
        return page.render("pages/reading/results.html", shown=results.template, **shared | results.values)

    # Before the results, so that a change between the two is noticed.
    revision = page.workbench.revision()
    content = page.later(lambda: render(find())) if find and shared["shelf"].titles else None
    return page.show(f"reading/{frame}", content=content, revision=revision, **shared)


def one_sheet(rows: Sequence[T], asked: Address, size: int) -> tuple[Sequence[T], Sheet]:
    """A list that has shrunk since the address was made shows its last page."""
    count = max(-(-len(rows) // size), 1)
    number = min(asked.sheet, count)
    return rows[(number - 1) * size : number * size], Sheet(number, count)


def passages(
    page: Page, asked: Address, hits: Sequence[Hit], name: Sequence[str], topic: str | None = None
) -> Results:
    shown, sheet = one_sheet(hits, asked, LINES)
    lines = [
        (each, list(passage_runs(each)), in_the_book(each, topic), place_in_book(each.part, each.chapter))
        for each in page.workbench.quote_hits(shown)
    ]
    values = {"lines": lines, "sheet": sheet, "total": len(hits), "books": len({hit.book_id for hit in hits})}
    return Results(
        "passages", values, name, lambda: map(reading_tables.passage, page.workbench.quote_hits(hits))
    )
