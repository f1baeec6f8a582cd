"""Marks what was built from a space's items as stale. Call it last: it locks rows that all workers share."""

from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def advance_spaces(connection: Connection, space_ids: list[int]) -> None:
    connection.execute(SQL["advance"], {"space_ids": space_ids, "topic_ids": []})


def advance_topics(connection: Connection, topic_ids: list[int]) -> None:
    connection.execute(SQL["advance"], {"space_ids": [], "topic_ids": topic_ids})
