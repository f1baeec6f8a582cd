"""Classes and their students."""

from typing import NamedTuple

from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class ClassRow(NamedTuple):
    class_id: int
    name: str
    school: str | None
    year: int
    students: int
    assignments: int
    essays: int


class StudentRow(NamedTuple):
    """A student in one of their classes, or in none."""

    student_id: int
    student: str
    """What to call them."""
    email: str | None
    enrolment: str | None
    class_id: int | None
    class_name: str | None
    is_listed: bool
    """False if only their essays put them in the class."""
    essays: int
    name: str | None


def class_rows(
    connection: Connection,
    ids: list[int] | None = None,
    search: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[ClassRow]:
    """The latest year first."""
    return records(connection, ClassRow, SQL["classes"], ids=ids, search=search, limit=limit, offset=offset)


def student_rows(
    connection: Connection, class_ids: list[int] | None = None, student_id: int | None = None
) -> list[StudentRow]:
    return records(connection, StudentRow, SQL["students"], class_ids=class_ids, student_id=student_id)
