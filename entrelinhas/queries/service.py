"""The state of the queue and of the models."""

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def status(connection: Connection, stages: list[str]) -> Rows:
    return fetch(connection, SQL["status"], stages=stages)


def sources(connection: Connection, source_id: int | None = None) -> Rows:
    return fetch(connection, SQL["sources"], source_id=source_id)


def models(connection: Connection) -> Rows:
    return fetch(connection, SQL["models"])


def trainings(connection: Connection, training_id: int | None = None) -> Rows:
    return fetch(connection, SQL["trainings"], training_id=training_id)
