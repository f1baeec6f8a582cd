"""The gradebook and each student's progress."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from entrelinhas.web.essays.forms import Offset
from entrelinhas.web.essays.payloads import Answer
from entrelinhas.web.essays.selection import SelectedStudents
from entrelinhas.web.page import OpenWorkbench

router = APIRouter()


class Graded(Answer):
    c1: int | None
    c2: int | None
    c3: int | None
    c4: int | None
    c5: int | None
    total: int | None
    source: Literal["human", "model"] | None
    annulled: str | None = Field(description="The verdict or the rule that annuls the essay.")


class GradebookEntry(Graded):
    student_id: int
    student: str
    class_id: int | None
    class_name: str | None
    assignment_id: int
    assignment: str = Field(description="Its theme.")
    assigned_on: date
    status: Literal["graded", "pending", "missing", "upcoming"]
    essay_id: int | None = Field(description="The student's essay, or its rewrite.")


class WrittenEssay(Graded):
    essay_id: int
    day: date
    assignment: str | None
    class_mean: float | None = Field(description="Of the same class in the same assignment.")
    marks: int = Field(description="The errors marked in it.")
    per_100_words: float | None


class KindOfError(Answer):
    kind: str
    marks: int
    by_essay: list[int] = Field(description="In the order of `essays`.")


class StudentProgress(Answer):
    essays: list[WrittenEssay]
    errors: list[KindOfError]
    missing: list[GradebookEntry]


@router.get("/gradebook")
def gradebook(
    workbench: OpenWorkbench,
    selection: SelectedStudents,
    missing: Annotated[bool, Query(description="Only who has not handed in.")] = False,
    limit: Annotated[int, Query(ge=1, le=10_000)] = 1000,
    offset: Offset = 0,
) -> list[GradebookEntry]:
    """Each student with each assignment, by class, student and date."""
    return GradebookEntry.each_of(workbench.entries(selection, limit, missing, offset))


@router.get("/students/{student_id}/progress")
def progress(workbench: OpenWorkbench, student_id: int) -> StudentProgress:
    """A student's essays in order, their errors by kind, and what they have not handed in."""
    return StudentProgress.model_validate(workbench.student_progress(student_id))
