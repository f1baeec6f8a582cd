"""Finds a mining's patterns, and groups the books by the patterns that they use."""

from collections.abc import Sequence

import numpy as np

from entrelinhas.analysis.patterns.classes import DEFAULT_COSINE
from entrelinhas.analysis.patterns.profiles import cluster_books
from entrelinhas.schema.bulk import copy_rows
from entrelinhas.schema.database import Connection
from entrelinhas.schema.records import records
from entrelinhas.schema.statements import Statements
from entrelinhas.workers.books.classes import store_classes
from entrelinhas.workers.books.families import MiningJob, store_families
from entrelinhas.workers.context import Context

SQL = Statements(__file__)
CLUSTER_COLUMNS = "mining_id int4, book_id int4, cluster int4, silhouette float4"


def process(context: Context, mining_ids: list[int]) -> None:
    for mining in records(context.connection, MiningJob, SQL["minings"], ids=mining_ids):
        _mine(context.connection, mining)


def _mine(connection: Connection, mining: MiningJob) -> None:
    job = mining._asdict()
    counted = [id_ for (id_,) in connection.execute(SQL["occurrences"], job)]
    connection.execute(SQL["forget"], job)
    closeness: float | None
    if mining.of_classes:
        closeness = DEFAULT_COSINE if mining.asked_threshold is None else mining.asked_threshold
        books = store_classes(
            connection, mining.mining_id, mining.space_id, mining.book_ids, counted, closeness
        )
    else:
        books, closeness = store_families(connection, mining, counted)
    _store_book_clusters(connection, mining.mining_id, books)
    connection.execute(SQL["finish"], job | {"closeness": closeness})


def _store_book_clusters(connection: Connection, mining_id: int, books: Sequence[Sequence[int]]) -> None:
    """`books` has the book of each member of each pattern."""
    used = list({book_id for members in books for book_id in members})
    row_of = {id_: row for row, (id_,) in enumerate(connection.execute(SQL["books"], {"ids": used}))}
    counts = np.zeros((len(row_of), len(books)))
    for column, members in enumerate(books):
        np.add.at(counts[:, column], [row_of[book_id] for book_id in members], 1)
    clusters, silhouettes = cluster_books(counts)
    rows = [(mining_id, *row) for row in zip(row_of, clusters.tolist(), silhouettes.tolist(), strict=True)]
    copy_rows(connection, "book_cluster", CLUSTER_COLUMNS, rows)
