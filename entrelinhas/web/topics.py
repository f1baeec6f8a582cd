"""A topic's families, and one family."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form
from fastapi.responses import JSONResponse, Response
from markupsafe import Markup

from entrelinhas.analysis.patterns.choices import SIZES_WITH_FAMILIES
from entrelinhas.queries import books
from entrelinhas.web.choices import Choice, Chosen
from entrelinhas.web.visit import Text, Visiting

router = APIRouter()

QUOTED_PER_FAMILY = 3


@router.get("/topic")
def topic(visit: Visiting, choice: Chosen) -> Response:
    desk, visit.subject = visit.desk, "patterns"
    name = desk._topic(choice.topic)

    def section() -> Markup:
        quotes = QUOTED_PER_FAMILY if choice.tab == "families" else None
        with choice.figures(desk, "patterns", quotes=quotes) as figures:
            drawn = desk._map_values(figures, choice.axis_words, ()) if choice.tab == "map" else {}
            return visit.render("patterns.html", figures=figures, sections=[choice.tab], **drawn)

    facets = sorted(
        {(row.facet, row.value) for row in books.facets(desk._connection) if row.facet != "book_id"}
    )
    return visit.show(
        "topic",
        topic=name,
        choice=choice,
        sizes=SIZES_WITH_FAMILIES,
        graphs=desk.records("graph", topic=name, size=choice.size),
        facets=facets,
        content=visit.later(section) if facets else None,
    )


@router.get("/topic/projection")
def projection(visit: Visiting, choice: Chosen) -> Response:
    with choice.figures(visit.desk, "patterns") as figures:
        drawn = visit.desk._map(figures)
    return JSONResponse(drawn.coordinates(choice.projection, int(choice.dimensions)))


@router.get("/patterns/{pattern_id}")
def family(visit: Visiting, pattern_id: int) -> Response:
    desk, choice = visit.desk, Choice(pattern_id=pattern_id)
    visit.subject, visit.extra = "patterns", {"pattern_id": pattern_id}

    def words() -> Markup:
        with choice.figures(desk, "patterns", **desk._word_pairs(choice.mining(desk), pattern_id)) as figures:
            return visit.render("patterns.html", figures=figures, sections=["words"])

    def passages() -> Markup:
        with choice.figures(desk, "patterns") as figures:
            return visit.render("patterns.html", figures=figures, sections=["slots", "along", "members"])

    (found,) = desk.records("family", **choice.mining(desk)._asdict())
    threshold = {} if found["is_default"] else {"threshold": f"{found['threshold']:.6g}"}
    return visit.show(
        "family",
        family=found,
        back="topic?" + urlencode({"topic": found["topic"], "size": found["size"], **threshold}),
        content=visit.later(passages),
        # Apart, since it may have to wait for the encoder.
        words=visit.later(words, "live-words"),
    )


@router.post("/patterns/{pattern_id}")
def label(
    visit: Visiting, pattern_id: int, name: Text = "", hidden: Annotated[bool | None, Form()] = None
) -> Response:
    visit.desk.label(pattern_id, name, hidden)
    return visit.go(f"patterns/{pattern_id}")
