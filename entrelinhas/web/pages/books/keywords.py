"""The words and phrases that set one subcorpus apart from another."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import Field

from entrelinhas.reports.books import reading_tables
from entrelinhas.reports.books.pictures import SIGNIFICANT, Bar, Count, Panel
from entrelinhas.reports.books.wording import Wording
from entrelinhas.translation import Message
from entrelinhas.web.books.address import Address
from entrelinhas.web.books.answers import Results, answer, one_sheet
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.workspace.books.pages.keywords import Keyword

router = APIRouter()

MOST_KEYWORDS, BARS = 2000, 25
LONGEST_PHRASE = 5


class Comparing(Address):
    size: int = Field(1, ge=1, le=LONGEST_PHRASE)
    lemmas: bool = False
    names: bool = False


@router.get("/keywords")
def keywords(page: RequestedPage, asked: Annotated[Comparing, Query()]) -> Response:
    find = partial(_results, page, asked) if asked.a else None
    attributes = page.workbench.character_attributes()
    return answer(
        page, asked, "keywords", find, attributes=attributes, longest=LONGEST_PHRASE, most=MOST_KEYWORDS
    )


def _results(page: Page, asked: Comparing) -> Results:
    wording, chosen = Wording(page.language), (asked.conditions, asked.a, asked.b)
    page.workbench.ready_corpora(*chosen)
    found = page.workbench.ready_keywords(*chosen, asked.size, asked.lemmas, asked.names, MOST_KEYWORDS)
    found = [each for each in found if each.log_likelihood >= SIGNIFICANT]
    names, sides = (
        asked.side_names(wording),
        [[each for each in found if each.side == side] for side in (0, 1)],
    )
    places, sheet = one_sheet(range(max(map(len, sides))), asked, BARS)
    titles = map(wording.say, (Message("Commoner in A"), Message("Commoner in B")))
    panels = [
        Panel(title, [_bar(asked, own[at]) for at in places if at < len(own)], side)
        for side, (title, own) in enumerate(zip(titles, sides, strict=True))
    ]
    return Results(
        "keyword_picture",
        {"panels": panels, "names": names, "sheet": sheet, "total": len(found)},
        (Message("Keywords"), *names),
        lambda: (_row(each, names) for each in found),
    )


def _bar(asked: Comparing, word: Keyword) -> Bar:
    counts = tuple(
        Count(number, asked.link("search", q=word.query, a=asked.a, b=asked.b, side=side) if number else None)
        for side, number in enumerate((word.focus_count, word.reference_count))
    )
    return Bar(word.phrase, (word.log_likelihood,), counts, word.log_likelihood)


def _row(word: Keyword, names: list[str]) -> dict[str, object]:
    return {
        Message("Word or phrase"): word.phrase,
        Message("Commoner in"): names[word.side],
        **reading_tables.compared(
            names, (word.focus_count, word.reference_count), word.log_likelihood, word.log_ratio
        ),
        Message("Per 10,000 words of A"): word.focus_per_10k,
        Message("Per 10,000 words of B"): word.reference_per_10k,
    }
