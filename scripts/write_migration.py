"""Writes the draft migration, which follows the last released one, from the declared tables."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy
from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from psycopg.rows import tuple_row

from entrelinhas.schema.connection import Connection, open_connection
from entrelinhas.schema.database import SQL
from entrelinhas.schema.embedded import EmbeddedServer
from entrelinhas.schema.tables import metadata
from entrelinhas.schema.upgrades import revisions
from entrelinhas.schema.upgrades.requirements import prepare_server
from entrelinhas.settings import Settings
from scripts.released import altered_files, last_released

TEMPLATE = '''"""Written by `make migration`. Steps by hand go in {draft}_before.sql and {draft}_data.sql."""

import pgvector.sqlalchemy
import sqlalchemy as sa
from alembic import op
from sqlalchemy import Text
from sqlalchemy.dialects import postgresql

revision = "{draft}"
down_revision = "{released}"


def upgrade() -> None:
{changes}
'''


def write_draft(connection: Connection) -> Path | None:
    """The connection is to an empty database. Returns None if nothing has changed since the release."""
    if altered := altered_files():
        sys.exit(f"A released migration was changed: {', '.join(altered)}. Restore it from git.")
    released = last_released()
    draft = f"{int(released) + 1:04}"
    prepare_server(connection)
    connection.execute(SQL["configure_session"])
    revisions.run_migrations(connection, after=None, up_to=released)
    revisions.run_steps(connection, revisions.VERSIONS / f"{draft}_before.sql")
    changes = _changes(connection)
    path = revisions.VERSIONS / f"{draft}_tables.py"
    if changes.strip() == "pass" and not any(revisions.VERSIONS.glob(f"{draft}_*.sql")):
        path.unlink(missing_ok=True)
        return None
    path.write_text(TEMPLATE.format(draft=draft, released=released, changes=changes), encoding="utf-8")
    for tidy in (["check", "--fix-only"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *tidy, "--quiet", path], check=True)
    return path


def _changes(connection: Connection) -> str:
    connection.row_factory = tuple_row
    engine = sqlalchemy.create_engine("postgresql+psycopg://", creator=lambda: connection)
    with engine.connect() as lent:
        context = MigrationContext.configure(lent, opts={"compare_server_default": True})
        code = render_python_code(
            produce_migrations(context, metadata).upgrade_ops, migration_context=context
        )
    return "\n".join(line for line in code.splitlines() if "# ###" not in line)


@contextmanager
def _empty_database() -> Iterator[Connection]:
    with tempfile.TemporaryDirectory() as home:
        server = EmbeddedServer(Settings(home=Path(home)))
        server.start()
        try:
            with open_connection(server.url()) as connection:
                yield connection
        finally:
            server.stop()


if __name__ == "__main__":
    with _empty_database() as empty:
        print(write_draft(empty) or "The tables are as they were released.")
