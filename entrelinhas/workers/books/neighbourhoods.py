"""A graph's stored pairs: a row for each item that was compared, with its neighbours in arrays."""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from entrelinhas.analysis.patterns.pairs.extension import Known
from entrelinhas.analysis.patterns.pairs.join import Pairs
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)
# The arrays travel in Postgres's binary form, since making a Python number of each element is slow.
COLUMNS = "graph_id int4, item_id int4, other_ids bytea, closeness bytea"
INTEGER, REAL = (np.dtype([("length", ">i4"), ("value", kind)]) for kind in (">i4", ">f4"))
OIDS = {INTEGER: 23, REAL: 700}


def read_pairs(connection: Connection, graph_id: int, floor: float, item_ids: list[int]) -> Known:
    """Those among the given items, which they name by their places in that list."""
    stored = connection.execute(SQL["read"], {"graph_id": graph_id}, binary=True).fetchall()
    compared = np.array([row.item_id for row in stored], dtype=np.int32)
    others = np.frombuffer(b"".join(row.other_ids for row in stored), INTEGER)["value"]
    closeness = np.frombuffer(b"".join(row.closeness for row in stored), REAL)["value"]
    place = np.full(max([0, *item_ids, others.max(initial=0)]) + 1, -1, dtype=np.int32)
    place[item_ids] = np.arange(len(item_ids))
    first = place[np.repeat(compared, [len(row.other_ids) // INTEGER.itemsize for row in stored])]
    pairs = Pairs(first, place[others], closeness.astype(np.float32))
    return Known(
        pairs.select((pairs.first >= 0) & (pairs.first < pairs.second)),
        np.isin(item_ids, compared),
        floor,
    )


def replace_pairs(connection: Connection, graph_id: int, item_ids: list[int], pairs: Pairs) -> None:
    ids = np.array(item_ids)
    rows = (
        (graph_id, item_id, _array(ids[others], INTEGER), _array(closeness, REAL))
        for item_id, (others, closeness) in zip(item_ids, pairs.neighbours(len(ids)), strict=True)
    )
    connection.execute(SQL["forget"], {"graph_id": graph_id})
    copy_rows(connection, "neighbourhood", COLUMNS, rows)


def _array(values: NDArray[Any], kind: np.dtype[np.void]) -> bytes:
    """One dimension, no nulls, the elements' type, their count and the first index; then the elements."""
    elements = np.empty(len(values), kind)
    elements["length"], elements["value"] = kind["value"].itemsize, values
    return struct.pack(">5i", 1, 0, OIDS[kind], len(values), 1) + elements.tobytes()
