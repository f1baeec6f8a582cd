"""The sketch of a word, a group or a character, and two of them contrasted."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from entrelinhas.errors import UsageError
from entrelinhas.reports.books import reading_tables
from entrelinhas.reports.books.pictures import sketch_panels
from entrelinhas.reports.books.wording import Wording
from entrelinhas.translation import Message
from entrelinhas.web.books.address import Address
from entrelinhas.web.books.answers import Results, answer, passages
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.workspace.books.pages.sketches import Sketch

router = APIRouter()

FILLERS, FILLERS_OF_A_SIDE = 10, 6
SUGGESTED_CHARACTERS = 150


class Sketching(Address):
    node: str = ""
    against: str = ""
    topic: str | None = None
    classes: bool = False
    prepositions: bool = False
    passages: bool = False
    """Those of the relation and filler, or else all the side's uses."""
    relation: str = ""
    filler: str = ""


@router.get("/sketch")
def sketch(page: RequestedPage, asked: Annotated[Sketching, Query()]) -> Response:
    workbench = page.workbench
    return answer(
        page,
        asked,
        "sketch",
        partial(_results, page, asked) if asked.node.strip() else None,
        topics=workbench.topic_names(),
        groups=workbench.topics_and_groups(),
        characters=workbench.leading_characters(SUGGESTED_CHARACTERS),
        attributes=workbench.character_attributes(),
    )


def _results(page: Page, asked: Sketching) -> Results:
    workbench, wording = page.workbench, Wording(page.language)
    written = [each for each in (asked.node, asked.against) if each.strip()]
    if written[1:] and asked.a:
        raise UsageError(Message("Contrast it with another word or between two subcorpora, not both."))
    corpora = workbench.ready_corpora(asked.conditions, asked.a, asked.b)
    found = workbench.ready_sketch(
        written, corpora, asked.topic, asked.conditions, asked.prepositions, asked.classes
    )
    names = [wording.node(node.kind, node.name) for node in found.nodes]
    if asked.a:
        names = [f"{name} · {corpus}" for name, corpus in zip(names, asked.side_names(wording), strict=True)]
    if asked.passages:
        return _passages(page, asked, found, names)
    rows = workbench.sketch_fillers(found, FILLERS_OF_A_SIDE if names[1:] else FILLERS)
    nodes = list(dict.fromkeys(wording.name(node.name) for node in found.nodes))
    node = "/".join(nodes)

    def link(side: int, relation: str = "", filler: str = "") -> str:
        return page.url(passages="true", side=side or None, relation=relation, filler=filler)

    panels = sketch_panels(rows, node, found.uses, wording, link)
    return Results(
        "sketch_picture",
        {"found": found, "names": names, "nodes": nodes, "panels": panels, "link": link},
        (Message("Sketch"), *nodes, *(asked.side_names(wording) if asked.a else ())),
        lambda: (
            reading_tables.filler(row, node, names, wording) for row in workbench.sketch_fillers(found, None)
        ),
    )


def _passages(page: Page, asked: Sketching, found: Sketch, names: list[str]) -> Results:
    side = min(asked.side, len(names) - 1)
    node, hits = found.nodes[side], page.workbench.sketch_uses(found, side, asked.relation, asked.filler)
    wording = Wording(page.language)
    name = wording.name(node.name)
    chosen = [wording.relation(asked.relation, name), asked.filler] if asked.relation else []
    topic = str(node.fields.get("topic") or asked.topic or "")
    results = passages(page, asked, hits, (Message("Passages"), name, *chosen), topic)
    results.values["heading"] = " · ".join([names[side], *chosen])
    return results
