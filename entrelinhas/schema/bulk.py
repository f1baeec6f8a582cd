"""Moves many rows and vectors in binary."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from pgvector import HalfVector
from psycopg import sql
from psycopg.types.string import BytesBinaryDumper

from entrelinhas.schema.database import Connection


def copy_rows(connection: Connection, table: str, columns: str, rows: Iterable[Sequence[object]]) -> None:
    """COPY into columns written as "name type, name type". A halfvec goes as bytea, from `pack`."""
    names, types = zip(*map(str.split, columns.split(",")), strict=True)
    statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT BINARY)").format(
        sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, names))
    )
    cursor = connection.cursor()
    # By default, psycopg wraps its compiled dumper for bytea in Python.
    cursor.adapters.register_dumper(bytes, BytesBinaryDumper)
    with cursor.copy(statement) as copy:
        copy.set_types(types)
        for row in rows:
            copy.write_row(row)


def reserve_ids(connection: Connection, table: str, count: int) -> list[int]:
    """Ids for rows about to be copied, since COPY returns none."""
    query = "SELECT nextval((SELECT pg_get_serial_sequence(%s, %s)::regclass)) FROM generate_series(1, %s)"
    return [id_ for (id_,) in connection.execute(query, (table, f"{table}_id", count))]


def pack(vectors: NDArray[np.float16]) -> list[bytes]:
    """Each row in pgvector's binary form: its width, two unused bytes, and its values."""
    packed = np.zeros((len(vectors), 2 + vectors.shape[1]), dtype=">u2")
    packed[:, 0], packed[:, 2:] = vectors.shape[1], vectors.view(np.uint16)
    return [row.tobytes() for row in packed]


def as_text(vector: NDArray[np.floating]) -> str:
    """The form in which a query takes a vector as a parameter."""
    return HalfVector(vector).to_text()


def unpack(packed: Sequence[bytes]) -> NDArray[np.float32]:
    """One row per value of the SQL function vector_bytes()."""
    if not packed:
        return np.zeros((0, 0), dtype=np.float32)
    return np.frombuffer(b"".join(packed), dtype=">f2").reshape(len(packed), -1).astype(np.float32)
