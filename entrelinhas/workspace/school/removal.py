"""Erasing essays, with all that derives from them, and the students and classes that they are under."""

import re
from collections.abc import Callable

from entrelinhas.errors import InputError, NotFoundError
from entrelinhas.ingest.school import placement
from entrelinhas.queries.essays.names import collections
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.essays.names import find_class, find_student
from entrelinhas.workspace.school import mentions
from entrelinhas.workspace.school.changing import changing, warn
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)
MOST_NAMED = 20


def remove_essays(session: Session, kind: str, name: str, confirm: Callable[[str], None]) -> Rows:
    """`kind` is essay, upload, student or collection."""
    from entrelinhas.ingest.essays.removal import all_versions, erase_essays

    if kind == "collection":
        name = resolve(name, collections(session.connection), "collection")
    number = int(name) if re.fullmatch(r"[0-9]{1,9}", name) else None
    student_id = find_student(session, name) if kind == "student" else None
    chosen = {
        "essay_id": number if kind == "essay" else None,
        "upload_id": number if kind == "upload" else None,
        "student_id": student_id,
        "collection": name if kind == "collection" else None,
    }
    if not (versions := session.connection.execute(SQL["versions"], chosen).fetchall()) and not student_id:
        listing = "uploads list" if kind == "upload" else "scores"
        raise NotFoundError(
            Message(
                "There is no {kind} {name!r}. `entrelinhas {listing}` shows the ids.",
                kind=kind,
                name=name,
                listing=listing,
            )
        )
    count = sum(each.is_current for each in versions)
    whose = "" if kind == "essay" else f"{count} essay{'s' * (count != 1)} of "
    confirm(f"{whose}the {kind} {name}, with every version and grade")
    with changing(session) as connection:
        ids = [each.essay_id for each in connection.execute(SQL["versions"], chosen)]
        if kind == "upload":
            _restore_earlier_versions(connection, ids)
        else:
            ids = all_versions(connection, ids)
        left = placement.places_of(connection, ids)
        count = erase_essays(connection, ids, kind)
        pattern = _erase_student(connection, student_id) if student_id else ""
        connection.execute(SQL["forget_collection"], chosen)
        placement.tidy(connection, left)
    if not student_id:
        return Rows.one(removed=kind, name=name, essays=count)
    if others := mentions.essays_with(session.connection, pattern):
        named = ", ".join(map(str, others[:MOST_NAMED])) + " and more" * (len(others) > MOST_NAMED)
        warn(session, f"Other essays carry this name, and were not erased: {named}. See whose they are.")
    return Rows.one(removed=kind, name=name, essays=count, also_named_in=others)


def remove_class(session: Session, name: str) -> None:
    """With its roster, and those on it who have no essay and no other class."""
    with changing(session) as connection:
        chosen = {"class_id": find_class(session, name)}
        if connection.execute(SQL["class_essays"], chosen).fetchone():
            raise InputError(Message("It has essays. Remove them first, or merge it into another."))
        members = connection.execute(SQL["remove_class"], chosen)
        placement.tidy(connection, [placement.Place(student_id) for (student_id,) in members.fetchall()])


def _erase_student(connection: Connection, student_id: int) -> str:
    """Returns what finds their name in other essays."""
    from entrelinhas.ingest.essays.removal import forget_messages

    pattern = mentions.pattern_for(connection, student_id)
    connection.execute(SQL["disown"], {"student_id": student_id})
    forget_messages(connection, [student_id])
    connection.execute(SQL["remove_student"], {"student_id": student_id})
    return pattern


def _restore_earlier_versions(connection: Connection, essay_ids: list[int]) -> None:
    """What these versions replaced comes back, unless a later one has replaced them in turn."""
    restored = connection.execute(SQL["restore"], {"ids": essay_ids}).fetchall()
    for row in filter(lambda row: row.prompt_id, restored):
        assignment_id, _ = placement.assignment_for(connection, row.prompt_id, row.class_id, row.day)
        connection.execute(SQL["reassign"], {"essay_id": row.essay_id, "assignment_id": assignment_id})
    placement.enrol(connection, [row.essay_id for row in restored])
