"""The database itself."""

from pathlib import Path

from entrelinhas.errors import InputError, UsageError
from entrelinhas.queries.custom import Parameters, run_sql
from entrelinhas.queries.rows import Rows
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.workspace.arguments import File, resolve
from entrelinhas.workspace.session import Session


def sql(
    session: Session, query: str, parameters: Parameters = None, write: bool = False, engine: str = "postgres"
) -> Rows:
    """Run one SQL statement. It cannot change anything unless `write` is set."""
    if resolve(engine, ("postgres", "duckdb"), "engine") == "postgres":
        return run_sql(session.connection, query, parameters, write)
    if write:
        raise UsageError("DuckDB works on a copy, so --write would change nothing. Use --engine postgres.")
    from entrelinhas.queries.snapshot import snapshot

    with snapshot(session.connection) as taken:
        return taken.ask(query, parameters)


def db_url(session: Session) -> str:
    """A URL that psql and other clients accept."""
    return session.context.database.url()


def db_stop(session: Session) -> Rows:
    """Stop the embedded Postgres. The next command starts it again."""
    return Rows.one(was_running=_leave_server(session).stop())


def db_backup(session: Session, file: File, replace: bool = False) -> Rows:
    """Write everything, trained models included, to one file."""
    from entrelinhas.schema.backup import back_up

    path = Path(file).expanduser()
    rows = back_up(session.connection, path, replace)
    return Rows.one(file=str(path), rows=rows, bytes=path.stat().st_size)


def db_restore(session: Session, file: File, replace: bool = False) -> Rows:
    """Fill an empty database from a backup. With `replace`, lose what it holds."""
    from entrelinhas.schema.restore import restore

    if not (path := Path(file).expanduser()).is_file():
        raise InputError(f"There is no file {file}.")
    rows = restore(session.connection, path, replace)
    return Rows.one(file=str(path), rows=rows)


def db_reader(session: Session, name: str = "analyst", port: int | None = None) -> str:
    """Make a read-only role, or renew its password, and return its URL."""
    from entrelinhas.schema.readers import add_reader

    if port is not None:
        if port and not 1024 <= port <= 65535:
            raise UsageError("--port is from 1024 to 65535, or 0 to close it.")
        _leave_server(session).listen(port)
    return session.context.database.url(name, add_reader(session.connection, name))


def _leave_server(session: Session) -> EmbeddedServer:
    if (server := session.context.database.server) is None:
        raise InputError("This workspace uses an external database, which Entrelinhas does not manage.")
    session.context.close()
    return server
