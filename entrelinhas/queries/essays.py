"""Essay results."""

from typing import Any

from entrelinhas.errors import InputError
from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def scores(
    connection: Connection,
    collection: str | None = None,
    essay_ids: list[int] | None = None,
    limit: int | None = None,
    to_review: bool = False,
) -> Rows:
    return fetch(
        connection, SQL["scores"], collection=collection, ids=essay_ids, limit=limit, to_review=to_review
    )


def essay(connection: Connection, essay_id: int) -> Any:
    """Its text, with the active model's score if it has one yet."""
    row = (
        connection.execute(SQL["essay"], {"essay_id": essay_id}).fetchone() if abs(essay_id) < 2**31 else None
    )
    if row is None:
        raise InputError(f"There is no essay {essay_id}. `entrelinhas scores` lists the ids, under essay_id.")
    return row


def final_grade(connection: Connection, essay_id: int) -> Rows:
    return fetch(connection, SQL["final_grade"], essay_id=essay_id)


def copies(connection: Connection, collection: str | None) -> Rows:
    return fetch(connection, SQL["copies"], collection=collection)


def disagreements(connection: Connection, collection: str | None) -> Rows:
    return fetch(connection, SQL["disagreements"], collection=collection)


def comparisons(
    connection: Connection, model_id: int, collection: str | None, grader: str | None, by: str | None
) -> list[Any]:
    """Each human grade beside the model's, whose columns are null where it has not scored the essay."""
    parameters = {"model_id": model_id, "collection": collection, "grader": grader, "by": by}
    return connection.execute(SQL["comparisons"], parameters).fetchall()


def collections(connection: Connection) -> list[str]:
    return _names(connection, SQL["collections"])


def classes(connection: Connection) -> list[str]:
    return _names(connection, SQL["classes"])


def graders(connection: Connection) -> list[str]:
    return _names(connection, SQL["graders"])


def metadata_columns(connection: Connection) -> list[str]:
    return _names(connection, SQL["metadata_columns"])


def _names(connection: Connection, query: str) -> list[str]:
    return [name for (name,) in connection.execute(query)]
