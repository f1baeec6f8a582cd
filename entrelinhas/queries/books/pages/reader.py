"""A book as the reader shows it."""

import re
from typing import NamedTuple

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.records import record, records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Book(NamedTuple):
    book_id: int
    title: str
    author: str | None
    year: int | None
    metadata: dict[str, object]


class Chapter(NamedTuple):
    first: int
    """The position of its first sentence in the book."""
    last: int
    part: str | None
    chapter: str | None


class Sentence(NamedTuple):
    sentence_id: int
    text: str
    start_offset: int
    paragraph: int
    is_heading: bool


class Mark(NamedTuple):
    kind: str
    """word, pattern, speech or hit."""
    start: int
    """In characters from the start of the book."""
    stop: int
    label: str | None = None
    """A word's group, a family's name or template, or a speaker."""
    pattern_id: int | None = None


class Target(NamedTuple):
    occurrence_id: int
    form: str
    is_excluded: bool


def book(connection: Connection, book_id: int) -> Book | None:
    return record(connection, Book, SQL["book"], book_id=book_id)


def chapters(connection: Connection, book_id: int) -> list[Chapter]:
    return records(connection, Chapter, SQL["chapters"], book_id=book_id)


def position_of(connection: Connection, book_id: int, sentence_id: int) -> int | None:
    position: int | None = scalar(connection, SQL["position_of"], book_id=book_id, sentence_id=sentence_id)
    return position


def sentences(connection: Connection, book_id: int, first: int, last: int) -> list[Sentence]:
    return records(connection, Sentence, SQL["sentences"], book_id=book_id, first=first, last=last)


def marks(connection: Connection, **parameters: object) -> list[Mark]:
    return records(connection, Mark, SQL["marks"], **parameters)


def likeliest_topic(connection: Connection, sentence_id: int | None, phrase: str) -> str | None:
    """One that has a word in the sentence or in the phrase, or else the oldest."""
    words = re.findall(r"[\w-]+", phrase.lower())
    topic: str | None = scalar(connection, SQL["likeliest_topic"], sentence_id=sentence_id, words=words)
    return topic


def targets_in(connection: Connection, sentence_id: int, topic: str | None) -> list[Target]:
    """The topic's words in a sentence, with those that are left out."""
    return records(connection, Target, SQL["targets_in"], sentence_id=sentence_id, topic=topic)
