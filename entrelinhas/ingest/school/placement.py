"""Keeps rosters, assignments and uploads in step with the essays."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Place(NamedTuple):
    """What an essay is under."""

    student_id: int | None = None
    class_id: int | None = None
    assignment_id: int | None = None
    upload_id: int | None = None


def lock(connection: Connection) -> None:
    """Until the transaction ends, nobody else adds, merges or removes students, classes or essays."""
    connection.execute(SQL["lock"])


def places_of(connection: Connection, essay_ids: list[int]) -> list[Place]:
    return records(connection, Place, SQL["places"], ids=essay_ids)


def assignment_for(
    connection: Connection, prompt_id: int, class_id: int | None, day: date | None, chosen: int | None = None
) -> tuple[int, int]:
    """The class's assignment on that theme, or else another class's of the same year, or a new one.

    Returns its id and its prompt's, which may have a corrected title or supporting texts.
    """
    wanted = {"prompt_id": prompt_id, "class_id": class_id, "day": day, "chosen": chosen}
    found = connection.execute(SQL["assignment"], wanted).fetchone()
    return (found[0], found[1]) if found else (scalar(connection, SQL["assign"], **wanted), prompt_id)


def enrol(connection: Connection, essay_ids: list[int]) -> None:
    """Puts the authors on their classes' rosters, and the classes on the assignments."""
    connection.execute(SQL["enrol"], {"ids": essay_ids})


def tidy(connection: Connection, left: Iterable[Place]) -> None:
    """Drops what essays have left empty, unless a teacher made it."""
    columns = zip(*left, strict=True)
    ids = {name: [*filter(None, set(column))] for name, column in zip(Place._fields, columns, strict=False)}
    if any(ids.values()):
        for step in ("tidy_links", "tidy_rest"):
            connection.execute(SQL[step], ids)
