"""A chapter, or a stretch of a long one, with what is marked in it."""

from typing import NamedTuple

from entrelinhas.errors import NotFoundError
from entrelinhas.queries.books.pages import reader as queries
from entrelinhas.queries.books.pages.reader import Book, Chapter, Mark, Sentence
from entrelinhas.translation import Message
from entrelinhas.workers.stages import GROUPING, READING
from entrelinhas.workers.stages.stage import is_pending
from entrelinhas.workspace.session import Session

# A book with no headings is one long chapter.
MOST_SENTENCES = 800
PATTERN_SIZE = 3


class Leaf(NamedTuple):
    book: Book
    chapters: list[Chapter]
    """All of the book's, with the long ones in several pieces. None until it is tagged."""
    number: int
    """Which of them this is."""
    sentences: list[Sentence]
    marks: list[Mark]
    chosen: Sentence | None
    is_pending: bool
    """Whether the marks may yet change."""


def open_book(
    session: Session,
    book_id: int,
    sentence_id: int | None,
    at: int,
    topic: str | None,
    hit: tuple[int | None, int],
) -> Leaf:
    """At a sentence, given by its id or else by its position. `hit` is a token of it, and a length."""
    connection = session.connection
    if (book := queries.book(connection, book_id)) is None:
        raise NotFoundError(Message("This book is no longer here."))
    is_waiting = is_pending(connection, *READING, *GROUPING)
    chapters = [
        chapter._replace(first=first, last=min(first + MOST_SENTENCES - 1, chapter.last))
        for chapter in queries.chapters(connection, book_id)
        for first in range(chapter.first, chapter.last + 1, MOST_SENTENCES)
    ]
    position = None if sentence_id is None else queries.position_of(connection, book_id, sentence_id)
    number = sum(chapter.first <= (at if position is None else position) for chapter in chapters[1:])
    sentences = queries.sentences(connection, book_id, *chapters[number][:2]) if chapters else []
    if not sentences:
        return Leaf(book, [], 0, [], [], None, is_waiting)
    chosen = next((each for each in sentences if each.sentence_id == sentence_id), None)
    marks = queries.marks(
        connection,
        book_id=book_id,
        first_id=sentences[0].sentence_id,
        last_id=sentences[-1].sentence_id,
        topic=topic,
        size=PATTERN_SIZE,
        sentence_id=chosen and chosen.sentence_id,
        position=hit[0],
        length=hit[1],
    )
    return Leaf(book, chapters, number, sentences, marks, chosen, is_waiting)
