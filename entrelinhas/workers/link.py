"""Stores a graph's closest pairs, and the floor above which none is missing."""

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.patterns.choices import default_pair_count, stored_pair_count
from entrelinhas.analysis.patterns.extension import extended_pairs
from entrelinhas.analysis.patterns.spread import describe_pairs
from entrelinhas.schema.items import read_items
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.context import Context
from entrelinhas.workers.neighbourhoods import read_pairs, replace_pairs

SQL = Statements(__file__)
LEAST_DEFAULT_SHARE = 0.9


def process(context: Context, graph_ids: list[int]) -> None:
    connection = context.connection
    for graph in connection.execute(SQL["graphs"], {"ids": graph_ids}).fetchall():
        rows, vectors = read_items(connection, graph.space_id, graph.size, graph.book_ids)
        item_ids, limit = [row.item_id for row in rows], stored_pair_count(len(rows))
        found = extended_pairs(vectors, graph.measure, limit + 1, read_pairs(connection, graph, item_ids))
        # Pairs tied with the first one left out go too, or the floor would promise more than is stored.
        floor = np.nextafter(found.closeness[limit], np.inf) if len(found.first) > limit else -np.inf
        pairs, wanted = found.select(found.closeness >= floor), default_pair_count(len(rows))
        # A default below the floor has every query compare all the pairs, which a few ties are not worth.
        kept = (pairs if len(pairs.first) >= LEAST_DEFAULT_SHARE * wanted else found).closeness[:wanted]
        replace_pairs(connection, graph.graph_id, item_ids, pairs)
        connection.execute(
            SQL["finish"],
            {
                "graph_id": graph.graph_id,
                "generation": graph.generation,
                "items": len(rows),
                "pairs": len(pairs.first),
                "floor": float(floor),
                "default": float(kept[-1]) if len(kept) else None,
                "statistics": Jsonb(describe_pairs(vectors)),
            },
        )
