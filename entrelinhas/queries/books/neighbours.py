"""What resembles an item, a family or a vector."""

from typing import Any

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def find_item(connection: Connection, item_id: int) -> Any:
    return connection.execute(SQL["find_item"], {"item_id": item_id}).fetchone()


def find_window(connection: Connection, space_id: int, text: str) -> Any:
    """The corpus's first window with this text, preferring its exact letter case, or None."""
    parameters = {"space_id": space_id, "text": text, "size": len(text.split())}
    return connection.execute(SQL["find_window"], parameters).fetchone()


def nearest(connection: Connection, **parameters: object) -> Rows:
    """The items of a space and size closest to `item_id`, or else to `embedding`."""
    return fetch(connection, SQL["nearest"], **parameters)


def pattern_centroid(connection: Connection, pattern_id: int) -> Any:
    """The mean of the vectors of its members' sentences."""
    return scalar(connection, SQL["pattern_centroid"], pattern_id=pattern_id)


def passages(connection: Connection, embedding: str, topic: str | None, limit: int) -> Rows:
    return fetch(connection, SQL["passages"], embedding=embedding, topic=topic, limit=limit)
