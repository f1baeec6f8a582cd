"""Stores a graph's closest pairs, and the floor above which none is missing."""

from typing import NamedTuple

import numpy as np
from psycopg.types.json import Jsonb

from entrelinhas.analysis.patterns.choices import Measure, default_pair_count, stored_pair_count
from entrelinhas.analysis.patterns.pairs.extension import extended_pairs
from entrelinhas.analysis.patterns.pairs.spread import describe_pairs
from entrelinhas.schema.items import read_items
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.neighbourhoods import read_pairs, replace_pairs
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
LEAST_DEFAULT_SHARE = 0.9


class GraphJob(NamedTuple):
    graph_id: int
    space_id: int
    size: int
    measure: Measure
    book_ids: list[int] | None
    scope: str | None
    generation: int
    floor_closeness: float


def process(context: Context, graph_ids: list[int]) -> None:
    connection = context.connection
    for graph in records(connection, GraphJob, SQL["graphs"], ids=graph_ids):
        rows, vectors = read_items(connection, graph.space_id, graph.size, graph.book_ids, scope=graph.scope)
        item_ids, limit = [row.item_id for row in rows], stored_pair_count(len(rows))
        known = read_pairs(connection, graph.graph_id, graph.floor_closeness, item_ids)
        found = extended_pairs(vectors, graph.measure, limit + 1, known)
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
