"""Reads the forms in which a teacher picks a student, a class or an assignment."""

from collections.abc import Callable, Collection, Mapping
from typing import Annotated, NamedTuple

from fastapi import Depends, Form, Query, Request
from fastapi.responses import Response

from entrelinhas.errors import InputError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.school.assignments import AssignmentRow
from entrelinhas.queries.school.classes import ClassRow, StudentRow
from entrelinhas.web.page import Page

PAGE = 100
MOST_OPTIONS = 200
MOST_FIELDS = 5000

Fields = Mapping[str, str]
Offset = Annotated[int, Query(ge=0)]
Tick = Annotated[bool, Form()]


class Target(NamedTuple):
    """Where an upload goes: each is an id, a new name, or None for what the files say."""

    assignment: int | str | None
    school_class: int | str | None


async def _fields(request: Request) -> Fields:
    form = await request.form(max_fields=MOST_FIELDS)
    return {name: value for name, value in form.items() if isinstance(value, str)}


Sent = Annotated[Fields, Depends(_fields)]


def picked(sent: Fields, name: str) -> int | str | None:
    """What the `pick` macro sends: an id, a name, "" for none of them, or None where nothing was said."""
    kind, _, value = sent.get(name, "other").partition(":")
    if kind == "id" and value.isdecimal():
        return int(value)
    if kind == "none":
        return ""
    return clean_line(sent.get(f"other-{name}", "") if kind == "other" else value) or None


def target_in(sent: Fields) -> Target:
    return Target(picked(sent, "assignment"), picked(sent, "class"))


def attempt(change: Callable[[], Response], show: Callable[..., Response], sent: Fields) -> Response:
    """A refused form is shown again, with what was typed."""
    try:
        return change()
    except InputError as error:
        return show(status=400, problems=[str(error)], sent=sent)


def class_options(page: Page, wanted: Collection[object] = ()) -> list[ClassRow]:
    """The latest classes, and the wanted ones wherever they come."""
    found = page.workbench.class_rows(limit=MOST_OPTIONS)
    missing = {each for each in wanted if isinstance(each, int)} - {each.class_id for each in found}
    return found + page.workbench.class_rows(list(missing)) if missing else found


def assignment_options(page: Page, wanted: object = None) -> list[AssignmentRow]:
    found = page.workbench.assignment_rows(limit=MOST_OPTIONS // 4)
    if isinstance(wanted, int) and wanted not in (each.assignment_id for each in found):
        found += page.workbench.assignment_rows(wanted)
    return found


def rosters_of(page: Page, class_ids: Collection[int | None]) -> dict[int | None, list[StudentRow]]:
    """By class. For essays that have none, None has the students of them all, or of the latest classes."""
    known = [each for each in class_ids if each]
    if not known and class_ids:
        known = [each.class_id for each in page.workbench.class_rows(limit=10)]
    students = page.workbench.student_rows(known)
    rosters: dict[int | None, list[StudentRow]] = {None: students[: 2 * MOST_OPTIONS]}
    for student in students:
        rosters.setdefault(student.class_id, []).append(student)
    return rosters
