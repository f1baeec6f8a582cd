"""Classes and their rosters."""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.ingest.school.classes import no_class
from entrelinhas.ingest.school.names import likeness
from entrelinhas.queries.school.classes import StudentRow
from entrelinhas.translation import Message
from entrelinhas.web.essays import forms
from entrelinhas.web.essays.forms import PAGE, Fields, Offset, Sent
from entrelinhas.web.page import Page, RequestedPage
from entrelinhas.web.uploads import uploaded

router = APIRouter()

Sheets = Annotated[list[UploadFile] | None, File()]
MOST_COMPARED = 200


@router.get("/classes")
def class_list(page: RequestedPage, search: str = "", offset: Offset = 0) -> Response:
    return _list(page, search, offset)


@router.post("/classes")
def add_class(page: RequestedPage, sent: Sent, files: Sheets = None) -> Response:
    def add() -> Response:
        workbench, name, school, year = page.workbench, sent.get("name", ""), sent.get("school"), _year(sent)
        if not name.strip() and (sheets := uploaded(files or [])):
            loaded = [workbench.students_load(each, None, school, year) for each in sheets]
            problems = [problem for each in loaded for problem in each.problems]
            return _list(page, problems=problems) if problems else page.go("classes")
        class_id = workbench.classes_add(name, school, year).records()[0]["class_id"]
        return _enlist(page, class_id, sent, files)

    return forms.attempt(add, partial(_list, page), sent)


@router.get("/classes/{class_id}")
def school_class(page: RequestedPage, class_id: int) -> Response:
    return _class(page, class_id)


@router.post("/classes/{class_id}")
def edit_class(page: RequestedPage, class_id: int, sent: Sent) -> Response:
    def edit() -> Response:
        page.workbench.classes_edit(class_id, sent.get("name"), sent.get("school"), _year(sent))
        return page.go(f"classes/{class_id}")

    return forms.attempt(edit, partial(_class, page, class_id), sent)


@router.post("/classes/{class_id}/students")
def add_students(page: RequestedPage, class_id: int, sent: Sent, files: Sheets = None) -> Response:
    return _enlist(page, class_id, sent, files)


@router.post("/classes/{class_id}/students/{student_id}/unlist")
def unlist_student(page: RequestedPage, class_id: int, student_id: int) -> Response:
    page.workbench.students_unlist(student_id, class_id)
    return page.go(f"classes/{class_id}")


@router.post("/classes/{class_id}/merge")
def merge_class(page: RequestedPage, class_id: int, sent: Sent) -> Response:
    merged = page.workbench.classes_merge(class_id, f"id={sent.get('into')}")
    return page.go(f"classes/{merged.records()[0]['class_id']}")


@router.post("/classes/{class_id}/remove")
def remove_class(page: RequestedPage, class_id: int) -> Response:
    page.workbench.remove("class", f"id={class_id}")
    return page.go("classes")


def _enlist(page: Page, class_id: int, sent: Fields, files: list[UploadFile] | None) -> Response:
    def enlist() -> Response:
        done = [page.workbench.students_load(each, class_id) for each in uploaded(files or [])]
        if sent.get("students", "").strip():
            done.append(page.workbench.students_add(class_id, sent["students"]))
        problems = [problem for each in done for problem in each.problems]
        return _class(page, class_id, problems=problems) if problems else page.go(f"classes/{class_id}")

    return forms.attempt(enlist, partial(_class, page, class_id), sent)


def _year(sent: Fields) -> int | None:
    if (year := sent.get("year", "").strip()) and not (year.isdecimal() and len(year) == 4):
        raise InputError(Message("Write the year in full, as in 2026."))
    return int(year) if year else None


def _list(page: Page, search: str = "", offset: int = 0, **values: Any) -> Response:
    classes = page.workbench.class_rows(search=search.strip() or None, limit=PAGE + 1, offset=offset)
    return page.show(
        "school/classes", classes=classes, search=search, offset=offset, size=PAGE,
        doubts=page.workbench.count_doubts(), **values,
    )  # fmt: skip


def _class(page: Page, class_id: int, **values: Any) -> Response:
    if not (found := page.workbench.class_rows([class_id])):
        raise no_class(class_id)
    students = page.workbench.student_rows([class_id])
    return page.show(
        "school/class",
        school_class=found[0],
        students=students,
        lookalikes=_lookalikes(students[:MOST_COMPARED]),
        assignments=page.workbench.assignment_rows(class_id=class_id, limit=PAGE),
        classes=[each for each in forms.class_options(page) if each.class_id != class_id],
        **values,
    )


def _lookalikes(students: list[StudentRow]) -> dict[int, list[StudentRow]]:
    """For each one who came only by their essays, the listed students that they may be."""
    listed = [each for each in students if each.is_listed]
    return {
        own.student_id: [each for each in listed if likeness(own.student, each.student)]
        for own in students
        if not own.is_listed
    }
