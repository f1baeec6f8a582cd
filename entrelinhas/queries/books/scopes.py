"""The values by which words inside a book can be chosen."""

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def attributes(connection: Connection) -> list[tuple[str, str]]:
    """Each attribute that some character has, with each of its values."""
    return [(name, value) for name, value in connection.execute(SQL["attributes"])]


def headings(connection: Connection, facet: str, book_ids: list[int] | None) -> list[str]:
    return [text for (text,) in connection.execute(SQL["headings"], {"facet": facet, "book_ids": book_ids})]


def speakers(connection: Connection, book_ids: list[int] | None) -> list[tuple[str, str]]:
    """Each way of writing a speaker, with the speaker."""
    return connection.execute(SQL["speakers"], {"book_ids": book_ids}).fetchall()


def has_words(connection: Connection, scope: str) -> bool:
    return bool(scalar(connection, SQL["has_words"], scope=scope))
