"""Correcting and removing essays, students and uploads."""

from datetime import date, datetime

from fastapi import APIRouter
from pydantic import Field

from entrelinhas.web.api.school import Student
from entrelinhas.web.essays.forms import Offset
from entrelinhas.web.essays.payloads import Answer, Limit, Merger, Request
from entrelinhas.web.page import OpenWorkbench

router = APIRouter()


class EssayChange(Request):
    student_id: int | None = Field(None, description="Null, if given, takes the student away.")
    new_student: str | None = Field(None, description="The name of one who is not here yet.")
    class_id: int | None = Field(None, description="Null, if given, takes the class away.")
    assignment_id: int | None = None
    prompt: str | None = Field(None, description="A theme, in place of an assignment.")
    written_on: date | None = None
    text: str | None = None


class Candidate(Answer):
    student_id: int
    student: str


class PlacedEssay(Answer):
    essay_id: int
    student_id: int | None
    student: str | None
    class_id: int | None
    assignment_id: int | None
    upload_id: int | None
    day: date
    doubt: str | None = Field(description="Why its student is not settled.")
    written_name: str | None
    candidates: list[Candidate] | None
    opening: str


class StudentChange(Request):
    name: str | None = None
    email: str | None = None
    enrolment: str | None = None


class Upload(Answer):
    upload_id: int
    created_at: datetime
    origin: str
    problems: list[str] = Field(description="What the page that sent it said of the files that it left out.")
    essays: int


class Removed(Answer):
    essays: int
    also_named_in: list[int] = Field([], description="Other essays that carry a removed student's name.")


@router.patch("/essays/{essay_id}")
def edit_essay(workbench: OpenWorkbench, essay_id: int, given: EssayChange) -> PlacedEssay:
    """Correct an essay, or settle its student. Another theme or text makes a version with a new id."""
    student, school_class = (
        getattr(given, name) or "" if name in given.model_fields_set else None
        for name in ("student_id", "class_id")
    )
    changes = (
        given.new_student,
        school_class,
        given.assignment_id,
        given.prompt,
        given.written_on,
        given.text,
    )
    return PlacedEssay.of(workbench.essays_edit(essay_id, student, *changes))


@router.delete("/essays/{essay_id}")
def remove_essay(workbench: OpenWorkbench, essay_id: int) -> Removed:
    """Erase an essay, with every version and grade."""
    return Removed.of(workbench.remove("essay", essay_id))


@router.get("/doubts")
def doubts(workbench: OpenWorkbench, limit: Limit = 100, offset: Offset = 0) -> list[PlacedEssay]:
    """List the essays whose student is left for a teacher to settle."""
    return PlacedEssay.each_of(workbench.placed_essays(only_doubts=True, limit=limit, offset=offset))


@router.patch("/students/{student_id}")
def edit_student(workbench: OpenWorkbench, student_id: int, given: StudentChange) -> list[Student]:
    """Change a student's name, e-mail or number. Returns a row for each of their classes."""
    return Student.each_of(workbench.students_edit(student_id, **dict(given)))


@router.post("/students/{student_id}/merge")
def merge_student(workbench: OpenWorkbench, student_id: int, given: Merger) -> list[Student]:
    """Give their essays to another student, who is the same person."""
    return Student.each_of(workbench.students_merge(student_id, given.into))


@router.delete("/students/{student_id}")
def remove_student(workbench: OpenWorkbench, student_id: int) -> Removed:
    """Erase a student, with all their essays."""
    return Removed.of(workbench.remove("student", f"id={student_id}"))


@router.get("/uploads")
def uploads(workbench: OpenWorkbench, limit: Limit = 100, offset: Offset = 0) -> list[Upload]:
    """List the uploads, the latest first."""
    return Upload.each_of(workbench.upload_rows(limit=limit, offset=offset))


@router.delete("/uploads/{upload_id}")
def remove_upload(workbench: OpenWorkbench, upload_id: int) -> Removed:
    """Erase the essays that an upload brought. The versions that it replaced come back."""
    return Removed.of(workbench.remove("upload", upload_id))
