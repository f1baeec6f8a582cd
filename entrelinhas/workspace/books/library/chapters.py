"""Listing and correcting a book's chapters."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter

from entrelinhas.errors import InputError, UsageError
from entrelinhas.ingest.cleaning import clean_line
from entrelinhas.queries.books import chapters as queries
from entrelinhas.queries.books.chapters import Start
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.database import scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.translation import Message
from entrelinhas.workers.books.chapters import apply_corrected_chapters
from entrelinhas.workspace.books.names import short_name
from entrelinhas.workspace.books.people.correcting import read_again
from entrelinhas.workspace.books.subcorpora import find_book
from entrelinhas.workspace.session import Session

SQL = Statements(__file__)


def books_chapters(session: Session, book: int | str) -> Rows:
    """List a book's chapters, each with its size and its first words."""
    return queries.chapters(session.connection, _tagged_book(session, book))


def books_chapter(
    session: Session,
    book: int | str,
    number: int | None = None,
    *,
    starts: str | None = None,
    chapter: str | None = None,
    part: str | None = None,
    merge: bool = False,
) -> Rows:
    """Correct the chapter with this `number` in the list, or begin one at the sentence that `starts` quotes.

    An empty heading is none. A `part` runs on to the next one. `merge` joins it to the chapter before.
    """
    if (number is None) == (starts is None) or merge == (chapter is not None or part is not None):
        raise UsageError(
            'Give a number or --starts "first words", and either --merge or --chapter and --part.'
        )
    book_id = _tagged_book(session, book)
    with _correcting(session, book_id):
        found = queries.starts(session.connection, book_id)
        at = _numbered(found, number) if starts is None else _begin(session, book_id, found, starts)
        if merge and at == 0:
            raise InputError(Message("The first chapter has none before it to join."))
        if chapter is not None:
            found[at] = found[at]._replace(chapter=short_name(chapter) or None)
        if part is not None:
            _, run = next(groupby(found[at:], attrgetter("part")))
            renamed = [each._replace(part=short_name(part) or None) for each in run]
            found[at : at + len(renamed)] = renamed
        if merge:
            del found[at]
        _store(session, book_id, found)
    return books_chapters(session, book_id)


def books_chapters_reset(session: Session, book: int | str) -> Rows:
    """Drop every correction of a book's chapters, and find them in its text again."""
    from entrelinhas.analysis.language.outline import passages

    book_id = _tagged_book(session, book)
    with _correcting(session, book_id):
        divisions = groupby(passages(queries.text(session.connection, book_id)), attrgetter("division"))
        firsts = [next(each) for _, each in divisions]
        _store(session, book_id, [Start(each.start, each.part, each.chapter) for each in firsts])
        session.connection.execute(SQL["forget"], {"book_id": book_id})
    return books_chapters(session, book_id)


def _tagged_book(session: Session, book: int | str) -> int:
    book_id = find_book(session, book)
    session.catch_up("tag", only=[book_id])
    return book_id


@contextmanager
def _correcting(session: Session, book_id: int) -> Iterator[None]:
    """Speech is stored by chapter, so workers find it again afterwards."""
    with session.connection.transaction():
        if not scalar(session.connection, SQL["hold"], book_id=book_id):
            raise InputError(Message("This book has yet to be read, so it has no chapters."))
        yield
        read_again(session, [book_id])


def _numbered(found: list[Start], number: int | None) -> int:
    if number is None or not 1 <= number <= len(found):
        raise InputError(Message("The chapters are numbered from 1 to {count}.", count=len(found)))
    return number - 1


def _begin(session: Session, book_id: int, found: list[Start], words: str) -> int:
    """Returns the place in `found` of the chapter that starts there, which it adds if need be."""
    offsets = queries.sentences_with(session.connection, book_id, words := clean_line(words))
    if not offsets:
        raise InputError(Message("No sentence of this book has the words {words!r}.", words=words))
    if len(offsets) > 1:
        raise InputError(
            Message(
                "{count} sentences have the words {words!r}. Quote more.", count=len(offsets), words=words
            )
        )
    at = bisect_right(found, offsets[0], key=attrgetter("start_offset")) - 1
    if found[at].start_offset == offsets[0]:
        return at
    found.insert(at + 1, found[at]._replace(start_offset=offsets[0]))
    return at + 1


def _store(session: Session, book_id: int, found: list[Start]) -> None:
    session.connection.execute(SQL["forget"], {"book_id": book_id})
    session.connection.cursor().executemany(
        SQL["add"], [{"book_id": book_id, **each._asdict()} for each in found]
    )
    apply_corrected_chapters(session.connection, book_id)
