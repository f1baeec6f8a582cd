"""Copies every table to one zip file and back. It needs no Postgres tools, and crosses major versions."""

import json
import os
import tempfile
import zipfile
import zlib
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from psycopg import sql

from entrelinhas.errors import InputError
from entrelinhas.schema.connection import Connection, scalar
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.statistics import refresh_statistics
from entrelinhas.schema.upgrades.revisions import revisions

SQL = Statements(__file__)
REVISION = revisions()[-1]
MANIFEST = "entrelinhas.json"
LEFT_OUT = ("worker", "batch")
USER_DATA = ("essay", "prompt", "book", "topic", "analysis", "training", "source", "removal")


def back_up(connection: Connection, path: Path, replace: bool) -> int:
    """Writes one consistent snapshot, readable by its owner alone. Returns the number of rows."""
    if path.exists() and not replace:
        raise InputError(f"{path} exists. Choose another name, or pass --replace.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    rows = 0
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft")
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with connection.transaction():
                connection.execute(SQL["snapshot"])
                tables = _tables(connection)
                for table, columns in tables.items():
                    rows += _write_table(connection, archive, table, columns)
            archive.writestr(MANIFEST, json.dumps({"revision": REVISION, "tables": tables}))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


def restore(connection: Connection, path: Path, replace: bool) -> int:
    """All or nothing. Returns the number of rows."""
    try:
        with zipfile.ZipFile(path) as archive, connection.transaction():
            tables = _tables(connection)
            _check_manifest(path, json.loads(archive.read(MANIFEST)), tables)
            names = sql.SQL(", ").join(map(sql.Identifier, tables))
            connection.execute(sql.SQL("LOCK {}").format(names))
            if not replace and any(
                scalar(connection, f"SELECT true FROM {each} LIMIT 1") for each in USER_DATA
            ):
                raise InputError(
                    "This database already has data. Restore into an empty workspace (--home or "
                    "--database-url), or pass --replace to lose what is here."
                )
            # The search indexes are named for the models that are about to be replaced.
            for (statement,) in connection.execute(SQL["drop_search_indexes"]).fetchall():
                connection.execute(statement)
            connection.execute(sql.SQL("TRUNCATE {}").format(names))
            rows = sum(_read_table(connection, archive, table, columns) for table, columns in tables.items())
            for (statement,) in connection.execute(SQL["resume_ids"], {"tables": list(tables)}).fetchall():
                connection.execute(statement)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, json.JSONDecodeError) as error:
        raise InputError(f"{path} is damaged, or is no Entrelinhas backup. Nothing was changed.") from error
    refresh_statistics(connection)
    return rows


def _check_manifest(path: Path, manifest: dict[str, Any], tables: dict[str, list[str]]) -> None:
    if manifest["revision"] != REVISION or manifest["tables"] != tables:
        raise InputError(
            f"{path} is from another release (schema {manifest['revision']}; this one has {REVISION}). "
            "Restore it with that release, then upgrade. Nothing was changed."
        )


def _tables(connection: Connection) -> dict[str, list[str]]:
    """The columns of each table. A table comes after those that it refers to."""
    from entrelinhas.schema.tables import metadata

    ours = metadata.tables.keys() - LEFT_OUT
    found = {row.name: row for row in connection.execute(SQL["tables"]) if row.name in ours}
    order = TopologicalSorter({name: row.parents for name, row in found.items()}).static_order()
    return {name: found[name].columns for name in order}


def _copy(table: str, columns: list[str], direction: str) -> sql.Composed:
    names = sql.SQL(", ").join(map(sql.Identifier, columns))
    return sql.SQL(f"COPY {{}} ({{}}) {direction} (FORMAT BINARY)").format(sql.Identifier(table), names)


def _write_table(connection: Connection, archive: zipfile.ZipFile, table: str, columns: list[str]) -> int:
    cursor, pending = connection.cursor(), bytearray()
    with (
        archive.open(table, "w", force_zip64=True) as file,
        cursor.copy(_copy(table, columns, "TO STDOUT")) as copy,
    ):
        # Rows arrive one by one, and compressing them so would be slow.
        for data in copy:
            pending += data
            if len(pending) > 1 << 20:
                file.write(pending)
                pending.clear()
        file.write(pending)
    return cursor.rowcount


def _read_table(connection: Connection, archive: zipfile.ZipFile, table: str, columns: list[str]) -> int:
    cursor = connection.cursor()
    with archive.open(table) as file, cursor.copy(_copy(table, columns, "FROM STDIN")) as copy:
        while data := file.read(1 << 20):
            copy.write(data)
    return cursor.rowcount
