"""An essay's page, on which a teacher grades it and marks its errors."""

from typing import Annotated, Any
from urllib.parse import quote, unquote

from fastapi import APIRouter, Form
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.reports.corrections import corrections
from entrelinhas.reports.sheet import sheet
from entrelinhas.web.page import Page, RequestedPage, Text

router = APIRouter()

Level = Annotated[int, Form()]


@router.get("/essays/{essay_id}")
def essay(page: RequestedPage, essay_id: int, saved: bool = False) -> Response:
    return _essay(page, essay_id, saved=saved)


@router.post("/essays/{essay_id}")
def mark(
    page: RequestedPage,
    essay_id: int,
    c1: Level,
    c2: Level,
    c3: Level,
    c4: Level,
    c5: Level,
    grader: Text = "",
    off_topic: Annotated[bool, Form()] = False,
) -> Response:
    marks = {"c1": c1, "c2": c2, "c3": c3, "c4": c4, "c5": c5}
    try:
        page.workbench.mark(essay_id, marks.values(), grader, off_topic)
    except InputError as error:
        return _essay(page, essay_id, status=400, problems=[str(error)], sent=marks, saved=False)
    return page.go(f"essays/{essay_id}?saved=true", grader=quote(grader.strip()))


@router.post("/essays/{essay_id}/marks")
def add_mark(
    page: RequestedPage,
    essay_id: int,
    passage: Text,
    start: Annotated[int, Form()],
    kind: Text,
    suggestion: Text = "",
    note: Text = "",
) -> Response:
    page.workbench.marks_add(essay_id, passage, kind, suggestion.strip() or None, note, start)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/dismiss")
def dismiss_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_dismiss(mark_id)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/restore")
def restore_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_restore(mark_id)
    return page.go(f"essays/{essay_id}")


def _essay(page: Page, essay_id: int, **values: Any) -> Response:
    workbench = page.workbench
    found, scored = workbench.essay(essay_id), workbench.scored_essay(essay_id)
    return page.show(
        "essay",
        essay=found,
        sheet=sheet(scored, page.language),
        dismissed=corrections(scored.text, workbench.dismissed_marks(essay_id), page.language),
        following=workbench.essay_list(1, before=essay_id, class_name=found["class_name"]),
        off_topic=workbench.is_ruled_off_topic(essay_id),
        grader=unquote(page.request.cookies.get("grader", "")),
        stages=page.progress() if found["status"] in ("pending", "failed") else [],
        **values,
    )
