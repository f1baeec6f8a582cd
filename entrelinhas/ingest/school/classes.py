"""Finds the class that a file means by a name such as "3º A"."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
# The forms of a class's name.
CLASS = (
    r"(?i:turma)[ _-]*\w[\wº°ª -]{0,11}|\d[º°ª] ?(?i:ano|s[ée]rie)|"
    r"\d[º°ªo]? ?(?i:ano|s[ée]rie)?[ _-]?(?:EM ?)?[A-Z]"
)
NUMBERED_CLASS = r"(?!(?:19|20)\d\d)[1-9]\d{2,3}[A-Z]?"
"""Such as 301, but not a year."""


class Class(NamedTuple):
    class_id: int
    name: str
    school: str | None
    year: int


class Namesake(NamedTuple):
    """A class that has, or once had, the wanted name."""

    class_id: int
    name: str
    school: str | None
    year: int
    is_same_school: bool
    is_in_use: bool


def no_class(name: int | str) -> NotFoundError:
    return NotFoundError(Message("There is no class {name!r}.", name=name))


def by_id(connection: Connection, class_id: int) -> Class:
    if found := record(connection, Class, SQL["by_id"], class_id=class_id):
        return found
    raise no_class(class_id)


def holding(connection: Connection, hashes: list[str]) -> dict[int, int | None]:
    """The class of each stored essay that has one of these texts, by the essay's id."""
    return dict(connection.execute(SQL["holding"], {"hashes": hashes}).fetchall())


def namesakes(connection: Connection, name: str, school: str | None) -> list[Namesake]:
    """The latest first. Those of other schools are left out."""
    return records(connection, Namesake, SQL["namesakes"], name=name, school=school)


def find(
    connection: Connection,
    name: str,
    school: str | None,
    year: int | None,
    chosen: Collection[int] = (),
    familiar: Collection[int] = (),
) -> Class | None:
    """`chosen` are the classes that the teacher named, and `familiar` those that hold these texts."""
    found = namesakes(connection, name, school)
    choices: Sequence[list[Namesake]] = (
        [each for each in found if each.class_id in chosen],
        [each for each in found if each.class_id in familiar and year is None],
        [each for each in found if each.year == (year or date.today().year)],
        # With no date to go by, a class of another year serves only while it is receiving essays.
        [each for each in found if year is None and each.is_in_use],
    )
    for rank, fitting in enumerate(choices):
        same_school = [each for each in fitting if each.is_same_school]
        # A class with no school is not taken for that of a named school, unless the teacher chose it.
        is_only = len({each.class_id for each in fitting}) == 1 and (not school or rank == 0)
        if best := same_school or (fitting if is_only else []):
            return by_id(connection, best[0].class_id)
    return None


def add(connection: Connection, name: str, school: str | None, year: int | None) -> Class:
    return records(connection, Class, SQL["add"], name=name, school=school, year=year or date.today().year)[0]
