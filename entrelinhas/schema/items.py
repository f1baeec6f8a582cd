"""Reads a space's items with their whole vectors, in an order that is the same in every workspace."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from entrelinhas.schema.bulk import unpack
from entrelinhas.schema.database import Connection
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)


class Items(NamedTuple):
    rows: list[Any]
    """Each has item_id, occurrence_id, sentence_id, book_id, text and frame."""
    vectors: NDArray[np.float32]


def read_items(
    connection: Connection,
    space_id: int,
    size: int,
    book_ids: list[int] | None,
    most: int | None = None,
    scope: str | None = None,
) -> Items:
    """Where there are more than `most`, that many are taken at even steps."""
    parameters = {"space_id": space_id, "size": size, "book_ids": book_ids, "scope": scope, "most": most}
    rows = connection.execute(SQL["items"], parameters, binary=True).fetchall()
    return Items(rows, unpack([row.embedding for row in rows]))
