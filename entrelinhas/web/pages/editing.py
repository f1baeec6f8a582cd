"""Correcting and removing essays and students, and settling whose an essay is."""

from functools import partial
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from entrelinhas.queries.rows import Rows
from entrelinhas.web.essays import forms
from entrelinhas.web.essays.forms import PAGE, Sent, picked
from entrelinhas.web.page import Page, RequestedPage

router = APIRouter()


@router.get("/essays/{essay_id}/edit")
def essay_form(page: RequestedPage, essay_id: int) -> Response:
    return _essay(page, essay_id)


@router.post("/essays/{essay_id}/edit")
def edit_essay(page: RequestedPage, essay_id: int, sent: Sent) -> Response:
    def edit() -> Response:
        shown, theme, day = page.workbench.essay(essay_id), picked(sent, "assignment"), sent.get("day")
        edited = page.workbench.essays_edit(
            essay_id,
            *_known_or_new(picked(sent, "student")),
            class_name=picked(sent, "class"),
            assignment=theme if isinstance(theme, int) else None,
            prompt=theme if isinstance(theme, str) else None,
            written_on=day if day and day != str(shown.day) else None,
            text=sent.get("text") or None,
        )
        return page.go(f"essays/{edited.records()[0]['essay_id']}")

    return forms.attempt(edit, partial(_essay, page, essay_id), sent)


@router.post("/essays/{essay_id}/remove")
def remove_essay(page: RequestedPage, essay_id: int) -> Response:
    page.workbench.remove("essay", essay_id)
    return page.go("essays")


@router.get("/doubts")
def doubts(page: RequestedPage) -> Response:
    return _doubts(page)


@router.post("/doubts")
def settle(page: RequestedPage, sent: Sent) -> Response:
    def settle_all() -> Response:
        for essay in page.workbench.placed_essays(only_doubts=True, limit=PAGE):
            if (student := picked(sent, f"student-{essay.essay_id}")) is not None:
                page.workbench.essays_edit(essay.essay_id, *_known_or_new(student))
        return page.go("doubts")

    return forms.attempt(settle_all, partial(_doubts, page), sent)


@router.get("/students/{student_id}/edit")
def student_form(page: RequestedPage, student_id: int) -> Response:
    return _student(page, student_id)


@router.post("/students/{student_id}/edit")
def edit_student(page: RequestedPage, student_id: int, sent: Sent) -> Response:
    def edit() -> Response:
        given = (sent.get(name) for name in ("name", "email", "enrolment"))
        return _back(page, page.workbench.students_edit(student_id, *given))

    return forms.attempt(edit, partial(_student, page, student_id), sent)


@router.post("/students/{student_id}/merge")
def merge_student(page: RequestedPage, student_id: int, sent: Sent) -> Response:
    def merge() -> Response:
        return _back(page, page.workbench.students_merge(student_id, picked(sent, "into") or ""))

    return forms.attempt(merge, partial(_student, page, student_id), sent)


@router.post("/students/{student_id}/remove")
def remove_student(page: RequestedPage, student_id: int) -> Response:
    removed = page.workbench.remove("student", f"id={student_id}").records()[0]
    others = page.workbench.placed_essays(removed["also_named_in"], limit=PAGE)
    return page.show("school/removed", removed=removed, essays=others)


def _known_or_new(student: int | str | None) -> tuple[int | str | None, str | None]:
    return (None, student) if student and isinstance(student, str) else (student, None)


def _back(page: Page, student: Rows) -> Response:
    place = student.records()[0]
    return page.go(f"classes/{place['class_id']}" if place["class_id"] else f"students/{place['student_id']}")


def _essay(page: Page, essay_id: int, **values: Any) -> Response:
    text = page.workbench.graded_essay(essay_id).text
    (essay,) = page.workbench.placed_essays([essay_id])
    return page.show(
        "school/essay",
        essay=essay,
        text=text,
        rosters=forms.rosters_of(page, [essay.class_id]),
        classes=forms.class_options(page, [essay.class_id]),
        assignments=forms.assignment_options(page),
        **values,
    )


def _doubts(page: Page, **values: Any) -> Response:
    essays = page.workbench.placed_essays(only_doubts=True, limit=PAGE)
    rosters = forms.rosters_of(page, {each.class_id for each in essays})
    return page.show(
        "school/doubts", essays=essays, rosters=rosters, doubts=page.workbench.count_doubts(), **values
    )


def _student(page: Page, student_id: int, **values: Any) -> Response:
    places = page.workbench.student_rows(student_id=page.workbench.find_student(student_id))
    mates = forms.rosters_of(page, [each.class_id for each in places])[None]
    others = [each for each in mates if each.student_id != student_id]
    return page.show("school/student", student=places[0], places=places, classmates=others, **values)
