"""The other essays that an essay is tied to: its draft, its rewrites, its copies and its template."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.queries.selection import Selection
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message

SQL = Statements(__file__)
MOST_NAMED = 5


class Relative(NamedTuple):
    """An essay as another's page names it."""

    essay_id: int
    student_id: int | None
    student: str | None
    class_name: str | None
    prompt_title: str | None
    day: date
    marks: Sequence[int | None]
    """The five competences and the total of its final grade."""
    source: str | None


class Link(NamedTuple):
    essay_id: int
    draft_id: int
    is_guess: bool


class Template(NamedTuple):
    share: float
    other_students: int
    examples: list[Relative]


class Kin(NamedTuple):
    draft: Link | None
    rewrites: list[Link]
    possible_drafts: list[Relative]
    copies: list[tuple[Relative, float]]
    """The closest, each with its share."""
    template: Template | None


def relative(connection: Connection, essay_id: int) -> Relative:
    if not (found := _relatives(connection, [essay_id])):
        raise NotFoundError(Message("There is no essay {essay_id}.", essay_id=essay_id))
    return found[0]


def draft(connection: Connection, essay_id: int) -> Link | None:
    return record(connection, Link, SQL["draft"], essay_id=essay_id)


def of_essay(connection: Connection, essay_id: int) -> Kin:
    asked = {"essay_id": essay_id, "most": MOST_NAMED}
    shared = connection.execute(SQL["template"], asked).fetchone()
    copies = dict(connection.execute(SQL["copies"], asked).fetchall())
    return Kin(
        draft(connection, essay_id),
        records(connection, Link, SQL["rewrites_of"], essay_id=essay_id),
        _relatives(connection, [id_ for (id_,) in connection.execute(SQL["possible_drafts"], asked)]),
        [(other, copies[other.essay_id]) for other in _relatives(connection, list(copies))],
        Template(shared.share, shared.other_students, _relatives(connection, shared.example_ids))
        if shared
        else None,
    )


def rewrites(connection: Connection, selection: Selection) -> list[Link]:
    return records(connection, Link, selection.narrow(SQL["rewrites"]), **selection._asdict())


def templates(connection: Connection, selection: Selection) -> Rows:
    return fetch(connection, selection.narrow(SQL["templates"]), **selection._asdict())


def _relatives(connection: Connection, ids: list[int]) -> list[Relative]:
    return records(connection, Relative, SQL["relatives"], ids=ids) if ids else []
