"""The exact threshold join beside FAISS's flat range search and pgvector's self-join.

python -m benchmarks.join [VECTORS]
"""

import sys
import time

import faiss
import numpy as np

import entrelinhas
from benchmarks.support import scratch_home
from entrelinhas.analysis.patterns.choices import stored_pair_count
from entrelinhas.analysis.patterns.pairs.join import closest_pairs
from entrelinhas.analysis.patterns.vectors import unit_length
from entrelinhas.schema.bulk import copy_rows, pack
from entrelinhas.schema.database import Database

WIDTH = 768
PGVECTOR_ROWS = 6000


def embeddings(count):
    """Like an encoder's: all leaning one way, in overlapping clusters of very different sizes."""
    random = np.random.default_rng(0)
    centres = random.standard_normal((2000, 48), np.float32)
    latent = centres[random.zipf(1.3, count) % 2000] + random.standard_normal((count, 48), np.float32)
    spread = latent @ random.standard_normal((48, WIDTH), np.float32) / 10
    vectors = (
        2 * random.standard_normal(WIDTH, np.float32)
        + spread
        + random.standard_normal((count, WIDTH), np.float32) / 2
    )
    return vectors.astype(np.float16).astype(np.float32)


def timed(function):
    started = time.perf_counter()
    return function(), time.perf_counter() - started


def with_faiss(vectors, threshold):
    unit = unit_length(vectors).astype(np.float32)
    index = faiss.IndexFlatIP(WIDTH)
    index.add(unit)
    bounds, _, second = index.range_search(unit, threshold)
    first = np.repeat(np.arange(len(unit)), np.diff(bounds).astype(int))
    return (first * len(unit) + second)[first < second]


def with_pgvector(vectors, threshold):
    with scratch_home() as home, Database(entrelinhas.open(home).settings).connect() as connection:
        connection.execute("CREATE TABLE v (id integer, embedding halfvec STORAGE PLAIN)")
        copy_rows(connection, "v", "id int4, embedding bytea", enumerate(pack(vectors.astype(np.float16))))
        connection.execute("ANALYZE v")
        query = (
            "SELECT count(*) FROM v a JOIN v b ON a.id < b.id WHERE 1 - (a.embedding <=> b.embedding) >= %s"
        )
        return timed(lambda: connection.execute(query, [threshold]).fetchone()[0])


count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
vectors = embeddings(count)
pairs, ours = timed(lambda: closest_pairs(vectors, "cosine", stored_pair_count(count)))
threshold = float(pairs.closeness[-1])
print(f"Entrelinhas: {len(pairs.first):,} pairs of {count:,} vectors at {threshold:.5f}, in {ours:.1f} s")

found, peer = timed(lambda: with_faiss(vectors, threshold))
first, second = np.divmod(np.setxor1d(found, pairs.first.astype(np.int64) * count + pairs.second), count)
gap = np.abs(np.vecdot(unit_length(vectors[first]), unit_length(vectors[second])) - threshold).max(initial=0)
print(
    f"FAISS: {peer:.1f} s ({peer / ours:.1f}x); {len(first)} pairs differ, within {gap:.0e} of the threshold"
)

found, peer = with_pgvector(vectors[:PGVECTOR_ROWS], threshold)
whole = peer * (count / PGVECTOR_ROWS) ** 2
print(f"pgvector: {peer:.1f} s on {PGVECTOR_ROWS:,} vectors, so {whole:.0f} s on all ({whole / ours:.0f}x)")
print(f"There it found {found:,} pairs, and Entrelinhas {(pairs.second < PGVECTOR_ROWS).sum():,}")
