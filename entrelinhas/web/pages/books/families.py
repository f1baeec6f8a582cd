"""One family, and its name."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.queries.books.patterns import Pattern
from entrelinhas.web.books.choices import Chosen, addressed_pattern
from entrelinhas.web.page import RequestedPage

router = APIRouter()


@router.get("/patterns/{family_id}")
def family(page: RequestedPage, family_id: int, choice: Chosen) -> Response:
    workbench, page.subject = page.workbench, "patterns"
    revision = workbench.revision()
    topic = (
        workbench.find_topic(choice.topic)
        if choice.holding
        else addressed_pattern(workbench, family_id).topic
    )

    def find() -> Pattern | None:
        """Ids change whenever a topic is mined again, so a link also names some of its passages."""
        workbench.finish_topic(topic)
        found: int | None = family_id
        if choice.holding:
            found = workbench.family_holding(choice.mining(workbench).mining_id, choice.holding_ids)
        page.extra = {"pattern_id": found}
        return None if found is None else workbench.find_pattern(found)

    def passages() -> Markup:
        if not (found := find()):
            return page.render("pages/study/family.html", family=None)
        with workbench.pattern_figures(found, pattern_id=found.pattern_id) as figures:
            head = page.render("pages/study/family.html", family=workbench.family(found), figures=figures)
            sections = ["slots", "along", "members"]
            return head + page.render("patterns.html", figures=figures, sections=sections)

    def words() -> Markup:
        if not (found := find()):
            return Markup()
        pairs = workbench.word_pairs(found, found.pattern_id)
        with workbench.pattern_figures(found, pattern_id=found.pattern_id, **pairs) as figures:
            return page.render("patterns.html", figures=figures, sections=["words"])

    return page.show(
        "family",
        topic=topic,
        revision=revision,
        content=page.later(passages),
        # Apart, since it may have to wait for the encoder.
        words=page.later(words, "live-words"),
    )


@router.post("/patterns/{family_id}")
def label(
    page: RequestedPage,
    family_id: int,
    name: Annotated[str, Form()] = "",
    hidden: Annotated[bool | None, Form()] = None,
) -> Response:
    page.workbench.label(family_id, name if hidden is None else name or None, hidden)
    return page.go(page.url())


@router.post("/topic/labels/{label_id}/remove")
def forget_name(page: RequestedPage, label_id: int) -> Response:
    page.workbench.forget_name(label_id)
    return page.go(page.url("topic"))
