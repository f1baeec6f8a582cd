"""Who was given each assignment, and what they handed in."""

from datetime import date
from typing import Literal, NamedTuple

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Entry(NamedTuple):
    student: str
    class_name: str | None
    assignment: str
    assigned_on: date
    status: Literal["graded", "pending", "missing", "upcoming"]
    total: int | None
    c1: int | None
    c2: int | None
    c3: int | None
    c4: int | None
    c5: int | None
    source: Literal["human", "model"] | None
    annulled: str | None
    essay_id: int | None
    student_id: int
    class_id: int | None
    assignment_id: int
    school: str | None
    year: int | None
    essays: int
    """How many the student has in this assignment. Only the last counts."""
    awaits: Literal["second_grade", "third_grade"] | None


def entries(
    connection: Connection,
    selection: Selection,
    limit: int | None = None,
    missing: bool = False,
    offset: int = 0,
) -> list[Entry]:
    """By class, student and date."""
    chosen = selection.of_students
    return records(
        connection,
        Entry,
        chosen.narrow(SQL["entries"]),
        **chosen._asdict(),
        limit=limit,
        missing=missing,
        offset=offset,
    )


def has_more(connection: Connection, selection: Selection, most: int) -> bool:
    """Whether there are more entries than `most`. It reads no more than that."""
    chosen = selection.of_students
    return bool(scalar(connection, chosen.narrow(SQL["has_more"]), **chosen._asdict(), most=most))


def count_unnamed(connection: Connection, selection: Selection) -> int:
    """Essays with no student are in no entry, and one may be by a student who seems to be missing."""
    chosen = selection.of_students._replace(unnamed=True)
    return int(scalar(connection, chosen.narrow(SQL["count_essays"]), **chosen._asdict()))
