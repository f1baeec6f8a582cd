"""The order in which a teacher goes through the chosen essays."""

from datetime import date
from typing import Literal, NamedTuple

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.queries.school.assignments import no_assignment
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
Show = Literal["todo", "all"]
"""The essays that wait for this grader, or also those that are done."""


class Queue(NamedTuple):
    selection: Selection
    show: Show = "todo"
    grader: str | None = None
    """In double grading, an essay does not wait for someone who has graded it."""

    def ask(self, connection: Connection, name: str, **values: object) -> Rows:
        query = self.selection.narrow(SQL[name]).replace("{shown}", SQL[self.show])
        return fetch(connection, query, **self.selection._asdict(), grader=self.grader or "", **values)


class Place(NamedTuple):
    """An essay's place in a queue."""

    essays: int
    shown: int
    before: int | None
    """Even one that is done, so that she can go back to it."""
    after: int | None
    first: int | None
    """Of the others."""


class AssignmentProgress(NamedTuple):
    assignment_id: int
    title: str
    assigned_on: date
    is_double: bool
    classes: list[str]
    essays: int
    waiting: int
    for_others: int
    """Those that wait for a second or third grader who is not this one."""


class Assignment(NamedTuple):
    assignment_id: int
    title: str
    is_double: bool
    class_ids: list[int]
    class_names: list[str]


def assignment(connection: Connection, assignment_id: int) -> Assignment:
    if not (found := record(connection, Assignment, SQL["assignment"], assignment_id=assignment_id)):
        raise no_assignment(assignment_id)
    return found


def waiting(connection: Connection, queue: Queue, limit: int | None) -> Rows:
    return queue.ask(connection, "waiting", limit=limit)


def place(connection: Connection, queue: Queue, essay_id: int = 0) -> Place:
    return Place._make(queue.ask(connection, "place", essay_id=essay_id).values[0])


def assignments(connection: Connection, queue: Queue, limit: int) -> list[AssignmentProgress]:
    """The latest that have any of the chosen essays."""
    rows = queue._replace(show="todo").ask(connection, "assignments", limit=limit)
    return [*map(AssignmentProgress._make, rows.values)]
