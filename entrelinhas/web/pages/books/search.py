"""One box for words, phrases and queries."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

from entrelinhas.analysis.patterns.choices import WINDOW_SIZES
from entrelinhas.errors import UsageError
from entrelinhas.queries.books.pages.hits import Hit
from entrelinhas.reports.books import pictures, reading_tables
from entrelinhas.reports.books.pictures import Bar, Count, Panel
from entrelinhas.reports.books.wording import FACETS, Wording
from entrelinhas.translation import Message
from entrelinhas.web.books.address import Address, in_the_book
from entrelinhas.web.books.answers import LINES, Results, answer, one_sheet, passages
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.workspace.books.pages.search import ATTRIBUTES
from entrelinhas.workspace.books.reading.concordance import Order
from entrelinhas.workspace.books.subcorpora import Subcorpus

router = APIRouter()

BARS = 30


class Search(Address):
    q: str = ""
    tab: Literal["lines", "frequencies", "along", "similar"] = "lines"
    sort: Order = "position"
    by: str = "word"
    token: Literal["", "first", "last", "before", "after"] = ""
    only: str | None = None
    """The lines of one row of the frequencies, after an equals sign, since that row may have no value."""
    topic: str | None = None
    size: int | None = Field(None, ge=WINDOW_SIZES[0], le=WINDOW_SIZES[-1])


@router.get("/search")
def search(page: RequestedPage, asked: Annotated[Search, Query()]) -> Response:
    tab = {"lines": _lines, "frequencies": _frequencies, "along": _along, "similar": _similar}[asked.tab]
    find = partial(tab, page, asked) if asked.q.strip() else None
    return answer(
        page, asked, "search", find, topics=page.workbench.topic_names(), sizes=WINDOW_SIZES, facets=FACETS
    )


def _find(page: Page, asked: Search, sort: Order, by: str | None) -> tuple[list[Hit], Subcorpus]:
    corpus = page.workbench.ready_corpora(asked.conditions, asked.a, asked.b)[asked.side if asked.a else 0]
    return page.workbench.find_hits(asked.q, corpus, sort, by, asked.token), corpus


def _lines(page: Page, asked: Search) -> Results:
    hits, _ = _find(page, asked, asked.sort, asked.by if asked.only else None)
    if asked.only:
        hits = [hit for hit in hits if (hit.value or "") == asked.only[1:]]
    results = passages(
        page, asked, hits, (Message("Concordance"), asked.q, (asked.only or "")[1:]), asked.topic
    )
    results.values["lemmas"] = page.workbench.likelier_lemmas(asked.q)
    results.values["accented"] = None if hits else page.workbench.with_accents(asked.q)
    return results


def _frequencies(page: Page, asked: Search) -> Results:
    (hits, corpus), wording = _find(page, asked, "position", asked.by), Wording(page.language)
    is_facet = asked.by not in ATTRIBUTES
    rows = pictures.frequencies(hits, page.workbench.corpus_pieces(corpus, asked.by) if is_facet else None)
    if asked.by == "speaker":
        rows = sorted((row for row in rows if row.hits), key=lambda row: -row.hits)
    shown, sheet = one_sheet(rows, asked, BARS)
    bars = [
        Bar(wording.value(asked.by, row.value), (row.rate,), (_count(page, row),), row.rate) for row in shown
    ]
    return Results(
        "frequencies",
        {
            "panel": Panel(wording.facet(asked.by), bars),
            "sheet": sheet,
            "total": len(hits),
            "is_facet": is_facet,
        },
        (Message("Frequencies"), asked.q, wording.facet(asked.by)),
        lambda: (reading_tables.frequency(row, asked.by, wording) for row in rows),
    )


def _count(page: Page, row: pictures.Frequency) -> Count:
    return Count(row.hits, page.url(tab=None, sheet=None, only=f"={row.value or ''}") if row.hits else None)


def _along(page: Page, asked: Search) -> Results:
    hits, corpus = _find(page, asked, "position", None)
    strips, sheet = one_sheet(
        pictures.strips(hits, page.workbench.corpus_pieces(corpus, "book")), asked, BARS
    )
    values = {"strips": strips, "sheet": sheet, "total": len(hits), "slices": pictures.SLICES}
    return Results(
        "along",
        values
        | {"tick_link": partial(in_the_book, topic=asked.topic), "count_link": partial(_of_book, page)},
        (Message("Along the books"), asked.q),
        lambda: (
            reading_tables.passage(found) | {Message("Place in the book (%)"): 100 * hit.along}
            for found, hit in zip(page.workbench.quote_hits(hits), hits, strict=True)
        ),
    )


def _of_book(page: Page, title: str) -> str:
    return page.url(tab=None, sheet=None, by="book", only=f"={title}")


def _similar(page: Page, asked: Search) -> Results:
    if not (topic := asked.topic or page.workbench.likeliest_topic(None, asked.q)):
        raise UsageError(Message("Similar passages are sought around a topic's words. Define a topic first."))
    hits, cosines = page.workbench.resembling(asked.q, topic, asked.conditions, asked.size, LINES)
    results = passages(page, asked, hits, (Message("Similar passages"), asked.q, topic), topic)
    return results._replace(
        values=results.values | {"cosines": cosines, "topic": topic},
        table=lambda: (
            {Message("Cosine"): cosine, **row} for cosine, row in zip(cosines, results.table(), strict=True)
        ),
    )
