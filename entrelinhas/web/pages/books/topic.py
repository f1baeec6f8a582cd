"""A topic, tab by tab."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response
from markupsafe import Markup

from entrelinhas.analysis.patterns.choices import SIZES_WITH_FAMILIES
from entrelinhas.analysis.patterns.terms import MOST_ASKED
from entrelinhas.errors import InputError
from entrelinhas.web.books.choices import Choice, Chosen
from entrelinhas.web.page import Page, RequestedPage, Text
from entrelinhas.workers.stages import MINING

router = APIRouter()

QUOTED_PER_FAMILY = 3
PASSAGES_PER_PAGE = 100


@router.get("/topic")
def topic(page: RequestedPage, choice: Chosen) -> Response:
    return _topic(page, choice)


@router.post("/topic")
def add_words(page: RequestedPage, choice: Chosen, words: Text = "", group: Text = "") -> Response:
    try:
        page.workbench.add_typed_words(page.workbench.find_topic(choice.topic), words, group)
    except InputError as error:
        return _topic(page, choice, status=400, problems=[str(error)], sent={"words": words, "group": group})
    return page.go(page.url())


@router.get("/topic/projection")
def projection(page: RequestedPage, choice: Chosen) -> Response:
    with choice.figures(page.workbench, "patterns") as figures:
        drawn = page.workbench.item_map(figures)
    # An axis between two words takes its other dimensions from the principal components.
    method = "pca" if choice.projection == "axis" else choice.projection
    return JSONResponse(drawn.coordinates(method, int(choice.dimensions)))


def _topic(page: Page, choice: Choice, **values: Any) -> Response:
    workbench, page.subject = page.workbench, "patterns"
    # Read first, so that a change made while the page is computed is noticed.
    revision, name = workbench.revision(), workbench.find_topic(choice.topic)
    facets = sorted({(row.facet, row.value) for row in workbench.facets() if row.facet != "book_id"})
    section = {"words": _words, "passages": _passages}.get(choice.tab, _figures)

    def content() -> Markup:
        shown = section(page, choice, name)
        faults = {"errors": workbench.stage_errors(MINING), "absent": workbench.absent_words(name)}
        return page.render("pages/study/failed.html", **faults) + shown

    def suggestions() -> Markup:
        return page.render("pages/study/suggestions.html", found=workbench.topic_suggest(name).records())

    return page.show(
        "topic",
        topic=name,
        choice=choice,
        revision=revision,
        sizes=SIZES_WITH_FAMILIES,
        facets=facets,
        groups=workbench.topic_terms(name),
        content=page.later(content) if facets else None,
        suggestions=page.later(suggestions, "live-suggestions") if facets and choice.suggest else None,
        thresholds=workbench.thresholds(name, choice.size, choice.speech),
        **values,
    )


def _figures(page: Page, choice: Choice, _: str) -> Markup:
    quotes = QUOTED_PER_FAMILY if choice.tab == "families" else None
    with choice.figures(page.workbench, "patterns", quotes=quotes) as figures:
        drawn = page.workbench.map_values(figures, choice.axis_words, ()) if choice.tab == "map" else {}
        return page.render("patterns.html", figures=figures, sections=[choice.tab], **drawn)


def _words(page: Page, choice: Choice, name: str) -> Markup:
    page.workbench.finish_topic(name)
    return page.render(
        "pages/study/uses.html",
        groups=page.workbench.topic_terms(name),
        tallies=page.workbench.tallies(name, choice.speech),
        most_senses=MOST_ASKED,
    )


def _passages(page: Page, choice: Choice, name: str) -> Markup:
    page.workbench.finish_topic(name)
    found = page.workbench.topic_passages(choice.sought(name), PASSAGES_PER_PAGE, choice.offset)
    return page.render(
        "pages/study/passages.html", choice=choice, passages=found.records(), per_page=PASSAGES_PER_PAGE
    )
