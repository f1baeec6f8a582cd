"""How the three measures are spread over the pairs of a set of vectors (Dias's Tables 7 and 9)."""

import numpy as np

from entrelinhas.analysis.patterns.vectors import Vectors

SAMPLED_PAIRS = 50_000
CHUNK = 256


def describe_pairs(vectors: Vectors) -> dict[str, dict[str, float]]:
    """Exact for up to SAMPLED_PAIRS pairs; beyond that, estimated from a seeded sample of that many."""
    count = len(vectors)
    if count < 2:
        return {}
    if count * (count - 1) // 2 <= SAMPLED_PAIRS:
        first, second = np.triu_indices(count, 1)
    else:
        random = np.random.default_rng(0)
        first = random.integers(count, size=SAMPLED_PAIRS)
        second = (first + random.integers(1, count, size=SAMPLED_PAIRS)) % count
    lengths = np.linalg.norm(vectors, axis=1)
    chunks = []
    for start in range(0, len(first), CHUNK):
        one, other = first[start : start + CHUNK], second[start : start + CHUNK]
        a, b = vectors[one], vectors[other]
        gap = np.abs(a - b)
        cosine = np.einsum("ij,ij->i", a, b) / (lengths[one] * lengths[other])
        chunks.append([cosine, np.sqrt(np.einsum("ij,ij->i", gap, gap)), gap.sum(1)])
    described = {}
    for name, values in zip(("cosine", "euclidean", "manhattan"), np.hstack(chunks), strict=True):
        quantiles = np.quantile(values, [0, 0.25, 0.5, 0.75, 1]).tolist()
        described[name] = {
            "measured_pairs": len(values),
            "mean": float(values.mean()),
            "deviation": float(values.std()),
        }
        described[name] |= zip(("minimum", "q1", "median", "q3", "maximum"), quantiles, strict=True)
    return described
