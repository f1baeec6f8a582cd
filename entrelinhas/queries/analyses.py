"""Saved analyses."""

from typing import Any

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def analyses(connection: Connection, name: str | None = None) -> Rows:
    return fetch(connection, SQL["analyses"], name=name)


def patterns(connection: Connection, name: str) -> Rows:
    return fetch(connection, SQL["patterns"], name=name)


def members(connection: Connection, name: str) -> Rows:
    return fetch(connection, SQL["members"], name=name)


def whole(connection: Connection, name: str) -> dict[str, Any]:
    """Everything that was saved, with each family's members under it."""
    families: dict[int, dict[str, Any]] = {
        family["rank"]: family | {"members": []} for family in patterns(connection, name).records()
    }
    for member in members(connection, name).records():
        families[member.pop("rank")]["members"].append(member)
    return {
        "name": name,
        "method": scalar(connection, SQL["method"], name=name),
        "books": fetch(connection, SQL["books"], name=name).records(),
        "patterns": list(families.values()),
    }
