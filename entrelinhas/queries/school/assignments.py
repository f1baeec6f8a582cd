"""Assignments, and the classes that were given them."""

from datetime import date
from typing import NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)


class AssignmentRow(NamedTuple):
    assignment_id: int
    title: str
    assigned_on: date
    classes: str | None
    """Their names."""
    essays: int
    class_ids: list[int]
    instructions: str
    supporting_text: str
    prompt_id: int


class AssignedClass(NamedTuple):
    class_id: int
    name: str
    school: str | None
    year: int
    students: int
    essays: int
    handed_in: int
    """How many of its students have."""


def no_assignment(name: int | str) -> NotFoundError:
    return NotFoundError(Message("There is no assignment {name!r}.", name=str(name)))


def assignment_rows(
    connection: Connection,
    assignment_id: int | None = None,
    class_id: int | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> list[AssignmentRow]:
    """The latest first."""
    chosen = {"assignment_id": assignment_id, "class_id": class_id}
    return records(connection, AssignmentRow, SQL["assignments"], limit=limit, offset=offset, **chosen)


def assignment_row(connection: Connection, assignment_id: int) -> AssignmentRow:
    if not (found := assignment_rows(connection, assignment_id)):
        raise no_assignment(assignment_id)
    return found[0]


def assigned_classes(connection: Connection, assignment_id: int, limit: int) -> list[AssignedClass]:
    return records(
        connection, AssignedClass, SQL["assigned_classes"], assignment_id=assignment_id, limit=limit
    )
