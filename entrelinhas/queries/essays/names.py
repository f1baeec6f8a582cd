"""The names by which essays can be chosen or grouped."""

from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def collections(connection: Connection) -> list[str]:
    return _names(connection, SQL["collections"])


def graders(connection: Connection) -> list[str]:
    return _names(connection, SQL["graders"])


def metadata_columns(connection: Connection) -> list[str]:
    return _names(connection, SQL["metadata_columns"])


def _names(connection: Connection, query: str) -> list[str]:
    return [name for (name,) in connection.execute(query)]
