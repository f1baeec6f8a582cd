"""Loading books, and describing them."""

from collections.abc import Iterable, Mapping
from typing import Any

from entrelinhas.errors import UsageError
from entrelinhas.queries.books import library as books
from entrelinhas.queries.rows import Rows
from entrelinhas.workspace.arguments import File, listed
from entrelinhas.workspace.books.subcorpora import Conditions, find_book, subcorpus
from entrelinhas.workspace.session import Session


def ingest_books(
    session: Session,
    paths: File | Iterable[File],
    metadata: File | None = None,
    title: str | None = None,
    author: str | None = None,
    year: int | None = None,
    movement: str | None = None,
    force: bool = False,
) -> Rows:
    """Load books from files, folders or URLs."""
    given = {"title": title, "author": author, "year": year, "movement": movement}
    return load_books(session, paths, metadata, given, force)


def books_list(session: Session, where: Conditions = None) -> Rows:
    """List the books."""
    return books.books(session.connection, subcorpus(session, where))


def books_edit(
    session: Session,
    book: int | str,
    title: str | None = None,
    author: str | None = None,
    year: int | str | None = None,
    movement: str | None = None,
    metadata: Mapping[str, str] | None = None,
) -> Rows:
    """Correct a book, named by its id or title. An empty value makes a field unknown."""
    from entrelinhas.ingest.books.metadata import parse_description
    from entrelinhas.ingest.books.store import describe

    given = {"title": title, "author": author, "year": year, "movement": movement, **(metadata or {})}
    description = parse_description({name: value for name, value in given.items() if value is not None})
    if not description:
        raise UsageError('Say what to change, as in --author "Machado de Assis" or --set country=BR.')
    describe(session.connection, book_id := find_book(session, book), description)
    return books.books(session.connection, [book_id])


def load_books(
    session: Session,
    paths: File | Iterable[File],
    metadata: File | None,
    given: dict[str, Any],
    force: bool = False,
) -> Rows:
    from entrelinhas.ingest.books.loader import BookLoader

    return session.loaded(BookLoader(metadata, given, force).load(session.connection, listed(paths)))
