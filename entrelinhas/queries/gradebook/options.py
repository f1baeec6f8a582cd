"""The schools, classes and assignments that a page's filter offers, and the names of those chosen."""

from datetime import date
from typing import NamedTuple

from entrelinhas.queries.essays.selection import Selection
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
MOST_ASSIGNMENTS = 200


class ClassOption(NamedTuple):
    class_id: int
    label: str
    """Its name, with its school and its year where the workspace has several."""


class AssignmentOption(NamedTuple):
    assignment_id: int
    title: str
    assigned_on: date


class Scope(NamedTuple):
    """Each is None unless it was chosen."""

    school: str | None
    class_name: str | None
    assignment: str | None
    student: str | None


class Options(NamedTuple):
    schools: list[str]
    classes: list[ClassOption]
    assignments: list[AssignmentOption]
    """The latest of the chosen school or class."""
    scope: Scope

    @property
    def labels(self) -> dict[int, str]:
        return {each.class_id: each.label for each in self.classes}


def filter_options(connection: Connection, selection: Selection, pseudonyms: bool = False) -> Options:
    classes = records(connection, ClassOption, SQL["classes"], **selection._asdict())
    given_to = Selection(class_id=selection.class_id, school=selection.school)
    assignments = records(
        connection,
        AssignmentOption,
        given_to.narrow(SQL["assignments"]),
        **selection._asdict(),
        is_narrowed=bool(given_to.given),
        limit=MOST_ASSIGNMENTS,
    )
    return Options(schools(connection), classes, assignments, scope(connection, selection, pseudonyms))


def scope(connection: Connection, selection: Selection, pseudonyms: bool = False) -> Scope:
    return records(connection, Scope, SQL["scope"], **selection._asdict(), pseudonyms=pseudonyms)[0]


def schools(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute(SQL["schools"])]


def same_school(connection: Connection, name: str) -> str | None:
    """The stored spelling of a school's name."""
    found: str | None = scalar(connection, SQL["same_school"], name=name)
    return found
