"""Whether what a page shows is complete, and whether it has changed."""

from collections.abc import Iterable

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def is_being_read(connection: Connection, topic: str) -> bool:
    return bool(scalar(connection, SQL["is_being_read"], topic=topic))


def revision(connection: Connection) -> str:
    """It changes with anything that changes a count or a name on the scholar's pages."""
    return str(scalar(connection, SQL["revision"]))


def errors(connection: Connection, stages: Iterable[str]) -> list[str]:
    """A few of the reasons for which rows were set aside."""
    return [error for (error,) in connection.execute(SQL["errors"], {"stages": list(stages)})]
