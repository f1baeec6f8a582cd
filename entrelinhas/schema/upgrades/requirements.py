"""What Entrelinhas needs of a server, and of a database that it is to upgrade."""

import psycopg

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.connection import SCHEMA, Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades.history import locked

SQL = Statements(__file__)


def prepare_server(connection: Connection) -> None:
    """Checks the server, and makes the extension and the schema if the role may."""
    with locked(connection):
        server = connection.execute(SQL["describe_server"]).fetchall()[0]
        if server.major < 15 or server.encoding != "UTF8":
            raise DatabaseError(
                f"This is Postgres {server.major} in {server.encoding}. "
                "Entrelinhas needs 15 or later, in UTF8."
            )
        ask = f"Ask the administrator to run this in the database {server.database}:"
        if server.pgvector is None:
            problem = f"pgvector 0.7 or later is not installed. {ask}"
            _create(connection, "CREATE EXTENSION vector SCHEMA public", problem)
            server = connection.execute(SQL["describe_server"]).fetchall()[0]
        if [int(number) for number in server.pgvector.split(".")[:2]] < [0, 7]:
            raise DatabaseError(
                f"pgvector {server.pgvector} is older than 0.7. {ask} ALTER EXTENSION vector UPDATE;"
            )
        if server.may_create is None:
            problem = f"The schema is missing. {ask}"
            _create(connection, f"CREATE SCHEMA {SCHEMA} AUTHORIZATION {server.role}", problem)
        elif not server.may_create:
            raise DatabaseError(
                f"The schema is closed to you. {ask} GRANT ALL ON SCHEMA {SCHEMA} TO {server.role};"
            )


def refuse_live_workers(connection: Connection) -> None:
    """They would go on writing results in the old way, which the new views might not show."""
    if not scalar(connection, SQL["has_workers_view"]):
        return
    if workers := [f"process {pid} on {host}" for host, pid in connection.execute(SQL["live_workers"])]:
        raise DatabaseError(
            f"This release has to upgrade the database, and an earlier one is still working on it "
            f"({', '.join(workers)}). Stop that `serve` or `work`, and run this command again."
        )


def _create(connection: Connection, statement: str, problem: str) -> None:
    try:
        connection.execute(statement)
    except psycopg.Error as error:
        raise DatabaseError(f"{problem} {statement};") from error
