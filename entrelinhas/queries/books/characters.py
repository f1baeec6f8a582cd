"""Characters, their mentions, and speech."""

from dataclasses import replace
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Character(NamedTuple):
    character_id: int
    book_id: int
    book: str
    name: str
    aliases: list[str]
    attributes: dict[str, str]


def known(connection: Connection, book_ids: list[int] | None) -> list[Character]:
    return records(connection, Character, SQL["known"], book_ids=book_ids)


def listing(
    connection: Connection,
    ids: list[int] | None,
    book_ids: list[int] | None = None,
    scope: str | None = None,
    limit: int | None = None,
) -> Rows:
    rows = fetch(connection, SQL["listing"], ids=ids, book_ids=book_ids, scope=scope, limit=limit)
    return replace(rows, brief=["character_id", "name", "mentions", "book", "attributes", "aliases"])


def mentions(connection: Connection, character_id: int, scope: str | None, limit: int | None) -> Rows:
    rows = fetch(connection, SQL["mentions"], character_id=character_id, scope=scope, limit=limit)
    return replace(rows, brief=["before", "form", "after", "chapter", "sentence_id"])


def speech_by_book(connection: Connection, book_ids: list[int] | None, scope: str | None) -> Rows:
    rows = fetch(connection, SQL["speech_by_book"], book_ids=book_ids, scope=scope)
    return replace(rows, brief=["book", "words", "spoken_share", "speeches", "speaker_share"])


def speeches(
    connection: Connection,
    book_ids: list[int] | None,
    scope: str | None,
    limit: int | None,
    sentence_ids: list[int] | None = None,
) -> Rows:
    rows = fetch(
        connection, SQL["speeches"], book_ids=book_ids, scope=scope, limit=limit, sentence_ids=sentence_ids
    )
    return replace(rows, brief=["sentence_id", "speaker", "text", "basis", "book"])
