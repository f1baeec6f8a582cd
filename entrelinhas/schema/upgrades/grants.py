"""Who may use the project's views and functions, which Postgres forgets when they are dropped."""

from contextlib import suppress
from typing import NamedTuple

from psycopg.errors import UndefinedColumn

from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.catalogue import Object, oids

SQL = Statements(__file__)


class Grant(NamedTuple):
    label: str
    privilege: str
    role: str
    is_grantable: bool


def grants_on(connection: Connection, objects: list[Object]) -> set[Grant]:
    return {Grant(*row) for row in connection.execute(SQL["grants"], oids(objects))}


def restore_grants(connection: Connection, objects: list[Object], before: set[Grant]) -> None:
    """What was revoked stays revoked too, though default privileges have just granted it again."""
    now, labels = grants_on(connection, objects), {each.label for each in objects}
    for grant in now - before:
        connection.execute(f"REVOKE {grant.privilege} FROM {grant.role}")
    for grant in before - now:
        if grant.label in labels:
            option = "WITH GRANT OPTION" if grant.is_grantable else ""
            with suppress(UndefinedColumn), connection.transaction():
                connection.execute(f"GRANT {grant.privilege} TO {grant.role} {option}")
