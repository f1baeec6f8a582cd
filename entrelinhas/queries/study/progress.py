"""Whether what a page shows is complete, and whether it has changed."""

from entrelinhas.schema.database import Connection, scalar
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


def is_being_read(connection: Connection, topic: str) -> bool:
    return bool(scalar(connection, SQL["is_being_read"], topic=topic))


def revision(connection: Connection) -> str:
    """It changes with anything that changes a count or a name on the scholar's pages."""
    return str(scalar(connection, SQL["revision"]))
