"""Essay results."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def scores(
    connection: Connection, collection: str | None, essay_ids: list[int] | None, limit: int | None
) -> Rows:
    return fetch(connection, SQL["scores"], collection=collection, ids=essay_ids, limit=limit)


def collections(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute(SQL["collections"])]
