"""Keeps a model's or a training job's folder in the database, where workers on any host can get it."""

from functools import partial
from pathlib import Path
from typing import Literal

from psycopg import sql

from entrelinhas.errors import ModelError
from entrelinhas.schema.database import Connection

Owner = Literal["model", "training"]
PART_BYTES = 16 << 20


def store_folder(connection: Connection, owner: Owner, owner_id: int, folder: Path) -> None:
    """Replaces the owner's files with the folder's."""
    insert = _statement("INSERT INTO {table} ({key}, path, part, data) VALUES (%s, %s, %s, %b)", owner)
    with connection.transaction():
        delete_folder(connection, owner, owner_id)
        for path in filter(Path.is_file, sorted(folder.rglob("*"))):
            with path.open("rb") as file:
                for part, data in enumerate(iter(partial(file.read, PART_BYTES), b"")):
                    connection.execute(insert, (owner_id, path.relative_to(folder).as_posix(), part, data))


def fetch_folder(connection: Connection, owner: Owner, owner_id: int, folder: Path) -> None:
    """Writes the owner's files into an empty folder."""
    select = _statement("SELECT path, data FROM {table} WHERE {key} = %s ORDER BY path, part", owner)
    for name, data in connection.cursor().stream(select, (owner_id,), binary=True):
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise ModelError(f"The stored file {name!r} of {owner} {owner_id} has an unsafe name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.write(data)


def copy_folder(connection: Connection, owner: Owner, source_id: int, owner_id: int) -> None:
    copy = (
        "INSERT INTO {table} ({key}, path, part, data) "
        "SELECT %s, path, part, data FROM {table} WHERE {key} = %s ON CONFLICT DO NOTHING"
    )
    connection.execute(_statement(copy, owner), (owner_id, source_id))


def delete_folder(connection: Connection, owner: Owner, owner_id: int) -> None:
    connection.execute(_statement("DELETE FROM {table} WHERE {key} = %s", owner), (owner_id,))


def _statement(template: str, owner: Owner) -> sql.Composed:
    return sql.SQL(template).format(table=sql.Identifier(f"{owner}_file"), key=sql.Identifier(f"{owner}_id"))
