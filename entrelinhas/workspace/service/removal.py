"""Erasing essays, students, classes, assignments or books."""

import logging
from collections.abc import Callable

from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.books.library.removal import remove_book
from entrelinhas.workspace.essays.scrubbing import scrub
from entrelinhas.workspace.school.assignments import remove_assignment
from entrelinhas.workspace.school.removal import remove_class, remove_essays
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


KINDS = ("essay", "student", "upload", "collection", "class", "assignment", "book")


def remove(
    session: Session,
    kind: str,
    name: int | str,
    analyses: bool = False,
    confirm: Callable[[str], None] | None = None,
) -> Rows:
    """Erase it for good. `confirm` is told what will go, and may raise. See `analyses` for books."""
    kind, name = resolve(kind, KINDS, "kind of thing"), str(name)
    confirm = confirm or (lambda _: None)
    if kind == "book":
        return remove_book(session, name, analyses, confirm)
    if kind in ("class", "assignment"):
        confirm(f"the {kind} {name}")
        (remove_class if kind == "class" else remove_assignment)(session, name)
        rows = Rows.one(removed=kind, name=name, essays=0)
    else:
        rows = remove_essays(session, kind, name, confirm)
    if not scrub(session.connection, is_embedded=session.context.database.server is not None):
        log.warning(
            "It is erased, but the database was too busy or too large to rewrite its files, so the text "
            "may stay in their free space. To clear it, run VACUUM FULL in psql when nothing else runs."
        )
    return rows
