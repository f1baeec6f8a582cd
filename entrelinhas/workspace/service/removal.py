"""Erasing an essay, a student, a collection or a book."""

import logging
from collections.abc import Callable

from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import resolve
from entrelinhas.workspace.books.removal import remove_book
from entrelinhas.workspace.essays.removal import remove_essays
from entrelinhas.workspace.essays.scrubbing import scrub
from entrelinhas.workspace.session import Session

log = logging.getLogger(__name__)


KINDS = ("essay", "student", "collection", "book")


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
    rows = remove_essays(session, kind, name, confirm)
    if not scrub(session.connection, is_embedded=session.context.database.server is not None):
        log.warning(
            "It is erased, but the database was too busy or too large to rewrite its files, so the text "
            "may stay in their free space. To clear it, run VACUUM FULL in psql when nothing else runs."
        )
    return rows
