"""The migrations that make and change the tables."""

import io
import runpy
from functools import cache
from pathlib import Path

from entrelinhas.schema.connection import Connection

VERSIONS = Path(__file__).parents[2] / "migrations" / "versions"


def revisions() -> list[str]:
    """Those that this release knows, oldest first."""
    return _listed(VERSIONS)


def run_migrations(connection: Connection, after: str | None, up_to: str | None = None) -> None:
    """Changes the tables that are first on the search path, in the caller's transaction."""
    for revision in revisions():
        if (after or "") < revision <= (up_to or revision):
            run_steps(connection, VERSIONS / f"{revision}_before.sql")
            if changes := _as_sql(VERSIONS / f"{revision}_tables.py"):
                connection.execute(changes)
            run_steps(connection, VERSIONS / f"{revision}_data.sql")


def run_steps(connection: Connection, path: Path) -> None:
    """The hand-written part of a migration, if it has one."""
    if path.exists():
        connection.execute(path.read_text(encoding="utf-8"))


@cache
def _listed(folder: Path) -> list[str]:
    """Read once, so that a running process keeps to its own release when another is installed over it."""
    return sorted(path.name.partition("_")[0] for path in folder.glob("*_tables.py"))


def _as_sql(migration: Path) -> str:
    """Alembic only writes the statements: given the connection, SQLAlchemy would end its transaction."""
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    written = io.StringIO()
    context = MigrationContext.configure(
        dialect_name="postgresql",
        dialect_opts={"paramstyle": "named"},
        opts={"as_sql": True, "literal_binds": True, "output_buffer": written},
    )
    with Operations.context(context):
        runpy.run_path(str(migration))["upgrade"]()
    return written.getvalue()
