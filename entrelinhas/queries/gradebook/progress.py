"""One student's essays in the order of writing, and the errors in them."""

from datetime import date
from typing import Literal, NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.gradebook.entries import Entry, entries
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Student(NamedTuple):
    student_id: int
    name: str
    email: str | None
    enrolment: str | None
    class_ids: list[int]


class Step(NamedTuple):
    essay_id: int
    day: date
    assignment: str | None
    c1: int | None
    c2: int | None
    c3: int | None
    c4: int | None
    c5: int | None
    total: int | None
    class_mean: float | None
    """Of the same class in the same assignment."""
    source: Literal["human", "model"] | None
    annulled: str | None
    marks: int
    per_100_words: float | None
    is_draft: bool
    """Another essay has taken its place in the gradebook."""


class ErrorKind(NamedTuple):
    kind: str
    marks: int
    by_essay: list[int]
    """The marks in each of the student's essays, in order."""


class Progress(NamedTuple):
    student: Student
    essays: list[Step]
    errors: list[ErrorKind]
    """The commonest first."""
    missing: list[Entry]


def progress(connection: Connection, student_id: int) -> Progress:
    if not (student := record(connection, Student, SQL["student"], student_id=student_id)):
        raise NotFoundError(f"There is no student {student_id}. They may have been removed or merged.")
    steps = records(connection, Step, SQL["steps"], student_id=student_id)
    essay_ids = [each.essay_id for each in steps]
    errors = records(connection, ErrorKind, SQL["errors"], student_id=student_id, essay_ids=essay_ids)
    return Progress(
        student, steps, errors, entries(connection, Selection(student_id=student_id), missing=True)
    )
