"""Characters, as the pages list them."""

from typing import NamedTuple

from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Member(NamedTuple):
    character_id: int
    book_id: int
    name: str
    aliases: list[str]
    attributes: dict[str, str]
    is_gender_guessed: bool
    described_as: list[str]
    mentions: int


def members(
    connection: Connection, book_ids: list[int] | None, scope: str | None, character_id: int | None = None
) -> list[Member]:
    """The most mentioned first. With a scope, only the mentions in it count."""
    return records(
        connection, Member, SQL["members"], book_ids=book_ids, scope=scope, character_id=character_id
    )


def leading(connection: Connection, most: int) -> list[tuple[str, str]]:
    """How to write each of the most mentioned characters so that no other is meant, and who it is."""
    return [(written, who) for written, who in connection.execute(SQL["leading"], {"most": most})]
