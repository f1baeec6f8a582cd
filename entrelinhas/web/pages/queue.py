"""The queue, which takes a teacher from each essay that waits for her to the next."""

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.web.essays.forms import Tick
from entrelinhas.web.essays.selection import Id
from entrelinhas.web.essays.visit import Visiting
from entrelinhas.web.page import Text

router = APIRouter()

MOST_ASSIGNMENTS = 12


@router.get("/queue")
def queue(visit: Visiting, assignment: Id = None, grader: str = "", saved: int | None = None) -> Response:
    """With an assignment or a `queue` it opens the first essay. Otherwise it offers the assignments."""
    workbench, assignment_id = visit.page.workbench, assignment or visit.selection.assignment_id
    visit.selection = visit.selection._replace(assignment_id=assignment_id)
    chosen = workbench.queue_assignment(assignment_id) if assignment_id else None
    visit.sign(grader)
    if chosen or visit.show:
        visit.show = visit.show or "todo"
        if not saved and (first := visit.way().following):
            return visit.go(f"essays/{first}")
    if grader:
        return visit.go("queue")
    return visit.page.show(
        "grading/queue",
        visit=visit,
        assignment=chosen,
        assignments=workbench.queue_assignments(visit.queue, MOST_ASSIGNMENTS),
        options=workbench.filter_options(visit.selection),
        saved=workbench.saved_essay(saved, visit.grader) if saved else None,
        bias=workbench.uncalibrated_bias(),
    )


@router.post("/queue/{double_id}/double")
def grade_twice(visit: Visiting, double_id: int, double: Tick = False, confirmed: Tick = False) -> Response:
    """Turning it off changes grades that students may have been told, so it asks first."""
    workbench = visit.page.workbench
    if not (double or confirmed) and (essays := workbench.count_graded_twice(double_id)):
        return visit.page.show("grading/single", visit=visit, double_id=double_id, essays=essays)
    workbench.double_grade(double_id, off=not double)
    return visit.go("queue")


@router.get("/comments")
def kept_comments(visit: Visiting) -> Response:
    kept = visit.page.workbench.comments_saved(visit.grader).records()
    return visit.page.show("grading/comments", visit=visit, kept=kept)


@router.post("/comments")
def keep_comment(visit: Visiting, comment: Text = "") -> Response:
    visit.page.workbench.comments_save(comment, visit.grader)
    return visit.go("comments")


@router.post("/comments/{saved_comment_id}/remove")
def forget_comment(visit: Visiting, saved_comment_id: int) -> Response:
    visit.page.workbench.comments_forget(saved_comment_id)
    return visit.go("comments")
