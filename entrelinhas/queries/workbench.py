"""What the workbench's pages look up directly: a few rows each, found through indexes."""

from typing import Any

from entrelinhas.queries.rows import fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)

Shown = dict[str, Any]
"""A row that only a template reads."""


def counts(connection: Connection) -> Shown:
    return fetch(connection, SQL["counts"]).records()[0]


def state(connection: Connection) -> str:
    return str(scalar(connection, SQL["state"]))
