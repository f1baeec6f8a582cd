"""Classes, rosters, assignments and uploads."""

from collections.abc import Collection
from dataclasses import replace

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def classes(
    connection: Connection,
    ids: Collection[int] | None = None,
    search: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Rows:
    """The latest year first."""
    return fetch(connection, SQL["classes"], ids=_listed(ids), search=search, limit=limit, offset=offset)


def students(
    connection: Connection, class_ids: Collection[int] | None = None, student_id: int | None = None
) -> Rows:
    """One row for each class that a student is in."""
    rows = fetch(connection, SQL["students"], class_ids=_listed(class_ids), student_id=student_id)
    return replace(
        rows, brief=["student_id", "name", "email", "enrolment", "class_name", "is_listed", "essays"]
    )


def assignments(
    connection: Connection,
    assignment_id: int | None = None,
    class_id: int | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Rows:
    """The latest first."""
    chosen = {"assignment_id": assignment_id, "class_id": class_id}
    rows = fetch(connection, SQL["assignments"], limit=limit, offset=offset, **chosen)
    return replace(rows, brief=["assignment_id", "title", "assigned_on", "classes", "essays"])


def assigned_classes(connection: Connection, assignment_id: int, limit: int | None = None) -> Rows:
    """With how many of each one's students have handed in."""
    return fetch(connection, SQL["assigned_classes"], assignment_id=assignment_id, limit=limit)


def uploads(
    connection: Connection, upload_id: int | None = None, limit: int | None = None, offset: int = 0
) -> Rows:
    """The latest first."""
    return fetch(connection, SQL["uploads"], upload_id=upload_id, limit=limit, offset=offset)


def placed_essays(
    connection: Connection,
    ids: Collection[int] | None = None,
    upload_id: int | None = None,
    only_doubts: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Rows:
    """Whose each essay is and where it belongs."""
    chosen = {"ids": _listed(ids), "upload_id": upload_id, "only_doubts": only_doubts}
    rows = fetch(connection, SQL["placed_essays"], limit=limit, offset=offset, **chosen)
    return replace(rows, brief=["essay_id", "student", "class_name", "prompt_title", "day", "opening"])


def count_doubts(connection: Connection) -> int:
    return int(scalar(connection, SQL["count_doubts"]))


def _listed(ids: Collection[int] | None) -> list[int] | None:
    return None if ids is None else list(ids)
