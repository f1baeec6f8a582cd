"""Vectors with the labels that the thesis coloured them by."""

import numpy as np
from numpy.typing import NDArray

from entrelinhas.queries.rows import Rows, fetch
from entrelinhas.schema.bulk import unpack
from entrelinhas.schema.database import Connection
from entrelinhas.schema.items import read_items
from entrelinhas.schema.statements import Statements

SQL = Statements(__file__)

Labelled = tuple[NDArray[np.float32], Rows]


def labelled_items(connection: Connection, mining_id: int, most: int | None = None) -> Labelled:
    graph = connection.execute(SQL["graph"], {"mining_id": mining_id}).fetchall()[0]
    rows, vectors = read_items(connection, graph.space_id, graph.size, graph.book_ids, most, graph.scope)
    return vectors, fetch(
        connection, SQL["item_labels"], ids=[row.item_id for row in rows], mining_id=mining_id
    )


def labelled_words(connection: Connection, sentence_ids: list[int], topic: str | None = None) -> Labelled:
    rows = fetch(connection, SQL["words"], ids=sentence_ids, topic=topic)
    return unpack([row[-1] for row in rows.values]), Rows(
        rows.columns[:-1], [row[:-1] for row in rows.values]
    )
