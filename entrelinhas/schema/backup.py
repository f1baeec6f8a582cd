"""Copies every table to one zip file. It needs no Postgres tools, and crosses major versions."""

import json
import zipfile
from collections.abc import Collection
from graphlib import TopologicalSorter
from pathlib import Path

from psycopg import sql

from entrelinhas.errors import InputError
from entrelinhas.files import replacing
from entrelinhas.schema.connection import Connection
from entrelinhas.schema.statements import Statements
from entrelinhas.schema.upgrades import history

SQL = Statements(__file__)
MANIFEST = "entrelinhas.json"
LEFT_OUT = ("worker", "batch")

Tables = dict[str, list[str]]
"""The columns of each table. A table comes after those that it refers to."""


def back_up(connection: Connection, path: Path, replace: bool) -> int:
    """Writes one consistent snapshot, readable by its owner alone. Returns the number of rows."""
    if path.exists() and not replace:
        raise InputError(f"{path} exists. Choose another name, or pass --replace.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    with (
        replacing(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        connection.transaction(),
    ):
        connection.execute(SQL["snapshot"])
        revision = history.stored_revision(connection)
        tables = describe_tables(connection, history.own_tables(connection))
        rows = sum(_write_table(connection, archive, table, columns) for table, columns in tables.items())
        archive.writestr(MANIFEST, json.dumps({"revision": revision, "tables": tables}))
    return rows


def table_names(connection: Connection) -> set[str]:
    """All those of the first schema on the search path."""
    return {row.name for row in connection.execute(SQL["tables"])}


def describe_tables(connection: Connection, names: Collection[str]) -> Tables:
    """Those of them that a backup holds."""
    found = {row.name: row for row in connection.execute(SQL["tables"]) if row.name in names}
    order = TopologicalSorter({name: row.parents for name, row in found.items()}).static_order()
    return {name: found[name].columns for name in order if name in found and name not in LEFT_OUT}


def listed(names: Collection[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, names))


def _write_table(connection: Connection, archive: zipfile.ZipFile, table: str, columns: list[str]) -> int:
    cursor, pending = connection.cursor(), bytearray()
    statement = sql.SQL(SQL["copy_out"]).format(table=sql.Identifier(table), columns=listed(columns))
    with archive.open(table, "w", force_zip64=True) as file, cursor.copy(statement) as copy:
        # Rows arrive one by one, and compressing them so would be slow.
        for data in copy:
            pending += data
            if len(pending) > 1 << 20:
                file.write(pending)
                pending.clear()
        file.write(pending)
    return cursor.rowcount
