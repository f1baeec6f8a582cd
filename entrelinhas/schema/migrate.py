"""Brings a database to this release's schema, in one transaction."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from psycopg import sql
from psycopg.rows import tuple_row

from entrelinhas.errors import DatabaseError
from entrelinhas.schema.database import REVISION, SCHEMA, SQL, Connection, current_revision

MIGRATIONS = Path(__file__).parents[1] / "migrations"
DEFINITIONS = Path(__file__).with_name("sql")

DEFINITION = re.compile(r"((?:^-- .*\n)+)CREATE OR REPLACE (VIEW|FUNCTION) (\w+)((?s:.*?));\n", re.MULTILINE)
COMMENTED_COLUMN = re.compile(r"^    (?=\S).*?(\w+),? +-- (.+)$", re.MULTILINE)


def migrate(connection: Connection) -> None:
    connection.execute(SQL["lock_migrations"])
    # Another command may have done the work while this one waited for the lock.
    revision = current_revision(connection)
    if revision != REVISION:
        known = {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}
        if revision and revision not in known:
            raise DatabaseError(
                f"This database was written by a newer Entrelinhas (schema {revision}; this release knows "
                f"up to {REVISION}). It was left untouched. Upgrade Entrelinhas to open it."
            )
        prepare_server(connection)
        with alembic_config(connection) as config:
            command.upgrade(config, "head")
            _define_public_sql(connection)
    connection.execute(SQL["configure_session"])
    connection.execute(SQL["unlock_migrations"])


def prepare_server(connection: Connection) -> None:
    """Checks the server, and makes the extension and the schema if the role may."""
    server = connection.execute(SQL["describe_server"]).fetchall()[0]
    ask = f"Ask the administrator to run this in the database {server.database}:"
    if server.major < 15 or server.encoding != "UTF8":
        raise DatabaseError(
            f"This is Postgres {server.major} in {server.encoding}. Entrelinhas needs 15 or later, in UTF8."
        )
    if server.pgvector is None:
        _create(
            connection,
            "CREATE EXTENSION vector SCHEMA public",
            f"pgvector 0.8 or later is not installed. {ask}",
        )
        server = connection.execute(SQL["describe_server"]).fetchall()[0]
    if [int(number) for number in server.pgvector.split(".")[:2]] < [0, 8]:
        raise DatabaseError(
            f"pgvector {server.pgvector} is older than 0.8. {ask} ALTER EXTENSION vector UPDATE;"
        )
    if server.may_create is None:
        _create(
            connection, f"CREATE SCHEMA {SCHEMA} AUTHORIZATION {server.role}", f"The schema is missing. {ask}"
        )
    elif not server.may_create:
        raise DatabaseError(
            f"The schema is closed to you. {ask} GRANT ALL ON SCHEMA {SCHEMA} TO {server.role};"
        )
    connection.execute(SQL["configure_session"])


@contextmanager
def alembic_config(connection: Connection) -> Iterator[Config]:
    """Lends the connection to Alembic for one transaction."""
    row_factory = connection.row_factory
    connection.autocommit, connection.row_factory = False, tuple_row
    try:
        engine = sqlalchemy.create_engine(
            "postgresql+psycopg://", creator=lambda: connection, poolclass=sqlalchemy.StaticPool
        )
        with engine.begin() as lent:
            config = Config(attributes={"connection": lent})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            yield config
    finally:
        connection.autocommit, connection.row_factory = True, row_factory


def _create(connection: Connection, statement: str, problem: str) -> None:
    try:
        connection.execute(statement)
    except psycopg.Error as error:
        raise DatabaseError(f"{problem} {statement};") from error


def _define_public_sql(connection: Connection) -> None:
    """Runs the .sql files in order, and hands their comments to Postgres, where psql's \\d+ shows them."""
    for path in sorted(DEFINITIONS.glob("*.sql")):
        script = path.read_text(encoding="utf-8")
        connection.execute(script)
        for header, kind, name, body in DEFINITION.findall(script):
            _comment(connection, f"{kind} {name}", " ".join(line[3:] for line in header.splitlines()))
            for column, comment in COMMENTED_COLUMN.findall(body) if kind == "VIEW" else ():
                _comment(connection, f"COLUMN {name}.{column}", comment)


def _comment(connection: Connection, target: str, comment: str) -> None:
    connection.execute(sql.SQL("COMMENT ON {} IS {}").format(sql.SQL(target), comment))
