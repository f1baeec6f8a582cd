"""Stores a graph's closest pairs, and the floor above which none is missing."""

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.patterns.choices import default_pair_count, stored_pair_count
from entrelinhas.analysis.patterns.join import closest_pairs
from entrelinhas.analysis.patterns.spread import describe_pairs
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.items import read_items
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
COLUMNS = "graph_id int4, item_id int4, other_ids int4[], closeness float4[]"


def process(context: Context, graph_ids: list[int]) -> None:
    connection = context.connection
    for graph in connection.execute(SQL["graphs"], {"ids": graph_ids}).fetchall():
        rows, vectors = read_items(connection, graph.space_id, graph.size, graph.book_ids)
        limit = stored_pair_count(len(rows))
        pairs = closest_pairs(vectors, graph.measure, limit + 1)
        default = pairs.closeness[default_pair_count(len(rows)) - 1] if len(pairs.first) else None
        # Pairs tied with the first one left out go too, or the floor would promise more than is stored.
        floor = np.nextafter(pairs.closeness[limit], np.inf) if len(pairs.first) > limit else -np.inf
        pairs = pairs.select(pairs.closeness >= floor)
        ids = np.array([row.item_id for row in rows])
        connection.execute(SQL["forget"], {"graph_id": graph.graph_id})
        neighbourhoods = (
            (graph.graph_id, row.item_id, ids[others].tolist(), closeness.tolist())
            for row, (others, closeness) in zip(rows, pairs.neighbours(len(rows)), strict=True)
            if len(others)
        )
        copy_rows(connection, "neighbourhood", COLUMNS, neighbourhoods)
        connection.execute(
            SQL["finish"],
            {
                "graph_id": graph.graph_id,
                "generation": graph.generation,
                "items": len(rows),
                "pairs": len(pairs.first),
                "floor": float(floor),
                "default": None if default is None else float(default),
                "statistics": Jsonb(describe_pairs(vectors)),
            },
        )
