"""What every correction of characters, speech or chapters does around its change."""

from collections.abc import Iterator
from contextlib import contextmanager

from entrelinhas.errors import InputError
from entrelinhas.queries.books.characters import Character
from entrelinhas.schema.statements import Statements
from entrelinhas.workspace.arguments import listed
from entrelinhas.workspace.books.jobs import STILL_CORRECTED
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


@contextmanager
def correcting(session: Session, found: list[Character], named_in: int | None = None) -> Iterator[None]:
    """One transaction, after which the books of these characters, or the one named, are read again."""
    connection, book_ids = session.connection, [each.book_id for each in found] + listed(named_in)
    with connection.transaction():
        for book in connection.execute(SQL["lock_books"], {"book_ids": book_ids}).fetchall():
            if not book.is_tagged:
                raise InputError(STILL_CORRECTED.filled(title=book.title))
        connection.execute(SQL["settle"], {"ids": ids_of(found)})
        yield
        read_again(session, book_ids)
    session.catch_up("narrate", "match")
    session.note_backlog("embed")


def read_again(session: Session, book_ids: list[int]) -> None:
    """Has the workers find these books' characters and speech anew."""
    session.connection.execute(SQL["read_again"], {"book_ids": book_ids})


def ids_of(found: list[Character]) -> list[int]:
    return [each.character_id for each in found]
