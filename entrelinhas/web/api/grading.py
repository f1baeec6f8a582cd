"""A school's platform sends its teachers' grades and comments, and reads what waits for them."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from entrelinhas.reports import Language
from entrelinhas.reports.grading.verdicts import VERDICTS
from entrelinhas.web.api.essays import MarkedResult, result
from entrelinhas.web.essays.payloads import Limit, Request
from entrelinhas.web.page import OpenWorkbench

router = APIRouter()

Records = list[dict[str, Any]]
"""The rows that the command of that name prints."""


class NewGrade(Request):
    grader: str
    grades: list[int] = Field(
        [], description="Competences I to V, or the total alone. An annulment needs none."
    )
    verdict: str | None = Field(None, description=f"One of: {', '.join(VERDICTS)}.")


class KeptComment(Request):
    text: str
    author: str | None = None


class NewComment(KeptComment):
    passage: str | None = Field(None, description="The student's words. With none, it is on the whole essay.")
    start: int | None = Field(None, description="The passage's offset, if it occurs more than once.")
    save: bool = Field(False, description="Also keep it to use again.")


class Draft(Request):
    draft_id: int | None = Field(description="Null says that the essay is not a rewrite.")


class DoubleGrading(Request):
    enabled: bool


class Calibration(Request):
    step: Literal["fit", "undo", "reset"] = "fit"
    collection: str | None = None
    grader: str | None = None


@router.get("/queue")
def queue(
    workbench: OpenWorkbench,
    assignment_id: int | None = None,
    class_id: int | None = None,
    school: str | None = None,
    grader: str | None = None,
    limit: Limit = 100,
) -> Records:
    """The essays that wait for a person, the oldest first."""
    return workbench.queue(assignment_id, class_id, school, grader, limit).records()


@router.post("/essays/{essay_id}/grades")
def mark(workbench: OpenWorkbench, essay_id: int, grade: NewGrade) -> MarkedResult:
    """Enter a person's grade or verdict. Returns the essay's result."""
    workbench.mark(essay_id, grade.grades, grade.grader, verdict=grade.verdict)
    return result(workbench, essay_id)


@router.get("/essays/{essay_id}/comments")
def comments(workbench: OpenWorkbench, essay_id: int) -> Records:
    """An essay's comments: those on the whole, then those on passages."""
    return workbench.comments_list(essay_id).records()


@router.post("/essays/{essay_id}/comments")
def add_comment(workbench: OpenWorkbench, essay_id: int, comment: NewComment) -> Records:
    """Add a comment. Returns all the essay's."""
    return workbench.comments_add(essay_id, **dict(comment)).records()


@router.delete("/comments/{comment_id}")
def remove_comment(workbench: OpenWorkbench, comment_id: int) -> Records:
    """Take a comment away. Returns the essay's others."""
    return workbench.comments_remove(comment_id).records()


@router.get("/saved-comments")
def saved_comments(workbench: OpenWorkbench, author: str | None = None) -> Records:
    """The comments kept to use again."""
    return workbench.comments_saved(author).records()


@router.post("/saved-comments")
def save_comment(workbench: OpenWorkbench, comment: KeptComment) -> Records:
    """Keep a comment to use again."""
    return workbench.comments_save(comment.text, comment.author).records()


@router.delete("/saved-comments/{saved_comment_id}")
def forget_comment(workbench: OpenWorkbench, saved_comment_id: int) -> Records:
    """Stop offering a kept comment."""
    return workbench.comments_forget(saved_comment_id).records()


@router.get("/rewrites")
def rewrites(workbench: OpenWorkbench, assignment_id: int) -> Records:
    """An assignment's rewrites, with the change in each competence."""
    return workbench.rewrites_list(assignment_id).records()


@router.get("/essays/{essay_id}/draft/errors")
def errors_since_draft(workbench: OpenWorkbench, essay_id: int, language: Language = "pt") -> Records:
    """Which of its draft's errors a rewrite mended, which are left, and which are new."""
    return workbench.rewrites_errors(essay_id, language).records()


@router.put("/essays/{essay_id}/draft")
def choose_draft(workbench: OpenWorkbench, essay_id: int, draft: Draft) -> Records:
    """Say which draft an essay rewrites, or that it is no rewrite."""
    if draft.draft_id is None:
        return workbench.rewrites_unlink(essay_id).records()
    return workbench.rewrites_link(essay_id, draft.draft_id).records()


@router.get("/essays/{essay_id}/likeness")
def likeness(workbench: OpenWorkbench, essay_id: int) -> dict[str, Any]:
    """Other students' essays that are nearly the same as this one, and the template that it follows."""
    workbench.essay(essay_id)
    kin = workbench.essay_kin(essay_id)
    return {
        "near_copies": [{"essay_id": other.essay_id, "share": share} for other, share in kin.copies],
        "template": kin.template
        and kin.template._asdict() | {"examples": [each.essay_id for each in kin.template.examples]},
    }


@router.put("/assignments/{assignment_id}/double-grading")
def grade_twice(workbench: OpenWorkbench, assignment_id: int, double: DoubleGrading) -> Records:
    """Turn double grading on or off. While it is on, returns what each essay awaits."""
    return workbench.double_grade(assignment_id, off=not double.enabled).records()


@router.get("/calibration")
def measure(
    workbench: OpenWorkbench, collection: str | None = None, grader: str | None = None
) -> dict[str, Any]:
    """What calibrating would do, measured on essays left out of the fit."""
    return workbench.calibrate(collection, grader, dry_run=True).records()[0]


@router.post("/calibration")
def calibrate(workbench: OpenWorkbench, asked: Calibration) -> dict[str, Any]:
    """Calibrate, go back one step, or go back to the model's own scale."""
    reset, undo = asked.step == "reset", asked.step == "undo"
    return workbench.calibrate(asked.collection, asked.grader, reset, undo).records()[0]
