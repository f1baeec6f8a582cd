"""What the workbench's pages look up directly: a few rows each, found through indexes."""

from typing import Any

from entrelinhas.queries.rows import fetch
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def records(connection: Connection, query: str, /, **parameters: object) -> list[dict[str, Any]]:
    return fetch(connection, SQL[query], **parameters).records()
