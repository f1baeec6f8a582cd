"""Topics, their occurrences and their senses."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def topic_ids(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(SQL["topic_ids"]).fetchall())


def groups(connection: Connection, topic: str | None) -> Rows:
    return fetch(connection, SQL["groups"], topic=topic)


def group_names(connection: Connection, topic: str) -> list[str]:
    return [name for (name,) in connection.execute(SQL["group_names"], {"topic": topic})]


def senses(connection: Connection, topic: str, group: str | None) -> Rows:
    return fetch(connection, SQL["senses"], topic=topic, group=group)


def uses(connection: Connection, topic: str, group: str | None) -> Rows:
    return fetch(connection, SQL["uses"], topic=topic, group=group)


def occurrences(connection: Connection, **parameters: object) -> Rows:
    return fetch(connection, SQL["occurrences"], **parameters)


def suggestions(connection: Connection, topic: str, group: str | None, limit: int | None) -> Rows:
    return fetch(connection, SQL["suggestions"], topic=topic, group=group, limit=limit)
