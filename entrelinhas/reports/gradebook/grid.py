"""The gradebook's entries as a table for each class: students down, assignments across."""

from collections.abc import Iterable
from itertools import groupby
from statistics import fmean
from typing import NamedTuple

from entrelinhas.queries.gradebook.entries import Entry


class Line(NamedTuple):
    """The entries of one student, or of one assignment."""

    entries: list[Entry]

    @property
    def first(self) -> Entry:
        return self.entries[0]

    @property
    def missing(self) -> list[Entry]:
        return [each for each in self.entries if each.status == "missing"]

    @property
    def handed_in(self) -> int:
        return sum(each.essay_id is not None for each in self.entries)

    @property
    def estimates(self) -> int:
        return sum(each.source == "model" for each in self.entries)

    def mean(self, mark: str = "total") -> float | None:
        """Of what was graded: an essay that is missing is not a zero."""
        return mean_of(getattr(each, mark) for each in self.entries)


class Grid(NamedTuple):
    students: list[Line]
    assignments: list[Line]
    """The earliest first."""
    whole: Line

    @property
    def is_single(self) -> bool:
        return len(self.assignments) == 1

    def across(self, student: Line) -> list[Entry | None]:
        """None under an assignment that the student was not given."""
        own = {each.assignment_id: each for each in student.entries}
        return [own.get(assignment.first.assignment_id) for assignment in self.assignments]


def grids(entries: Iterable[Entry]) -> list[Grid]:
    """The entries come in the order of their classes and students."""
    return [grid(list(of_class)) for _, of_class in groupby(entries, lambda each: each.class_id)]


def grid(entries: list[Entry]) -> Grid:
    by_student = groupby(entries, lambda each: (each.class_id, each.student_id))
    by_date = sorted(entries, key=lambda each: (each.assigned_on, each.assignment_id))
    by_assignment = groupby(by_date, lambda each: each.assignment_id)
    students, assignments = ([Line(list(own)) for _, own in groups] for groups in (by_student, by_assignment))
    return Grid(students, assignments, Line(entries))


def mean_of(marks: Iterable[int | None]) -> float | None:
    given = [mark for mark in marks if mark is not None]
    return fmean(given) if given else None
