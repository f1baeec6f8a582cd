"""An essay's page, on which a teacher grades it, marks its errors and comments on it."""

from typing import Annotated, Any

from fastapi import APIRouter, Form
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.reports.essays.corrections import corrections
from entrelinhas.reports.essays.sheet import sheet
from entrelinhas.reports.grading.verdicts import GROUNDS
from entrelinhas.web.essays.forms import Tick
from entrelinhas.web.essays.visit import Visit, Visiting
from entrelinhas.web.page import RequestedPage, Text

router = APIRouter()

Number = Annotated[int | None, Form()]


@router.get("/essays/{essay_id}")
def essay(visit: Visiting, essay_id: int, saved: int | None = None) -> Response:
    """`saved` is the essay that was graded just before."""
    return _essay(visit, essay_id, saved)


@router.post("/essays/{essay_id}")
def mark(
    visit: Visiting,
    essay_id: int,
    c1: Number = None,
    c2: Number = None,
    c3: Number = None,
    c4: Number = None,
    c5: Number = None,
    grader: Text = "",
    verdict: Text = "",
    comment: Text = "",
    keep: Tick = False,
) -> Response:
    marks = [c1, c2, c3, c4, c5]
    # One competence alone must not pass for a total.
    given = [] if None in marks else [each or 0 for each in marks]
    try:
        visit.page.workbench.confirm_grade(essay_id, given, grader, verdict, comment, keep)
    except InputError as error:
        sent = {"marks": marks, "verdict": verdict, "comment": comment, "grader": grader}
        return _essay(visit, essay_id, status=400, problems=[str(error)], sent=sent)
    visit.sign(grader)
    following = visit.way(essay_id).following if visit.show else essay_id
    if following is None:
        return visit.go("queue", saved=essay_id)
    return visit.go(f"essays/{following}", saved=essay_id)


@router.post("/essays/{essay_id}/marks")
def add_mark(
    visit: Visiting,
    essay_id: int,
    passage: Text,
    start: Annotated[int, Form()],
    kind: Text,
    suggestion: Text = "",
    note: Text = "",
    comment: Text = "",
    grader: Text = "",
    keep: Tick = False,
) -> Response:
    visit.page.workbench.marks_add(essay_id, passage, kind, suggestion.strip() or None, note, start)
    # The same panel takes a comment, which must not be lost for her having chosen a kind of error too.
    if comment.strip():
        return add_comment(visit, essay_id, comment, passage, start, grader, keep)
    return visit.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/dismiss")
def dismiss_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_dismiss(mark_id)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/marks/{mark_id}/restore")
def restore_mark(page: RequestedPage, essay_id: int, mark_id: int) -> Response:
    page.workbench.marks_restore(mark_id)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/comments")
def add_comment(
    visit: Visiting,
    essay_id: int,
    comment: Text = "",
    passage: Text = "",
    start: Number = None,
    grader: Text = "",
    keep: Tick = False,
) -> Response:
    visit.sign(grader)
    visit.page.workbench.comments_add(essay_id, comment, passage or None, start, visit.grader, keep)
    return visit.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/comments/{comment_id}/remove")
def remove_comment(page: RequestedPage, essay_id: int, comment_id: int) -> Response:
    page.workbench.comments_remove(comment_id)
    return page.go(f"essays/{essay_id}")


@router.post("/essays/{essay_id}/draft")
def choose_draft(visit: Visiting, essay_id: int, draft_id: Number = None) -> Response:
    if draft_id is None:
        visit.page.workbench.rewrites_unlink(essay_id)
    else:
        visit.page.workbench.rewrites_link(essay_id, draft_id)
    return visit.go(f"essays/{essay_id}")


@router.get("/essays/{essay_id}/beside/{other_id}")
def beside(visit: Visiting, essay_id: int, other_id: int) -> Response:
    page = visit.page
    return page.show("grading/beside", visit=visit, pair=page.workbench.essay_pair(essay_id, other_id))


def _essay(visit: Visit, essay_id: int, saved: int | None = None, **values: Any) -> Response:
    page, workbench = visit.page, visit.page.workbench
    found = workbench.essay(essay_id)
    desk = workbench.desk(essay_id, visit.grader, page.language)
    assignment_id = visit.selection.assignment_id if visit.show else None
    return page.show(
        "essay",
        essay=found,
        desk=desk,
        visit=visit,
        sheet=sheet(desk.essay, page.language, technical=True),
        dismissed=corrections(desk.essay.text, workbench.dismissed_marks(essay_id), page.language),
        grounds=GROUNDS,
        kept=workbench.comments_saved(visit.grader).records(),
        saved=workbench.saved_essay(saved, visit.grader) if saved else None,
        way=visit.way(essay_id),
        assignment=workbench.queue_assignment(assignment_id) if assignment_id else None,
        bias=workbench.uncalibrated_bias() if saved else None,
        stages=page.progress() if found.is_with_workers else [],
        **values,
    )
