"""The other essays that an essay is tied to: its draft, its rewrites, its copies and its template."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from entrelinhas.queries.essays.graded import no_essay
from entrelinhas.queries.essays.selection import Selection
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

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
    if not (found := relatives(connection, [essay_id])):
        raise no_essay(essay_id)
    return found[0]


def draft(connection: Connection, essay_id: int) -> Link | None:
    return record(connection, Link, SQL["draft"], essay_id=essay_id)


def of_essay(connection: Connection, essay_id: int) -> Kin:
    asked = {"essay_id": essay_id, "most": MOST_NAMED}
    shared = connection.execute(SQL["template"], asked).fetchone()
    shares = dict(connection.execute(SQL["copies"], asked).fetchall())
    return Kin(
        draft(connection, essay_id),
        records(connection, Link, SQL["rewrites_of"], essay_id=essay_id),
        relatives(connection, [id_ for (id_,) in connection.execute(SQL["possible_drafts"], asked)]),
        [(other, shares[other.essay_id]) for other in relatives(connection, list(shares))],
        Template(shared.share, shared.other_students, relatives(connection, shared.example_ids))
        if shared
        else None,
    )


def rewrites(connection: Connection, selection: Selection, limit: int | None) -> list[Link]:
    return records(connection, Link, selection.narrow(SQL["rewrites"]), **selection._asdict(), limit=limit)


def templates(connection: Connection, selection: Selection, limit: int | None) -> Rows:
    return fetch(connection, selection.narrow(SQL["templates"]), **selection._asdict(), limit=limit)


def copies(connection: Connection, collection: str | None, limit: int | None) -> Rows:
    return fetch(connection, SQL["copy_pairs"], collection=collection, limit=limit)


def relatives(connection: Connection, ids: list[int]) -> list[Relative]:
    return records(connection, Relative, SQL["relatives"], ids=ids) if ids else []
