"""Books as a page loads and shows them, with what the loader has to say of each."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from entrelinhas.ingest.outcome import Outcome
from entrelinhas.queries.books import chapters
from entrelinhas.workspace.session import Session

if TYPE_CHECKING:
    from entrelinhas.ingest.file import File


def upload_books(session: Session, files: Iterable["File"], force: bool) -> Outcome:
    from entrelinhas.ingest.books.loader import BookLoader

    session.loaded(outcome := BookLoader(force=force).load(session.connection, files))
    return outcome


def book_doubts(session: Session, book_id: int) -> list[str]:
    """What loading warned of. Once its chapters are corrected, the doubts about them are over."""
    from entrelinhas.ingest.books.checks import check_book, check_words

    check = check_words if chapters.is_corrected(session.connection, book_id) else check_book
    return list(check(chapters.text(session.connection, book_id)))
