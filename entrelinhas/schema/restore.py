"""Fills the tables from a backup of this release, or of any earlier one."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg
from psycopg import sql

from entrelinhas.errors import DatabaseError, InputError
from entrelinhas.schema.backup import MANIFEST, Tables, describe_tables, listed, table_names
from entrelinhas.schema.connection import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.schema.upgrades import history
from entrelinhas.schema.upgrades.migrate import change_tables, migrate
from entrelinhas.schema.upgrades.revisions import revisions, run_migrations

SQL = Statements(__file__)
USER_DATA = (
    *("essay", "class", "student", "prompt", "saved_comment"),
    *("book", "topic", "analysis", "training", "source", "removal"),
)
DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, TypeError, EOFError, ValueError, psycopg.DataError)


def restore(connection: Connection, path: Path, replace: bool) -> int:
    """All or nothing. Returns the number of rows in the backup."""
    with _reading(path):
        archive = zipfile.ZipFile(path)
    with archive, history.locked(connection):
        # Another release may have upgraded the database since this connection was made.
        migrate(connection)
        rows = change_tables(connection, _Restore(connection, path, archive, replace).run)
    refresh_statistics(connection)
    return rows


class _Restore:
    def __init__(self, connection: Connection, path: Path, archive: zipfile.ZipFile, replace: bool) -> None:
        self._connection, self._path, self._archive, self._replace = connection, path, archive, replace
        with _reading(path):
            manifest = json.loads(archive.read(MANIFEST))
            self._revision, self._tables = str(manifest["revision"]), dict(manifest["tables"])
        if self._revision not in revisions():
            raise InputError(
                f"{path} was written by a newer Entrelinhas (schema {self._revision}; this release knows up "
                f"to {revisions()[-1]}). Upgrade Entrelinhas to restore it. Nothing was changed."
            )

    def run(self) -> int:
        tables = describe_tables(self._connection, history.own_tables(self._connection))
        self._empty(tables)
        if self._revision == revisions()[-1]:
            return self._load(tables)
        rows = self._load_earlier()
        self._resume_ids(tables)
        return rows

    def _empty(self, tables: Tables) -> None:
        connection = self._connection
        connection.execute(sql.SQL("LOCK {}").format(listed(tables)))
        has_data = any(scalar(connection, f"SELECT true FROM {each} LIMIT 1") for each in USER_DATA)
        if has_data and not self._replace:
            raise InputError(
                "This database already has data. Restore into an empty workspace (--home or "
                "--database-url), or pass --replace to lose what is here."
            )
        # The search indexes are named for the models that are about to be replaced.
        for (statement,) in connection.execute(SQL["drop_search_indexes"]).fetchall():
            connection.execute(statement)
        connection.execute(sql.SQL(SQL["empty"]).format(tables=listed(tables)))

    def _load_earlier(self) -> int:
        """Migrates it in temporary tables, so that ours stay, with their grants and all that uses them."""
        connection = self._connection
        if grant := scalar(connection, SQL["ask_for_temporary_tables"]):
            raise DatabaseError(
                f"A backup of an earlier release needs temporary tables. "
                f"Ask the administrator to run: {grant}"
            )
        search_path = scalar(connection, "SHOW search_path")
        connection.execute(SQL["use_temporary_tables"])
        others = table_names(connection)
        run_migrations(connection, after=None, up_to=self._revision)
        earlier = describe_tables(connection, table_names(connection) - others)
        # A migration may have put rows of its own in them, which the backup has too.
        connection.execute(sql.SQL(SQL["empty"]).format(tables=listed(earlier)))
        rows = self._load(earlier)
        connection.execute(sql.SQL("ANALYZE {}").format(listed(earlier)))
        run_migrations(connection, after=self._revision)
        made = table_names(connection) - others
        for table, columns in describe_tables(connection, made).items():
            connection.execute(
                sql.SQL(SQL["take_over"]).format(table=sql.Identifier(table), columns=listed(columns))
            )
        connection.execute(sql.SQL("DROP TABLE {}").format(listed(made)))
        connection.execute(SQL["set_search_path"], {"path": search_path})
        return rows

    def _load(self, tables: Tables) -> int:
        names = tables.keys() | self._tables.keys()
        if unlike := sorted(name for name in names if tables.get(name) != self._tables.get(name)):
            raise InputError(
                f"{self._path} does not fit schema {self._revision}: someone has changed the columns of "
                f"{', '.join(unlike)}, here or where it was made. Nothing was changed."
            )
        rows = sum(self._load_table(table, columns) for table, columns in tables.items())
        self._resume_ids(tables)
        return rows

    def _load_table(self, table: str, columns: list[str]) -> int:
        cursor = self._connection.cursor()
        statement = sql.SQL(SQL["copy_in"]).format(table=sql.Identifier(table), columns=listed(columns))
        with _reading(self._path), self._archive.open(table) as file, cursor.copy(statement) as copy:
            while data := file.read(1 << 20):
                copy.write(data)
        return cursor.rowcount

    def _resume_ids(self, tables: Tables) -> None:
        for (statement,) in self._connection.execute(SQL["resume_ids"], {"tables": list(tables)}).fetchall():
            self._connection.execute(statement)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(f"{path} is damaged, or is no Entrelinhas backup. Nothing was changed.") from error
