"""The views, functions and triggers that are in the project's schema, whoever made them."""

from typing import NamedTuple

from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Object(NamedTuple):
    kind: str
    name: str
    label: str
    """What DROP calls it. Unlike the oid, it outlives pg_dump."""
    oid: int


def objects(connection: Connection) -> list[Object]:
    return [Object(*row) for row in connection.execute(SQL["objects"])]


def oids(among: list[Object]) -> dict[str, list[int]]:
    """As parameters of a statement. An oid is unique only within its kind."""
    kinds = {"views": "VIEW", "functions": "FUNCTION", "triggers": "TRIGGER"}
    return {name: [each.oid for each in among if each.kind == kind] for name, kind in kinds.items()}
