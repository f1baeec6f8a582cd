"""Topics, their occurrences and their senses."""

from dataclasses import replace
from typing import NamedTuple

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class AbsentTerm(NamedTuple):
    text: str
    written: str
    """As `topic add` takes it."""


def topic_ids(connection: Connection) -> dict[str, int]:
    return dict(connection.execute(SQL["topic_ids"]).fetchall())


def groups(connection: Connection, topic: str | None) -> Rows:
    rows = fetch(connection, SQL["groups"], topic=topic)
    return replace(rows, brief=["topic", "word_group", "occurrences", "excluded", "terms"])


def all_groups(connection: Connection) -> list[tuple[str, str]]:
    """Each after its topic."""
    return [(topic, group) for topic, group in connection.execute(SQL["group_names"])]


def group_names(connection: Connection, topic: str | None) -> list[str]:
    return [group for own, group in all_groups(connection) if own == topic]


def absent_terms(connection: Connection, topic: str) -> list[AbsentTerm]:
    """The words and phrases that no book has. None until every book is tagged."""
    return records(connection, AbsentTerm, SQL["absent_terms"], topic=topic)


def senses(connection: Connection, topic: str, group: str | None) -> Rows:
    return fetch(connection, SQL["senses"], topic=topic, group=group)


def uses(connection: Connection, topic: str, group: str | None) -> Rows:
    return fetch(connection, SQL["uses"], topic=topic, group=group)


def occurrences(connection: Connection, **parameters: object) -> Rows:
    rows = fetch(connection, SQL["occurrences"], **parameters)
    return replace(rows, brief=["occurrence_id", "before", "form", "after", "use", "is_excluded", "book"])


def suggestions(connection: Connection, topic: str, group: str | None, limit: int | None) -> Rows:
    return fetch(connection, SQL["suggestions"], topic=topic, group=group, limit=limit)
