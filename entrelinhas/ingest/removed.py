"""The hashes by which what was removed is left out when its file is read again."""

from collections.abc import Iterable

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def remember(connection: Connection, marks: Iterable[str]) -> None:
    connection.execute(SQL["remember"], {"marks": list(marks)})


def find_marks(connection: Connection, marks: Iterable[str], force: bool) -> set[str]:
    """Those of the marks that were remembered. With `force` they are forgotten instead."""
    found = connection.execute(SQL["forget"] if force else SQL["find"], {"marks": list(marks)})
    return set() if force else {mark for (mark,) in found}


def has_marks(connection: Connection) -> bool:
    return bool(scalar(connection, SQL["any_mark"]))
