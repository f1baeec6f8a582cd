"""Classes, rosters and assignments."""

from datetime import date
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from entrelinhas.web.essays.forms import Offset
from entrelinhas.web.essays.payloads import Answer, Limit, Merger, Request
from entrelinhas.web.page import OpenWorkbench

router = APIRouter()


class ClassChange(Request):
    name: str | None = None
    school: str | None = None
    year: int | None = None


class NewClass(ClassChange):
    name: str


class Class(Answer):
    class_id: int
    name: str
    school: str | None
    year: int
    students: int
    essays: int


class Names(Request):
    students: list[str] = Field(description="Each a name, perhaps with an e-mail or enrolment number.")


class Student(Answer):
    student_id: int
    name: str | None
    email: str | None
    enrolment: str | None
    class_id: int | None
    is_listed: bool = Field(description="False if only their essays put them in the class.")
    essays: int


class Roster(Answer):
    students: list[Student]
    problems: list[str]


class AssignmentChange(Request):
    theme: str | None = None
    classes: list[int] | None = Field(None, description="Their ids.")
    assigned_on: date | None = None
    supporting_text: str | None = None


class NewAssignment(AssignmentChange):
    theme: str
    supporting_text: str = ""


class Assignment(Answer):
    assignment_id: int
    prompt_id: int
    title: str
    supporting_text: str
    assigned_on: date
    class_ids: list[int]
    essays: int


@router.get("/classes")
def classes(workbench: OpenWorkbench, limit: Limit = 100, offset: Offset = 0) -> list[Class]:
    """List the classes, the latest year first."""
    return Class.each_of(workbench.class_rows(limit=limit, offset=offset))


@router.post("/classes")
def add_class(workbench: OpenWorkbench, given: NewClass) -> Class:
    """Add a class. One that is already there is returned."""
    return Class.of(workbench.classes_add(**dict(given)))


@router.patch("/classes/{class_id}")
def edit_class(workbench: OpenWorkbench, class_id: int, given: ClassChange) -> Class:
    """Rename a class, or change its school or year."""
    return Class.of(workbench.classes_edit(class_id, **dict(given)))


@router.post("/classes/{class_id}/merge")
def merge_class(workbench: OpenWorkbench, class_id: int, given: Merger) -> Class:
    """Move its students, essays and assignments into another class."""
    return Class.of(workbench.classes_merge(class_id, given.into))


@router.delete("/classes/{class_id}")
def remove_class(workbench: OpenWorkbench, class_id: int) -> dict[str, Any]:
    """Erase a class that has no essays."""
    return workbench.remove("class", f"id={class_id}").records()[0]


@router.get("/classes/{class_id}/students")
def roster(workbench: OpenWorkbench, class_id: int) -> list[Student]:
    """The class's roster."""
    return Student.each_of(workbench.students_list(f"id={class_id}"))


@router.post("/classes/{class_id}/students")
def add_students(workbench: OpenWorkbench, class_id: int, given: Names) -> Roster:
    """Put students on the roster."""
    rows = workbench.students_add(class_id, given.students)
    return Roster(students=Student.each_of(rows), problems=rows.problems)


@router.delete("/classes/{class_id}/students/{student_id}")
def unlist_student(workbench: OpenWorkbench, class_id: int, student_id: int) -> list[Student]:
    """Take a student off the roster. Their essays stay."""
    return Student.each_of(workbench.students_unlist(student_id, class_id))


@router.get("/assignments")
def assignments(
    workbench: OpenWorkbench, class_id: int | None = None, limit: Limit = 100, offset: Offset = 0
) -> list[Assignment]:
    """List the assignments, the latest first."""
    return Assignment.each_of(workbench.assignment_rows(class_id=class_id, limit=limit, offset=offset))


@router.post("/assignments")
def add_assignment(workbench: OpenWorkbench, given: NewAssignment) -> Assignment:
    """Give a theme to classes."""
    return Assignment.of(workbench.assignments_add(**dict(given)))


@router.patch("/assignments/{assignment_id}")
def edit_assignment(workbench: OpenWorkbench, assignment_id: int, given: AssignmentChange) -> Assignment:
    """Change an assignment. With another theme or texts, its essays get new ids and are graded again."""
    return Assignment.of(workbench.assignments_edit(assignment_id, **dict(given)))


@router.post("/assignments/{assignment_id}/merge")
def merge_assignment(workbench: OpenWorkbench, assignment_id: int, given: Merger) -> Assignment:
    """Move its essays and classes into another assignment."""
    return Assignment.of(workbench.assignments_merge(assignment_id, given.into))


@router.delete("/assignments/{assignment_id}")
def remove_assignment(workbench: OpenWorkbench, assignment_id: int) -> dict[str, Any]:
    """Erase an assignment that has no essays."""
    return workbench.remove("assignment", assignment_id).records()[0]
