"""Assignments: a theme, with its supporting texts, given to classes on a date."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.queries.rows import Rows
from entrelinhas.web.essays import forms
from entrelinhas.web.essays.forms import MOST_OPTIONS, PAGE, Fields, Offset, Sent
from entrelinhas.web.essays.selection import Id
from entrelinhas.web.page import Page, RequestedPage

router = APIRouter()


@router.get("/assignments")
def assignment_list(page: RequestedPage, class_id: Id = None, offset: Offset = 0) -> Response:
    return _list(page, class_id, offset)


@router.post("/assignments")
def add_assignment(page: RequestedPage, sent: Sent) -> Response:
    def add() -> Response:
        return _go_to(page, page.workbench.assignments_add(*_described(sent)))

    return forms.attempt(add, partial(_list, page), sent)


@router.get("/assignments/{assignment_id}")
def assignment(page: RequestedPage, assignment_id: int) -> Response:
    return _assignment(page, assignment_id)


@router.post("/assignments/{assignment_id}")
def edit_assignment(page: RequestedPage, assignment_id: int, sent: Sent) -> Response:
    def edit() -> Response:
        return _go_to(page, page.workbench.assignments_edit(assignment_id, *_described(sent)))

    return forms.attempt(edit, partial(_assignment, page, assignment_id), sent)


@router.post("/assignments/{assignment_id}/merge")
def merge_assignment(page: RequestedPage, assignment_id: int, sent: Sent) -> Response:
    return _go_to(page, page.workbench.assignments_merge(assignment_id, f"id={sent.get('into')}"))


@router.post("/assignments/{assignment_id}/remove")
def remove_assignment(page: RequestedPage, assignment_id: int) -> Response:
    page.workbench.remove("assignment", assignment_id)
    return page.go("assignments")


def _described(sent: Fields) -> tuple[str, list[int | str], str | None, str]:
    classes: list[int | str] = [f"id={value}" for name, value in sent.items() if name.startswith("class-")]
    return sent.get("theme", ""), classes, sent.get("assigned_on") or None, sent.get("supporting_text", "")


def _go_to(page: Page, changed: Rows) -> Response:
    return page.go(f"assignments/{changed.records()[0]['assignment_id']}")


def _list(page: Page, class_id: int | None = None, offset: int = 0, **values: Any) -> Response:
    return page.show(
        "school/assignments",
        assignments=page.workbench.assignment_rows(limit=PAGE + 1, offset=offset),
        classes=forms.class_options(page, [class_id]),
        class_id=class_id,
        offset=offset,
        size=PAGE,
        **values,
    )


def _assignment(page: Page, assignment_id: int, **values: Any) -> Response:
    found = page.workbench.assignment_row(assignment_id)
    return page.show(
        "school/assignment",
        assignment=found,
        given=page.workbench.assigned_classes(assignment_id, MOST_OPTIONS),
        classes=forms.class_options(page, found.class_ids),
        other_assignments=[
            each for each in forms.assignment_options(page) if each.assignment_id != assignment_id
        ],
        **values,
    )
