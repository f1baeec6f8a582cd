"""Erasing essays, with all that derives from them."""

import re
from collections.abc import Callable

from entrelinhas.errors import InputError
from entrelinhas.queries import essays
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.essays.names import find_student
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def remove_essays(session: Session, kind: str, name: str, confirm: Callable[[str], None]) -> Rows:
    from entrelinhas.ingest.essays.removal import erase_essays

    if kind == "collection":
        name = resolve(name, essays.collections(session.connection), "collection")
    chosen = {
        "essay_id": int(name) if kind == "essay" and re.fullmatch(r"[0-9]{1,9}", name) else None,
        "student_id": find_student(session, name) if kind == "student" else None,
        "collection": name if kind == "collection" else None,
    }
    if not (versions := session.connection.execute(SQL["versions"], chosen).fetchall()):
        raise InputError(f"There is no {kind} {name!r}. `entrelinhas scores` shows the essays' ids.")
    count = sum(each.is_current for each in versions)
    whose = "" if kind == "essay" else f"{max(count, 1)} essay{'s' * (count > 1)} of "
    confirm(f"{whose}the {kind} {name}, with every version and grade")
    with session.connection.transaction():
        session.connection.execute(SQL["pause_ingest"])
        versions = session.connection.execute(SQL["versions"], chosen).fetchall()
        count = erase_essays(session.connection, [each.essay_id for each in versions], kind)
        session.connection.execute(SQL["forget_collection"], chosen)
    return Rows.one(removed=kind, name=name, essays=count)
