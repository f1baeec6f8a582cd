"""A topic's families, and one family."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form
from fastapi.responses import JSONResponse, Response
from markupsafe import Markup

from entrelinhas.analysis.patterns.choices import SIZES_WITH_FAMILIES
from entrelinhas.web.choices import Choice, Chosen, addressed_pattern
from entrelinhas.web.page import RequestedPage, Text

router = APIRouter()

QUOTED_PER_FAMILY = 3


@router.get("/topic")
def topic(page: RequestedPage, choice: Chosen) -> Response:
    workbench, page.subject = page.workbench, "patterns"
    name = workbench.find_topic(choice.topic)

    def section() -> Markup:
        quotes = QUOTED_PER_FAMILY if choice.tab == "families" else None
        with choice.figures(workbench, "patterns", quotes=quotes) as figures:
            drawn = workbench.map_values(figures, choice.axis_words, ()) if choice.tab == "map" else {}
            return page.render("patterns.html", figures=figures, sections=[choice.tab], **drawn)

    facets = sorted({(row.facet, row.value) for row in workbench.facets() if row.facet != "book_id"})
    return page.show(
        "topic",
        topic=name,
        choice=choice,
        sizes=SIZES_WITH_FAMILIES,
        graphs=workbench.default_graphs(name, choice.size),
        facets=facets,
        content=page.later(section) if facets else None,
    )


@router.get("/topic/projection")
def projection(page: RequestedPage, choice: Chosen) -> Response:
    with choice.figures(page.workbench, "patterns") as figures:
        drawn = page.workbench.item_map(figures)
    return JSONResponse(drawn.coordinates(choice.projection, int(choice.dimensions)))


@router.get("/patterns/{pattern_id}")
def family(page: RequestedPage, pattern_id: int) -> Response:
    workbench, choice = page.workbench, Choice(pattern_id=pattern_id)
    page.subject, page.extra = "patterns", {"pattern_id": pattern_id}

    def words() -> Markup:
        with choice.figures(
            workbench, "patterns", **workbench.word_pairs(choice.mining(workbench), pattern_id)
        ) as figures:
            return page.render("patterns.html", figures=figures, sections=["words"])

    def passages() -> Markup:
        with choice.figures(workbench, "patterns") as figures:
            return page.render("patterns.html", figures=figures, sections=["slots", "along", "members"])

    found = workbench.family(addressed_pattern(workbench, pattern_id))
    threshold = {} if found["is_default"] else {"threshold": f"{found['threshold']:.6g}"}
    return page.show(
        "family",
        family=found,
        back="topic?" + urlencode({"topic": found["topic"], "size": found["size"], **threshold}),
        content=page.later(passages),
        # Apart, since it may have to wait for the encoder.
        words=page.later(words, "live-words"),
    )


@router.post("/patterns/{pattern_id}")
def label(
    page: RequestedPage, pattern_id: int, name: Text = "", hidden: Annotated[bool | None, Form()] = None
) -> Response:
    page.workbench.label(pattern_id, name, hidden)
    return page.go(f"patterns/{pattern_id}")
