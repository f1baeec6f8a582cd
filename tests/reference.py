"""Brute force in plain numpy, for the fast paths to be held to."""

import numpy as np


def measured(vectors, measure):
    """Every pair's cosine or distance."""
    vectors = np.asarray(vectors, dtype=np.float64)
    if measure == "cosine":
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return unit @ unit.T
    return np.array(
        [np.linalg.norm(vectors - row, {"euclidean": 2, "manhattan": 1}[measure], 1) for row in vectors]
    )


def similar(vectors, measure, threshold):
    values = measured(vectors, measure)
    reached = values >= threshold if measure == "cosine" else values <= threshold
    return reached & ~np.eye(len(values), dtype=bool)


def threshold_near(vectors, measure, share):
    """A threshold that keeps about that share of the pairs, in a gap that no rounding can cross."""
    values = np.sort(measured(vectors, measure)[np.triu_indices(len(vectors), 1)])
    values = values[::-1] if measure == "cosine" else values
    near = values[int(len(values) * share) :][:12]
    widest = np.abs(np.diff(near)).argmax()
    return float(near[widest : widest + 2].mean())
